// branchless: the whole search goes through a queue of steps that has no branch which depends on
// the floor (branchless_frontier.hpp).
#include "kernels/tiles/search/branchless_frontier.hpp"

namespace gridbfs::tiles {

template <core::Isa isa>
[[gnu::flatten]] void Branchless<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto tally) {
    Search search(grid, job);
    ThinFrontier thin(search, job.scratch, tally);
    BranchlessFrontier steps(search, job.scratch, tally);
    steps.take(thin);
    while (steps.advance() > 0) continue;
    trace_back(search, thin, NoBlocks{}, job.answers, index);
  });
}

template struct Branchless<simd::kIsa>;

}  // namespace gridbfs::tiles
