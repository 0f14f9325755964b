// undo: mark and restore. A search marks its visits in the map itself, and afterwards restores just
// the cells in its queue. So it costs time for the cells that it visits, not for the whole board,
// and a move looks at one array.
#include "kernels/shark/flat_search.hpp"

namespace gridbfs::shark {
namespace {

class MarkedMap {
 public:
  MarkedMap(const FlatBoard& board, core::Scratch& /*scratch*/, auto /*counters*/)
      : cells_(board.cells) {}

  static void begin(auto /*counters*/) {}

  bool enter(int cell, int size) {
    if (cells_[cell] > size) return false;
    cells_[cell] |= kMark;
    return true;
  }

  void end(std::span<const int> queued) {
    for (const int cell : queued) cells_[cell] = unmarked(cells_[cell]);
  }

  static std::uint8_t unmarked(std::uint8_t value) { return value & ~kMark; }

 private:
  /// The top bit keeps the fish's size, and makes the cell larger than any shark.
  static constexpr std::uint8_t kMark = 0x80;

  std::uint8_t* cells_;
};

}  // namespace

void solve_undo(const core::Job& job) { solve_flat<MarkedMap>(job); }

}  // namespace gridbfs::shark
