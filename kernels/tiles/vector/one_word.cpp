// one-word: bit-parallel BFS. Up to N=8, a set of tiles is one 64-bit word, in which bit i stands
// for tile i. A direction always adds the same offset to a tile's index, so one shift moves all the
// tiles of a set:
//
//   a level:   next = (the frontier, moved along its links in all six directions) & ~reached
//   the path:  from the goal back, the lowest neighbour in the level before
#include "kernels/core/simd.hpp"
#include "kernels/tiles/floor.hpp"
#include "kernels/tiles/tiles.hpp"

namespace gridbfs::tiles {
namespace {

using TileSet = std::uint64_t;

/// For each direction that leads to a higher tile, the tiles that have that link. The opposite
/// directions are the same links, seen from the other end.
struct ForwardLinks {
  TileSet right = 0;
  TileSet down_left = 0;
  TileSet down_right = 0;
};

/// For each N, the links of a floor whose values are all equal.
constexpr auto kPossibleLinks = [] {
  std::array<ForwardLinks, kWordSide + 1> all{};
  for (int n = 1; n <= kWordSide; ++n) {
    const Floor floor({n, {}});
    for (int tile = 0; tile < floor.tiles(); ++tile) {
      const Links neighbours = floor.neighbours_of(floor.row_of(tile), tile);
      const TileSet bit = TileSet{1} << tile;
      if ((neighbours & link(kRight)) != 0) all[n].right |= bit;
      if ((neighbours & link(kDownLeft)) != 0) all[n].down_left |= bit;
      if ((neighbours & link(kDownRight)) != 0) all[n].down_right |= bit;
    }
  }
  return all;
}();

class WordFloor {
 public:
  explicit WordFloor(Floor floor) : n_(floor.n) {
    const int below = 2 * n_ - 1;
    for (int tile = 0; tile < floor.tiles(); tile += simd::kBytes) {
      // Loads one half of each tile of a vector: 0 is the left half, and 1 the right half.
      const auto halves = [&](int half) {
        return simd::even_bytes(floor.halves + 2 * tile + half);
      };
      links_.right |= simd::mask_of(halves(1) == halves(2)) << tile;
      links_.down_left |= simd::mask_of(halves(0) == halves(below)) << tile;
      links_.down_right |= simd::mask_of(halves(1) == halves(below + 1)) << tile;
    }
    links_.right &= kPossibleLinks[n_].right;
    links_.down_left &= kPossibleLinks[n_].down_left;
    links_.down_right &= kPossibleLinks[n_].down_right;
  }

  [[nodiscard]] TileSet neighbours(TileSet tiles) const {
    return across(tiles, links_.right, 1) | across(tiles, links_.down_left, n_ - 1) |
           across(tiles, links_.down_right, n_);
  }

 private:
  /// Moves the tiles along one kind of link, forward and back.
  static TileSet across(TileSet tiles, TileSet links, int step) {
    return ((tiles & links) << step) | ((tiles >> step) & links);
  }

  int n_;
  ForwardLinks links_;
};

}  // namespace

template <core::Isa isa>
[[gnu::flatten]] void OneWord<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto counters) {
    const WordFloor floor{Floor(grid)};
    const TileSet last_tile = TileSet{1} << (tile_count(grid.n) - 1);
    std::array<TileSet, tile_count(kWordSide)> levels;
    int length = 0;
    TileSet reached = 0;
    for (TileSet level = 1; level != 0 && reached < last_tile;) {
      levels[length++] = level;
      reached |= level;
      level = floor.neighbours(level) & ~reached;
    }
    counters.visited(length);

    const int goal = std::bit_width(reached) - 1;
    while ((levels[length - 1] >> goal) == 0) --length;
    if (!job.answers.wants_paths()) return job.answers.set(index, length, goal + 1);

    std::uint32_t* const path = job.answers.reserve_path(length);
    int tile = goal;
    for (int distance = length - 1; distance > 0; --distance) {
      path[distance] = tile + 1;
      tile = std::countr_zero(floor.neighbours(TileSet{1} << tile) & levels[distance - 1]);
    }
    path[0] = 1;
    job.answers.set_path(index, length);
  });
}

template struct OneWord<simd::kIsa>;

}  // namespace gridbfs::tiles
