// undo: mark and restore. As in copy-flat, a visit turns a cell of the working map into a wall. But
// the map is copied only once per board. After each search, just the cells in its queue are
// restored, so a search costs time for the cells that it visits and not for the whole board.
#include <cstring>

#include "kernels/shark/flat_search.hpp"

namespace gridbfs::shark {
namespace {

class RestoredMap {
 public:
  RestoredMap(const FlatBoard& board, core::Scratch& scratch, auto counters)
      : cells_(board.cells), map_(scratch[kMarkSlot].reserve<std::uint8_t>(board.area)) {
    std::memcpy(map_, cells_, board.area);
    counters.copied(board.area);
  }

  static void begin(auto /*counters*/) {}

  /// An eaten fish may stay in the working map: the shark only grows, so that cell stays passable.
  bool enter(int cell, int size) {
    if (map_[cell] > size) return false;
    map_[cell] = kWall;
    return true;
  }

  void end(std::span<const int> queued) {
    // A byte store could alias the members, so they would be loaded again for each cell.
    const std::uint8_t* const cells = cells_;
    std::uint8_t* const map = map_;
#pragma GCC unroll 4
    for (const int cell : queued) map[cell] = cells[cell];
  }

 private:
  const std::uint8_t* cells_;
  std::uint8_t* map_;
};

}  // namespace

void solve_undo(const core::Job& job) { solve_flat<RestoredMap>(job); }

}  // namespace gridbfs::shark
