// The reference solver, which cross-checks the kernels. It is textbook BFS, and shares only the
// floor's geometry with them.
#include <queue>

#include "kernels/tiles/floor.hpp"
#include "kernels/tiles/tiles.hpp"

namespace gridbfs::tiles {
namespace {

/// Returns the lowest tile that is linked to `tile` and one step nearer to the start.
int predecessor(const Floor& floor, const std::vector<int>& distance, int tile) {
  const Links links = floor.links_of(floor.row_of(tile), tile);
  int lowest = floor.tiles();
  for (int direction = 0; direction < kDirections; ++direction) {
    const int other = tile + floor.steps()[direction];
    if ((links & link(direction)) != 0 && distance[other] == distance[tile] - 1)
      lowest = std::min(lowest, other);
  }
  return lowest;
}

}  // namespace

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

void solve_reference(core::Grid grid, core::Answers& answers) {
  const Floor floor(grid);
  const std::vector<int> distance = distances(grid);
  int tile = floor.tiles() - 1;
  while (distance[tile] == kUnreached) --tile;
  const int length = distance[tile] + 1;
  answers.set(0, length, tile + 1);
  if (!answers.wants_paths()) return;

  std::uint32_t* const path = answers.reserve_path(length);
  for (; tile != 0; tile = predecessor(floor, distance, tile)) path[distance[tile]] = tile + 1;
  path[0] = 1;
  answers.set_path(0, length);
}

}  // namespace gridbfs::tiles
