// spent-links: tile-graph, but the search skips the link back to a tile's parent, which is "spent"
// (thin_frontier.hpp). The mark in a tile's own byte replaces the visited bitset, and the bytes are
// built lazily, as the search nears them.
#include "kernels/tiles/search/thin_frontier.hpp"

namespace gridbfs::tiles {

template <core::Isa isa>
[[gnu::flatten]] void SpentLinks<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto counters) {
    Search search(grid, job);
    ThinFrontier thin(search, job.scratch, counters);
    thin.template finish<false>();
    trace_back(search, thin, NoBlocks{}, job.answers, index);
  });
}

template struct SpentLinks<simd::kIsa>;

}  // namespace gridbfs::tiles
