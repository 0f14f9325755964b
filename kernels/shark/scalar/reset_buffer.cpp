// reset-buffer: the map is left alone. Visits go into a second array, one byte per cell, which is
// cleared before every search. Clearing writes as many bytes as copying but reads none; in return
// each move looks at two arrays.
#include <cstring>

#include "kernels/shark/flat_search.hpp"

namespace gridbfs::shark {
namespace {

class ClearedBytes : public MarksWithoutUndo {
 public:
  ClearedBytes(const FlatBoard& board, core::Scratch& scratch, auto /*counters*/)
      : cells_(board.cells), area_(board.area), seen_(scratch[kMarkSlot].reserve<bool>(area_)) {}

  void begin(auto counters) {
    std::memset(seen_, 0, area_);
    counters.cleared(area_);
  }

  bool enter(int cell, int size) {
    if (seen_[cell] || cells_[cell] > size) return false;
    seen_[cell] = true;
    return true;
  }

 private:
  const std::uint8_t* cells_;
  std::size_t area_;
  bool* seen_;
};

}  // namespace

void solve_reset_buffer(const core::Job& job) { solve_flat<ClearedBytes>(job); }

}  // namespace gridbfs::shark
