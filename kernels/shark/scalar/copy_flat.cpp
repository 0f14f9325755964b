// copy-flat: still a copy of the map for every search, but of one flat array of bytes inside a
// border of sentinel walls (flat_search.hpp). A visit turns the copy's cell into a wall, and a
// single comparison then answers "on the board?", "passable?" and "unvisited?".
#include <cstring>

#include "kernels/shark/flat_search.hpp"

namespace gridbfs::shark {
namespace {

class CopiedMap : public MarksWithoutUndo {
 public:
  CopiedMap(const FlatBoard& board, core::Scratch& scratch, auto /*counters*/)
      : cells_(board.cells),
        area_(board.area),
        copy_(scratch[kMarkSlot].reserve<std::uint8_t>(area_)) {}

  void begin(auto counters) {
    std::memcpy(copy_, cells_, area_);
    counters.copied(area_);
  }

  bool enter(int cell, int size) {
    if (copy_[cell] > size) return false;
    copy_[cell] = kWall;
    return true;
  }

 private:
  const std::uint8_t* cells_;
  std::size_t area_;
  std::uint8_t* copy_;
};

}  // namespace

void solve_copy_flat(const core::Job& job) { solve_flat<CopiedMap>(job); }

}  // namespace gridbfs::shark
