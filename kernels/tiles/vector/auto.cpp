// auto: dispatches each floor to the fastest kernel for its size.
#include "kernels/core/simd.hpp"
#include "kernels/tiles/floor.hpp"
#include "kernels/tiles/tiles.hpp"

namespace gridbfs::tiles {

template <core::Isa isa>
[[gnu::flatten]] void Auto<isa>::run(const core::Job& job) {
  // Sweeps that give up are wasted: typically up to 4% of a batch's time at N=500, and 8% at N=200.
  // On smaller floors they would cost too much.
  constexpr int kSmallestForDetours = 200;
  OneWord<isa>::run(job.sized(1, kWordSide));
  Bitboard<isa>::run(job.sized(kWordSide + 1, kSmallestForDetours - 1));
  Detours<isa>::run(job.sized(kSmallestForDetours, kMaxSide));
}

template struct Auto<simd::kIsa>;

}  // namespace gridbfs::tiles
