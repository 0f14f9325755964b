// auto: `bitboard`, but for a span of floors so small that getting ready costs more than it saves.
#include "kernels/core/simd.hpp"
#include "kernels/tiles/tiles.hpp"

namespace gridbfs::tiles {

template <core::Isa isa>
[[gnu::flatten]] void Auto<isa>::run(const core::Job& job) {
  constexpr int kLargestForTileGraph = 2;
  constexpr int kLargestWithoutBlocks = 7;
  int largest = 0;
  for (const core::Grid& grid : job.grids) largest = grid.n > largest ? grid.n : largest;
  if (largest <= kLargestForTileGraph) {
    TileGraph<isa>::run(job);
  } else if (largest <= kLargestWithoutBlocks) {
    Thin<isa>::run(job);
  } else {
    Bitboard<isa>::run(job);
  }
}

template struct Auto<simd::kIsa>;

}  // namespace gridbfs::tiles
