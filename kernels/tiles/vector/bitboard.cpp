// bitboard: each stretch of the search goes to the frontier that costs least there (chooser.hpp).
#include "kernels/tiles/search/hybrid_search.hpp"

namespace gridbfs::tiles {

template <core::Isa isa>
[[gnu::flatten]] void Bitboard<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto tally) {
    solve_by_chooser(index, grid, job, tally);
  });
}

template struct Bitboard<simd::kIsa>;

}  // namespace gridbfs::tiles
