#include "kernels/tiles/tiles.hpp"

#include <queue>

#include "kernels/tiles/floor.hpp"

namespace gridbfs::tiles {
namespace {

constexpr auto kLadder = std::to_array<core::Kernel>({
#define GRIDBFS_SCALAR GRIDBFS_SCALAR_KERNEL
#define GRIDBFS_VECTOR GRIDBFS_VECTOR_KERNEL
#include "kernels/tiles/ladder.inc"
});

}  // namespace

core::Puzzle puzzle() {
  return {
      .name = "tiles",
      .syntax = {.max_n = kMaxSide,
                 .contest_min_n = 1,
                 .contest_max_n = 500,
                 .min_value = 1,
                 .max_value = 6,
                 .marker = core::Syntax::kNoMarker,
                 .marker_name = {},
                 .line_name = "tile",
                 .value_count = [](int n) { return 2 * static_cast<std::size_t>(tile_count(n)); },
                 .line_values = [](int /*n*/) { return std::size_t{2}; },
                 .has_path = true},
      .kernels = kLadder,
      .families = families(),
      .verify = verify,
      .route_finder = nullptr,
      .reach = reach,
      .crops = crops,
      .draw_text = draw_text,
      .draw_svg = draw_svg,
  };
}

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
