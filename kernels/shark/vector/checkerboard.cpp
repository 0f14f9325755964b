// checkerboard: `lanes` with parity (checkerboard) colouring. Every game is played to its end in
// the lanes of checkerboard.hpp.
#include "kernels/shark/checkerboard.hpp"

namespace gridbfs::shark {
namespace {

struct NoEndgames {
  static bool wants(int /*n*/, std::size_t /*games_ended_in_lanes*/) { return false; }
  static bool take(const Endgame& /*game*/) { return false; }
  static std::span<const Endgame> give_back(std::size_t /*games_to_come*/) { return {}; }
};

}  // namespace

template <core::Isa isa>
[[gnu::flatten]] void Checkerboard<isa>::run(const core::Job& job) {
  NoEndgames no_endgames;
  core::with_counters(job, [&](auto counters) { CheckerLanes(job, counters, no_endgames).play(); });
}

template <core::Isa isa>
[[gnu::flatten]] void FindRoutes<isa>::run(const core::Job& job) {
  NoEndgames no_endgames;
  const core::Job narrow = job.sized(1, kMaxBitSide);
  CheckerLanes<core::NotCounting, NoEndgames, true>(narrow, {}, no_endgames).play();
  FindWideRoutes<isa>::run(job.sized(kMaxBitSide + 1, kMaxSide));
}

template struct Checkerboard<simd::kIsa>;
template struct FindRoutes<simd::kIsa>;

}  // namespace gridbfs::shark
