// row-lanes: the search of `one-word`, for floors up to N=32. A row is a 32-bit word, in which bit
// x stands for the row's tile x, and each vector lane holds a row. The rows are distributed over
// the vectors round-robin, so the rows above and below are mostly in the same lane:
//
//                lane 0   lane 1   lane 2
//     vector 0   row 0    row 4    row 8   ...    long rows
//     vector 1   row 1    row 5    row 9   ...    short rows
//     vector 2   row 2    row 6    row 10  ...    long rows
//     vector 3   row 3    row 7    row 11  ...    short rows
//
// A level costs the same however few tiles it has, and the search of `bitboard` walks a corridor
// several times as fast. So that search runs first, up to the first fork. It goes on from there if
// the search in lanes meets a long corridor.
#include "kernels/tiles/search/hybrid_search.hpp"

namespace gridbfs::tiles {
namespace {

using simd::kWords;
using simd::Words;

/// For each direction that leads to a higher tile, the tiles of a row that have that link. `Bits`
/// is one row, or a vector of rows. A short row is indented, so its tile x touches the tiles x and
/// x + 1 of the rows above and below it.
template <class Bits>
struct RowLinks {
  [[nodiscard]] Bits beside(Bits tiles) const {
    return ((tiles & right) << 1) | ((tiles >> 1) & right);
  }
  /// Moves tiles of this row to the next.
  [[nodiscard]] Bits down(Bits tiles) const {
    return ((tiles & down_left) >> (1 - is_short)) | ((tiles & down_right) << is_short);
  }
  /// Moves tiles of the next row to this one.
  [[nodiscard]] Bits up(Bits tiles) const {
    return ((tiles << (1 - is_short)) & down_left) | ((tiles >> is_short) & down_right);
  }

  Bits right;
  Bits down_left;
  Bits down_right;
  int is_short;
};

/// A set of tiles in memory, by vector or by row.
template <int kVectors>
struct RowSet {
  std::uint32_t& operator[](unsigned y) { return vectors[y % kVectors].lane[y / kVectors]; }
  std::uint32_t operator[](unsigned y) const { return vectors[y % kVectors].lane[y / kVectors]; }

  std::array<simd::WordArray, kVectors> vectors;
};

/// `kVectors` is even, so that each vector holds only long rows or only short ones.
template <int kVectors>
class RowSearch {
 public:
  RowSearch(Floor floor, core::Buffer& scratch)
      : floor_(floor), levels_(scratch.reserve<Set>(floor.tiles() + 1)) {
    for (int y = 0; y < floor.n; ++y) build_links(y);
  }

  /// Returns false if it gave up, in a corridor long enough to cross the floor and come back.
  bool search(auto counters) {
    Set first{};
    first[0] = 1;
    Set last{};
    last[floor_.n - 1] = 1U << (floor_.row_end(floor_.n - 1) - floor_.row_begin(floor_.n - 1) - 1);
    Plane level;
    for (int v = 0; v < kVectors; ++v) level[v] = first.vectors[v].get();
    Plane reached = level;
    for (int corridor = 0;; ++distance_) {
      counters.visited(1);
      Words any(0);
      Words at_last(0);
#pragma GCC unroll 8
      for (int v = 0; v < kVectors; ++v) {
        levels_[distance_].vectors[v].set(level[v]);
        any |= level[v];
        at_last |= level[v] & last.vectors[v].get();
      }
      const std::uint32_t lanes = simd::nonzero_lanes(any);
      if (lanes == 0 || simd::nonzero_lanes(at_last) != 0) break;
      // Clearing the lowest lane, and the lowest bit, leaves nothing of a level of one tile.
      const std::uint32_t other_lanes = lanes & (lanes - 1);
      const std::uint32_t other_bits = simd::nonzero_lanes(any & (any - Words(1)));
      corridor = (other_lanes | other_bits) == 0 ? corridor + 1 : 0;
      if (corridor == 2 * floor_.n) return false;
      level = next_level(level, reached);
    }
    for (int v = 0; v < kVectors; ++v) reached_.vectors[v].set(reached[v]);
    return true;
  }

  void answer(core::Answers& answers, std::size_t index) const {
    int y = floor_.n - 1;
    while (reached_[y] == 0) --y;
    std::uint32_t tile = std::bit_floor(reached_[y]);
    int distance = distance_;
    while ((levels_[distance][y] & tile) == 0) --distance;
    const int length = distance + 1;
    if (!answers.wants_paths()) return answers.set(index, length, label_of(y, tile));

    std::uint32_t* const path = answers.reserve_path(length);
    for (; distance > 0; --distance) {
      path[distance] = label_of(y, tile);
      step_back(y, tile, levels_[distance - 1]);
    }
    path[0] = 1;
    answers.set_path(index, length);
  }

 private:
  using Set = RowSet<kVectors>;
  using Plane = std::array<Words, kVectors>;

  void build_links(int y) {
    const int n = floor_.n;
    const int below = 2 * n - 1;
    const int is_short = y % 2;
    std::uint64_t right = 0;
    std::uint64_t down_left = 0;
    std::uint64_t down_right = 0;
    for (int x = 0; x < std::min(kVectors * kWords, kLaneSide); x += simd::kBytes) {
      // Loads one half of each tile of a vector: 0 is the left half, and 1 the right half.
      const auto halves = [&](int half) {
        return simd::even_bytes(floor_.halves + 2 * (floor_.row_begin(y) + x) + half);
      };
      right |= simd::mask_of(halves(1) == halves(2)) << x;
      down_left |= simd::mask_of(halves(0) == halves(below)) << x;
      down_right |= simd::mask_of(halves(1) == halves(below + 1)) << x;
    }
    const std::uint32_t short_row = (1U << (n - 1)) - 1;
    right_[y] = right & (short_row >> is_short);
    if (y + 1 == n) return;
    down_left_[y] = down_left & (short_row << (1 - is_short));
    down_right_[y] = down_right & short_row;
  }

  [[nodiscard]] RowLinks<Words> vector_links(int v) const {
    return {right_.vectors[v].get(), down_left_.vectors[v].get(), down_right_.vectors[v].get(),
            v % 2};
  }
  [[nodiscard]] RowLinks<std::uint32_t> row_links(int y) const {
    return {right_[y], down_left_[y], down_right_[y], y % 2};
  }

  /// Also adds the new level to `reached`.
  Plane next_level(const Plane& level, Plane& reached) const {
    Plane next;
#pragma GCC unroll 8
    for (int v = 0; v < kVectors; ++v) {
      const int before = (v + kVectors - 1) % kVectors;
      const Words falling = vector_links(before).down(level[before]);
      const Words from_above = v > 0 ? falling : simd::slide_up(falling);
      const Words below = v + 1 < kVectors ? level[v + 1] : simd::slide_down(level.front());
      const Words neighbours =
          vector_links(v).beside(level[v]) | vector_links(v).up(below) | from_above;
      next[v] = simd::without(neighbours, reached[v]);
      reached[v] |= neighbours;
    }
    return next;
  }

  /// Moves to the lowest neighbour in the level before, as the canonical path does.
  void step_back(int& y, std::uint32_t& tile, const Set& before) const {
    const std::uint32_t above = y > 0 ? row_links(y - 1).up(tile) & before[y - 1] : 0;
    const std::uint32_t beside = row_links(y).beside(tile) & before[y];
    std::uint32_t tiles = above != 0 ? above : beside;
    if (tiles == 0) {
      tiles = row_links(y).down(tile) & before[y + 1];
      ++y;
    }
    y -= static_cast<int>(above != 0);
    tile = tiles & -tiles;
  }

  [[nodiscard]] std::uint32_t label_of(int y, std::uint32_t tile) const {
    return floor_.row_begin(y) + std::countr_zero(tile) + 1;
  }

  Set right_{};
  Set down_left_{};
  Set down_right_{};
  Set reached_;
  Floor floor_;
  Set* levels_;
  int distance_ = 0;  ///< of the last level, which is empty if the last tile is out of reach
};

/// Solves on the fewest vectors that hold the floor. Returns false if the search gave up.
template <int kVectors = 2>
bool solve_in_lanes(std::size_t index, Floor floor, const core::Job& job, auto counters) {
  if constexpr (kVectors * kWords < kLaneSide) {
    if (floor.n > kVectors * kWords)
      return solve_in_lanes<kVectors + 2>(index, floor, job, counters);
  }
  // The other search has not used this buffer yet, so it holds no pointer into it.
  RowSearch<kVectors> search(floor, job.scratch[kStepSlot]);
  if (!search.search(counters)) return false;
  search.answer(job.answers, index);
  return true;
}

}  // namespace

template <core::Isa isa>
[[gnu::flatten]] void RowLanes<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto counters) {
    Search search(grid, job);
    HybridSearch hybrid(search, job.scratch, counters);
    if (hybrid.advance_to_first_fork()) {
      if (solve_in_lanes(index, search.floor, job, counters)) return;
      hybrid.search();
    }
    hybrid.answer(job.answers, index);
  });
}

template struct RowLanes<simd::kIsa>;

}  // namespace gridbfs::tiles
