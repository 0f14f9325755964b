// This directory holds the building blocks of the vector kernels: three representations of a BFS
// frontier (thin_frontier.hpp, branchless_frontier.hpp, block_frontier.hpp), a search that switches
// between them (hybrid_search.hpp), and Hadlock's algorithm (detour_search.hpp).
//
// This header has the state that the frontiers share while they search one floor: a byte per tile,
// the best goal so far, and the path. One frontier can take over from another in mid-search,
// because BFS on an undirected graph needs only its last two levels.
#pragma once

#include <cstring>

#include "kernels/tiles/search/link_vectors.hpp"
#include "kernels/tiles/tiles.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

/// Which scratch buffer holds what.
enum ScratchSlot : std::uint8_t { kByteSlot, kQueueSlot, kBlockSlot, kStepSlot };

/// A tile's byte holds its Links and, above them, its mark: 0 if unvisited, or else 1 plus its
/// distance modulo 3. Neighbours' distances differ by at most 1, so that is enough to trace a path.
inline constexpr unsigned kLinkBits = (1U << kDirections) - 1;
constexpr unsigned mark_of(int distance) { return (distance % 3 + 1U) << kDirections; }
constexpr unsigned mark_after(unsigned mark) {
  return mark == mark_of(2) ? mark_of(0) : mark + mark_of(0);
}
constexpr unsigned mark_before(unsigned mark) {
  return mark == mark_of(0) ? mark_of(2) : mark - mark_of(0);
}

/// Each step up or down touches a new cache line, so the line this many steps ahead is prefetched.
inline constexpr int kPrefetchSteps = 3;
/// For each direction, the link bit of the opposite direction.
inline constexpr std::array<unsigned, kDirections> kLinkBack{
    link(kDownRight), link(kDownLeft), link(kRight), link(kLeft), link(kUpRight), link(kUpLeft)};

/// A queue entry.
struct Entry {
  int tile;
  unsigned open;  ///< the tile's links, except those that lead back to the previous level
};

/// Until the path is traced, path[d] holds a label if level d was a single tile. Otherwise it holds
/// one of these sentinels, which names the frontier that can trace back into level d.
inline constexpr std::uint32_t kTraceThin = 0;
inline constexpr std::uint32_t kTraceBlocks = std::numeric_limits<std::uint32_t>::max();

struct Goal {
  int tile = 0;
  int distance = 0;
  int slack = 0;  ///< `distance` may be too low by this much: blocks give only a range
};

class Search {
 public:
  /// Padding, so that a frontier may overrun the end of the search or of the floor. The padding
  /// before the first tile is never cleared: no link leads there, so what a wide load reads there
  /// is unused.
  static constexpr int kMargin = 128;

  Search(core::Grid grid, const core::Job& job)
      : floor(grid),
        steps(floor.steps()),
        bytes(job.scratch[kByteSlot].reserve<std::uint8_t>(floor.tiles() + 2 * kMargin) + kMargin),
        path(job.answers.reserve_path(floor.tiles() + kMargin)),
        wants_path(job.answers.wants_paths()) {}

  /// Ensures that the bytes up to `tile` are built. Rows are built lazily, as the search nears
  /// them.
  void build_to(int tile) {
    if (tile >= built_end_) build_rows(tile);
  }

  /// Records a higher tile that a frontier has found, and builds the bytes of its neighbours.
  void update_goal(int tile, int tile_distance) {
    goal = {tile, tile_distance};
    build_to(tile + floor.n);
  }
  /// Returns the first tile for which `update_goal` cannot be deferred: the last tile, or the first
  /// one that is near unbuilt bytes.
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

/// A null object in place of the BlockFrontier, for kernels that have none.
struct NoBlocks {
  [[noreturn]] static std::uint32_t* trace(std::uint32_t* /*label*/) { __builtin_unreachable(); }
};

/// Returns the first of the labels that a walk wrote just before `label`.
inline std::uint32_t* skip_walk(const std::uint32_t* path, std::uint32_t* label) {
  for (; label - path >= simd::kWords; label -= simd::kWords) {
    const auto slots = simd::Words::load_unaligned(label - simd::kWords);
    if ((simd::mask_of(slots == simd::Words(kTraceThin)) |
         simd::mask_of(slots == simd::Words(kTraceBlocks))) != 0)
      break;
  }
  while (label != path && label[-1] != kTraceThin && label[-1] != kTraceBlocks) --label;
  return label;
}

/// Completes the canonical path, from the goal back to the start, and stores it as answer `index`.
void trace_back(const Search& search, const auto& thin, const auto& blocks, core::Answers& answers,
                std::size_t index) {
  std::uint32_t* const path = search.path;
  const auto [goal, distance, slack] = search.goal;
  std::uint32_t* label = path + distance;
  std::ptrdiff_t length = distance + 1;
  label[slack] = goal + 1;
  if (slack > 0) {
    // Only tracing back reveals the goal's exact distance.
    const std::uint32_t* const first = blocks.trace(label + slack);
    length += label + slack - first;
    std::memmove(label, first, (length - distance) * sizeof(*path));
  }
  if (!search.wants_path) {
    answers.set(index, length, goal + 1);
    return;
  }
  while (label != path) {
    if (label[-1] == kTraceThin) {
      label = thin.trace(label);
    } else if (label[-1] == kTraceBlocks) {
      label = blocks.trace(label);
    } else {
      label = skip_walk(path, label);
    }
  }
  answers.set_path(index, length);
}

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
