#include "kernels/tiles/trace.hpp"

#include <algorithm>
#include <queue>

#include "kernels/tiles/floor.hpp"

namespace gridbfs::tiles {

std::vector<int> distances(core::Grid grid) {
  const Floor floor(grid);
  std::vector<int> distance(floor.tiles(), kUnreached);
  std::queue<int> queue;
  distance[0] = 0;
  for (queue.push(0); !queue.empty(); queue.pop()) {
    const int tile = queue.front();
    const Links links = floor.links_of(floor.row_of(tile), tile);
    for (int direction = 0; direction < kDirections; ++direction) {
      const int next = tile + floor.steps()[direction];
      if ((links & link(direction)) == 0 || distance[next] != kUnreached) continue;
      distance[next] = distance[tile] + 1;
      queue.push(next);
    }
  }
  return distance;
}

double reach(core::Grid grid) {
  const std::vector<int> distance = distances(grid);
  const auto unreached = static_cast<double>(std::ranges::count(distance, kUnreached));
  return 1 - unreached / static_cast<double>(distance.size());
}

}  // namespace gridbfs::tiles
