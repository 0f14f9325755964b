// What the fronts of the upper rungs share while they search one floor: a byte for each tile, the
// goal so far, and the path. Either front (thin_front.hpp, block_front.hpp) can take a level over
// from the other, since a search needs to know only its last two levels.
#pragma once

#include <algorithm>
#include <cstring>
#include <limits>

#include "kernels/core/kernel.hpp"
#include "kernels/tiles/link_vectors.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

/// Which scratch buffer holds what.
enum ScratchSlot : std::uint8_t { kByteSlot, kQueueSlot, kBlockSlot };

/// A tile's byte is its Links and, above them, its mark: 0, or 1 more than its distance modulo 3.
/// A neighbour is one step nearer, as near, or one step farther, so that is enough to trace a path.
inline constexpr unsigned kLinkBits = (1U << kDirections) - 1;
constexpr unsigned mark_of(int distance) { return (distance % 3 + 1U) << kDirections; }
constexpr unsigned mark_after(unsigned mark) {
  return mark == mark_of(2) ? mark_of(0) : mark + mark_of(0);
}
constexpr unsigned mark_before(unsigned mark) {
  return mark == mark_of(0) ? mark_of(2) : mark - mark_of(0);
}

/// Until the path is traced, its place for a distance holds a label if that level was a lone tile,
/// and otherwise the front that can find the way back into the level.
inline constexpr std::uint32_t kAskThinFront = 0;
inline constexpr std::uint32_t kAskBlocks = std::numeric_limits<std::uint32_t>::max();

struct Goal {
  int tile = 0;
  int distance = 0;
  int slack = 0;  ///< it may be up to this much farther: blocks do not know exactly
};

class Search {
 public:
  /// Room for a front to run on past the end of the search, or of the floor.
  static constexpr int kMargin = 128;

  Search(core::Grid grid, const core::Job& job)
      : floor(grid),
        steps(floor.steps()),
        bytes(job.scratch[kByteSlot].reserve<std::uint8_t>(floor.n + floor.tiles() + 2 * kMargin) +
              floor.n + kMargin),
        path(job.answers.path_room(floor.tiles() + kMargin)),
        wants_path(job.answers.wants_paths()) {
    std::memset(bytes - floor.n - kMargin, 0, floor.n + kMargin);
  }

  /// Makes sure of the bytes up to this one. Rows are built only when the search comes near them.
  void build_to(int tile) {
    if (tile >= built_end_) build_rows(tile);
  }

  /// A front has found a higher tile.
  void raise_goal(int tile, int its_distance) {
    goal = {tile, its_distance};
    build_to(tile + floor.n);
  }
  /// From this tile on, `raise_goal` cannot wait: the tile is the last, or near unbuilt ones.
  [[nodiscard]] int first_far_tile() const {
    return std::min(built_end_ - floor.n, floor.tiles() - 1);
  }

  [[nodiscard]] bool has_last_tile() const { return goal.tile + 1 == floor.tiles(); }

  const Floor floor;
  const std::array<int, kDirections> steps;
  std::uint8_t* const bytes;
  std::uint32_t* const path;
  const bool wants_path;
  int distance = 0;  ///< of the front
  Goal goal;

 private:
  [[gnu::noinline]] void build_rows(int tile) {
    for (; built_rows_ < floor.n && built_end_ <= tile; ++built_rows_) {
      write_links(floor, built_rows_, bytes);
      built_end_ = floor.row_end(built_rows_);
    }
    if (built_rows_ < floor.n) return;
    std::memset(bytes + floor.tiles(), 0, kMargin);
    built_end_ = std::numeric_limits<int>::max();
  }

  int built_rows_ = 0;
  int built_end_ = 0;
};

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
