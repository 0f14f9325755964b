// thin-front: spent-links, but a front of one tile walks on without the list, in any direction
// (`walk` in thin_front.hpp).
#include "kernels/tiles/thin_front.hpp"

#include "kernels/tiles/rungs.hpp"
#include "kernels/tiles/trace_back.hpp"

namespace gridbfs::tiles {

template <core::Isa isa>
[[gnu::flatten]] void Thin<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto tally) {
    Search search(grid, job);
    ThinFront thin(search, job.scratch, tally);
    thin.template finish<true>();
    trace_back(search, thin, NoBlocks{}, job.answers, index);
  });
}

template struct Thin<simd::kIsa>;

}  // namespace gridbfs::tiles
