// The BFS of the published solution, which copy-map and reset-map share. It runs on a new
// std::queue until it dequeues an edible fish beyond the nearest, and then sorts the nearest fish.
#pragma once

#include <queue>

#include "kernels/shark/nested_search.hpp"

namespace gridbfs::shark {

/// A move tests `fish_sizes`, which is the map or its copy. `marked` must hold no kVisited.
template <class Counters>
[[gnu::always_inline]] inline std::optional<Visit> baseline_search(const Map<Counters>& map,
                                                                   const Map<Counters>& fish_sizes,
                                                                   Map<Counters>& marked,
                                                                   Visit start, int size,
                                                                   Counters counters) {
  const int n = static_cast<int>(map.size()) - 1;
  std::queue<Visit, Deque<Counters>> queue(counters.allocator());
  queue.push(start);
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
      if (fish_sizes[row][column] > size || marked[row][column] == kVisited) continue;
      queue.push({row, column, here.distance + 1});
      marked[row][column] = kVisited;
    }
  }
  return first_of(nearest);
}

}  // namespace gridbfs::shark
