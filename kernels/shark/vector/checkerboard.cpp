// checkerboard: every game is played to its end in the lanes of checkerboard.hpp.
#include "kernels/shark/checkerboard.hpp"

namespace gridbfs::shark {
namespace {

struct NoEndgames {
  static bool wants(int /*n*/, std::size_t /*games_ended_in_lanes*/) { return false; }
  static bool take(const Endgame& /*game*/) { return false; }
};

}  // namespace

template <core::Isa isa>
[[gnu::flatten]] void Checkerboard<isa>::run(const core::Job& job) {
  NoEndgames nobody;
  core::with_tally(job, [&](auto tally) { CheckerLanes(job, tally, nobody).play(); });
}

template struct Checkerboard<simd::kIsa>;

}  // namespace gridbfs::shark
