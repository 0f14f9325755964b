#include "kernels/tiles/tiles.hpp"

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
      .solve_reference = solve_reference,
      .verify = verify,
      .route_finder = nullptr,
      .reach = reach,
      .crops = crops,
      .draw_text = draw_text,
      .draw_svg = draw_svg,
  };
}

double reach(core::Grid grid) {
  const std::vector<int> distance = distances(grid);
  const auto unreached = static_cast<double>(std::ranges::count(distance, kUnreached));
  return 1 - unreached / static_cast<double>(distance.size());
}

}  // namespace gridbfs::tiles
