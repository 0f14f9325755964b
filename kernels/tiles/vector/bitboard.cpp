// bitboard: switches between queue and bitmap BFS as the frontier changes (hybrid_search.hpp).
#include "kernels/tiles/search/hybrid_search.hpp"

namespace gridbfs::tiles {

template <core::Isa isa>
[[gnu::flatten]] void Bitboard<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto counters) {
    solve_hybrid(index, grid, job, counters);
  });
}

template struct Bitboard<simd::kIsa>;

}  // namespace gridbfs::tiles
