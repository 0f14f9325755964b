// thin-front: spent-links, but a frontier of one tile follows its corridor without the queue, in
// any direction (walk.hpp).
#include "kernels/tiles/search/thin_frontier.hpp"

namespace gridbfs::tiles {

template <core::Isa isa>
[[gnu::flatten]] void Thin<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto counters) {
    Search search(grid, job);
    ThinFrontier thin(search, job.scratch, counters);
    thin.template finish<true>();
    trace_back(search, thin, NoBlocks{}, job.answers, index);
  });
}

template struct Thin<simd::kIsa>;

}  // namespace gridbfs::tiles
