// blocks: bitmap BFS on blocks of tiles (block_frontier.hpp) for the whole search, however small
// the frontier is.
#include "kernels/tiles/search/block_frontier.hpp"

namespace gridbfs::tiles {

template <core::Isa isa>
[[gnu::flatten]] void Blocks<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto counters) {
    Search search(grid, job);
    ThinFrontier thin(search, job.scratch, counters);
    BlockFrontier blocks(search, job.scratch, counters);
    blocks.take_over(thin);
    while (blocks.advance().tiles > 0) continue;
    blocks.hand_back(thin, 0);
    trace_back(search, thin, blocks, job.answers, index);
  });
}

template struct Blocks<simd::kIsa>;

}  // namespace gridbfs::tiles
