// thin-front: spent-links, but a frontier of one tile walks on without the list, in any direction
// (walk.hpp).
#include "kernels/tiles/search/thin_frontier.hpp"

namespace gridbfs::tiles {

template <core::Isa isa>
[[gnu::flatten]] void Thin<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto tally) {
    Search search(grid, job);
    ThinFrontier thin(search, job.scratch, tally);
    thin.template finish<true>();
    trace_back(search, thin, NoBlocks{}, job.answers, index);
  });
}

template struct Thin<simd::kIsa>;

}  // namespace gridbfs::tiles
