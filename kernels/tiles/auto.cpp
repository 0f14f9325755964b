// auto: `bitboard`, but for a span of floors so small that setting up its blocks costs more than
// `tile-graph`'s whole search.
#include "kernels/core/simd.hpp"
#include "kernels/tiles/rungs.hpp"

namespace gridbfs::tiles {

template <core::Isa isa>
[[gnu::flatten]] void Auto<isa>::run(const core::Job& job) {
  constexpr int kLargestTiny = 5;
  bool tiny = true;
  for (const core::Grid& grid : job.grids) tiny = tiny && grid.n <= kLargestTiny;
  if (tiny) {
    TileGraph<isa>::run(job);
  } else {
    Bitboard<isa>::run(job);
  }
}

template struct Auto<simd::kIsa>;

}  // namespace gridbfs::tiles
