// blocks: the whole search moves by blocks of bits (block_frontier.hpp), however thin its frontier
// is.
#include "kernels/tiles/search/block_frontier.hpp"

namespace gridbfs::tiles {

template <core::Isa isa>
[[gnu::flatten]] void Blocks<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto tally) {
    Search search(grid, job);
    ThinFrontier thin(search, job.scratch, tally);
    BlockFrontier blocks(search, job.scratch, tally);
    blocks.take(thin);
    while (blocks.advance().tiles > 0) continue;
    blocks.give(thin, 0);
    trace_back(search, thin, blocks, job.answers, index);
  });
}

template struct Blocks<simd::kIsa>;

}  // namespace gridbfs::tiles
