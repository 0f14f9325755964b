// branchless: BFS with no data-dependent branch (branchless_frontier.hpp) for the whole search.
#include "kernels/tiles/search/branchless_frontier.hpp"

namespace gridbfs::tiles {

template <core::Isa isa>
[[gnu::flatten]] void Branchless<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto counters) {
    Search search(grid, job);
    ThinFrontier thin(search, job.scratch, counters);
    BranchlessFrontier steps(search, job.scratch, counters);
    steps.take_over(thin);
    while (steps.advance() > 0) continue;
    trace_back(search, thin, NoBlocks{}, job.answers, index);
  });
}

template struct Branchless<simd::kIsa>;

}  // namespace gridbfs::tiles
