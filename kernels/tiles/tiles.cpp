#include "kernels/tiles/tiles.hpp"

#include "kernels/tiles/floor.hpp"
#include "kernels/tiles/rungs.hpp"
#include "kernels/tiles/trace.hpp"

namespace gridbfs::tiles {
namespace {

using core::builds_of;
using core::scalar;

// clang-format off
constexpr std::array<core::Kernel, 4> kLadder{{
    {"cell-grid",  kMaxSide, "halves", scalar(solve_cell_grid), "a struct for each half tile, and std::queue"},
    {"tile-graph", kMaxSide, "tiles",  builds_of<TileGraph>(),  "a byte of six links a tile, and a flat queue"},
    {"bitboard",   kMaxSide, "blocks", builds_of<Bitboard>(),   "the wavefront advances by 8x8 blocks of bits"},
    {"auto",       kMaxSide, "blocks", builds_of<Auto>(),       "the best rung for the size"},
}};
// clang-format on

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
                 .line_values = [](int /*n*/) { return std::size_t{2}; }},
      .kernels = kLadder,
      .families = families(),
      .verify = verify,
      .reach = reach,
      .crops = crops,
      .draw_text = draw_text,
      .draw_svg = draw_svg,
  };
}

}  // namespace gridbfs::tiles
