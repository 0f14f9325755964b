// auto: dispatches each floor to the fastest kernel for its size.
#include "kernels/core/simd.hpp"
#include "kernels/tiles/floor.hpp"
#include "kernels/tiles/tiles.hpp"

namespace gridbfs::tiles {

template <core::Isa isa>
[[gnu::flatten]] void Auto<isa>::run(const core::Job& job) {
  // Sweeps that give up waste a few microseconds. At this size that is up to an eighth of a batch,
  // while sweeps that succeed save a third. On smaller floors the loss grows, and the gain shrinks.
  constexpr int kSmallestForDetours = 128;
  OneWord<isa>::run(job.sized(1, kWordSide));
  RowLanes<isa>::run(job.sized(kWordSide + 1, kLaneSide));
  Bitboard<isa>::run(job.sized(kLaneSide + 1, kSmallestForDetours - 1));
  Detours<isa>::run(job.sized(kSmallestForDetours, kMaxSide));
}

template struct Auto<simd::kIsa>;

}  // namespace gridbfs::tiles
