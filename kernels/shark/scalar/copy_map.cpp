// copy-map: the baseline, which follows the published solution. Every search copies the whole map
// (nested_search.hpp) and marks visits in the copy, runs BFS on a new std::queue until it dequeues
// an edible fish beyond the nearest, and sorts the nearest fish. Do not optimize or slow down this
// kernel: the others are measured against it.
#include <queue>

#include "kernels/shark/nested_search.hpp"

namespace gridbfs::shark {
namespace {

template <class Counters>
std::optional<Visit> nearest_meal(const Map<Counters>& map, int n, Visit start, int size,
                                  Counters counters) {
  std::queue<Visit, Deque<Counters>> queue(counters.allocator());
  queue.push(start);
  Map<Counters> marked = map;
  counters.copied(map.size() * map.size() * sizeof(int));
  marked[start.row][start.column] = kVisited;

  Vector<Visit, Counters> nearest(counters.allocator());
  while (!queue.empty()) {
    const Visit here = queue.front();
    queue.pop();
    counters.visited(1);
    if (const int fish = map[here.row][here.column]; fish != kWater && fish < size) {
      if (!nearest.empty() && here.distance > nearest.front().distance) break;
      nearest.push_back(here);
    }
#pragma GCC unroll 4
    for (const auto& [down, right] : kMoves) {
      const int row = here.row + down;
      const int column = here.column + right;
      if (row < 0 || row >= n || column < 0 || column >= n) continue;
      if (marked[row][column] > size || marked[row][column] == kVisited) continue;
      queue.push({row, column, here.distance + 1});
      marked[row][column] = kVisited;
    }
  }
  return first_of(nearest);
}

}  // namespace

void solve_copy_map(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto counters) {
    job.answers.set(index,
                    play_nested_game(grid, counters, [&](const auto& map, Visit start, int size) {
                      return nearest_meal(map, grid.n, start, size, counters);
                    }));
  });
}

}  // namespace gridbfs::shark
