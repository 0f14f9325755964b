// spent-links: tile-graph, but the search does not look back along the link that it came by
// (thin_frontier.hpp). The mark in a tile's own byte does for the bitset, and the bytes are built
// only as the search nears them.
#include "kernels/tiles/search/thin_frontier.hpp"

namespace gridbfs::tiles {

template <core::Isa isa>
[[gnu::flatten]] void SpentLinks<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto tally) {
    Search search(grid, job);
    ThinFrontier thin(search, job.scratch, tally);
    thin.template finish<false>();
    trace_back(search, thin, NoBlocks{}, job.answers, index);
  });
}

template struct SpentLinks<simd::kIsa>;

}  // namespace gridbfs::tiles
