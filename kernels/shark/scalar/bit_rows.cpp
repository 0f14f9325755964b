// bit-rows: bit-parallel BFS, the first kernel without a queue. A set of cells is one bitmask per
// row (rules.hpp), and a BFS level expands all the cells of a row at once.
//
//     reached      its neighbours     & passable       & edible
//     . . . .         . x . .          . x . .          . . . .
//     . x . .         x x x .          . x x .          . . x .   <- the meal
//     . . . .         . x . .          . x . .          . x . .
//
//   each second:  reached |= neighbours(reached) & passable
//                 if reached & edible: eat the leftmost in its top row, and start from there
//                 else if reached did not grow: the game is over

#include "kernels/shark/shark.hpp"

namespace gridbfs::shark {
namespace {

using Rows = std::array<std::uint32_t, kMaxBitSide + 1>;  // an empty row lies below the last

std::int64_t play_game(core::Grid grid, auto counters) {
  const int n = grid.n;
  std::array<Rows, kShark + 1> value_planes{};  // the cells that hold each value
  for (int y = 0; y < n; ++y) {
    for (int x = 0; x < n; ++x) value_planes[grid.values[y * n + x]][y] |= 1U << x;
  }
  Rows reached = value_planes[kShark];
  Rows edible = value_planes[1];
  Rows passable{};
  for (int y = 0; y < n; ++y) {
    passable[y] = reached[y] | value_planes[kWater][y] | value_planes[1][y] | value_planes[2][y];
  }

  Shark shark;
  for (std::int64_t clock = 1, seconds = 0;; ++clock) {
    std::uint32_t above = 0;
    std::uint32_t newly_reached = 0;
    int y = 0;
    for (; y < n; ++y) {
      counters.visited(1);
      const std::uint32_t here = reached[y];
      reached[y] = here | (neighbours(above, here, reached[y + 1]) & passable[y]);
      if ((reached[y] & edible[y]) != 0) break;
      newly_reached |= reached[y] ^ here;
      above = here;
    }
    if (y == n && newly_reached == 0) return seconds;
    if (y == n) continue;

    seconds = clock;
    const std::uint32_t meal = leftmost(reached[y] & edible[y]);
    edible[y] ^= meal;
    reached = {};
    reached[y] = meal;
    if (!shark.eat() || shark.size > kFullSize) continue;
    for (y = 0; y < n; ++y) {
      edible[y] |= value_planes[shark.size - 1][y];
      passable[y] |= value_planes[shark.size][y];
    }
  }
}

}  // namespace

void solve_bit_rows(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto counters) {
    job.answers.set(index, play_game(grid, counters));
  });
}

}  // namespace gridbfs::shark
