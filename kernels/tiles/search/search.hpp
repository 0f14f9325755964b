// What the frontiers of the upper rungs share while they search one floor: a byte for each tile,
// the goal so far, and the path. Either frontier (thin_frontier.hpp, block_frontier.hpp) can take a
// level over from the other, since a search needs to know only its last two levels.
#pragma once

#include <cstring>

#include "kernels/tiles/search/link_vectors.hpp"
#include "kernels/tiles/tiles.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

/// Which scratch buffer holds what.
enum ScratchSlot : std::uint8_t { kByteSlot, kQueueSlot, kBlockSlot, kStepSlot };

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

/// Each step up or down is a new cache line, so the line this many steps on is asked for early.
inline constexpr int kLookAhead = 3;
inline constexpr std::array<unsigned, kDirections> kLinkBack{
    link(kDownRight), link(kDownLeft), link(kRight), link(kLeft), link(kUpRight), link(kUpLeft)};

/// A tile of a level.
struct Entry {
  int tile;
  unsigned open;  ///< its links that are not spent
};

/// Until the path is traced, its place for a distance holds a label if that level was a lone tile,
/// and otherwise the frontier that can find the way back into the level.
inline constexpr std::uint32_t kAskThin = 0;
inline constexpr std::uint32_t kAskBlocks = std::numeric_limits<std::uint32_t>::max();

struct Goal {
  int tile = 0;
  int distance = 0;
  int slack = 0;  ///< it may be up to this much farther: blocks do not know exactly
};

class Search {
 public:
  /// Room for a frontier to run on past the end of the search, or of the floor. The room before
  /// the first tile is never cleared: no link leads there, so what a wide load finds there is
  /// unused.
  static constexpr int kMargin = 128;

  Search(core::Grid grid, const core::Job& job)
      : floor(grid),
        steps(floor.steps()),
        bytes(job.scratch[kByteSlot].reserve<std::uint8_t>(floor.tiles() + 2 * kMargin) + kMargin),
        path(job.answers.path_room(floor.tiles() + kMargin)),
        wants_path(job.answers.wants_paths()) {}

  /// Makes sure of the bytes up to this one. Rows are built only when the search comes near them.
  void build_to(int tile) {
    if (tile >= built_end_) build_rows(tile);
  }

  /// A frontier has found a higher tile.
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
  int distance = 0;  ///< of the frontier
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

/// Stands in for the blocks of a rung that has none.
struct NoBlocks {
  [[noreturn]] static std::uint32_t* trace(std::uint32_t* /*label*/) { __builtin_unreachable(); }
};

/// Returns the first of the labels that a walk wrote just before `label`.
inline std::uint32_t* skip_walk(const std::uint32_t* path, std::uint32_t* label) {
  for (; label - path >= simd::kWords; label -= simd::kWords) {
    const auto places = simd::Words::load_unaligned(label - simd::kWords);
    if ((simd::mask_of(places == simd::Words(kAskThin)) |
         simd::mask_of(places == simd::Words(kAskBlocks))) != 0)
      break;
  }
  while (label != path && label[-1] != kAskThin && label[-1] != kAskBlocks) --label;
  return label;
}

/// Completes the canonical path, from the goal back to the start. It is answer `index`.
void trace_back(const Search& search, const auto& thin, const auto& blocks, core::Answers& answers,
                std::size_t index) {
  std::uint32_t* const path = search.path;
  const auto [goal, distance, slack] = search.goal;
  std::uint32_t* label = path + distance;
  std::ptrdiff_t length = distance + 1;
  label[slack] = goal + 1;
  if (slack > 0) {
    // Only the way back tells how far the goal is.
    const std::uint32_t* const first = blocks.trace(label + slack);
    length += label + slack - first;
    std::memmove(label, first, (length - distance) * sizeof(*path));
  }
  if (!search.wants_path) {
    answers.set(index, length, goal + 1);
    return;
  }
  while (label != path) {
    if (label[-1] == kAskThin) {
      label = thin.trace(label);
    } else if (label[-1] == kAskBlocks) {
      label = blocks.trace(label);
    } else {
      label = skip_walk(path, label);
    }
  }
  answers.set_path(index, length);
}

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
