#include "batch/compare/core_probe.hpp"

#include "batch/compare/statistics.hpp"
#include "batch/system/machine.hpp"

namespace gridbfs::batch::compare {

double time_probe() {
  constexpr std::uint64_t kRounds = 1000;
  std::array<std::uint64_t, 8> chains{};  // None waits for another.
  const Stopwatch watch;
  for (std::uint64_t round = 0; round < kRounds; ++round) {
#pragma GCC unroll 8
    for (std::uint64_t& chain : chains) {
      chain ^= round;
      asm volatile("" : "+r"(chain));  // The compiler has to keep each operation, in a register.
    }
  }
  return watch.seconds();
}

double slowdown_of(const std::vector<double>& probe_seconds) {
  const double best = std::ranges::min(probe_seconds);
  return best > 0 ? quantile(probe_seconds, 0.75) / best : 1;
}

double drift_at(double slowdown) {
  // The kernels that lose least and most differ by this part of the probe's loss.
  constexpr double kUneven = 0.6;
  return std::hypot(kDrift, kUneven * std::log(slowdown));
}

}  // namespace gridbfs::batch::compare
