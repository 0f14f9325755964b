#include "batch/timing/cpu_timer.hpp"

#include <sys/wait.h>

namespace gridbfs::batch::compare {

bool has_fine_cpu_clock() {
  static const bool is_fine = [] {
    constexpr int kTries = 3;
    for (int k = 0; k < kTries; ++k) {
      const double before = cpu_seconds();
      if (cpu_seconds() == before) return false;
    }
    return true;
  }();
  return is_fine;
}

Sample CpuTimer::sample(std::size_t cases) const {
  constexpr double kShortest = 1e-9;
  const double cpu = cpu_seconds() - cpu_start_;
  const double wall = wall_.seconds();
  return {std::max(is_fine_ ? cpu : wall, kShortest), static_cast<double>(cases), wall};
}

double background_cpu_seconds() {
  if (!has_fine_cpu_clock()) return 0;
  const double own_thread = cpu_seconds();
  double seconds = cpu_seconds(CLOCK_PROCESS_CPUTIME_ID) - own_thread + cpu_seconds_of_reaped();
  // Looking for descendants is slow, and a process without children has none.
  siginfo_t unused{};
  if (::waitid(P_ALL, 0, &unused, WEXITED | WNOHANG | WNOWAIT | __WALL) != 0) return seconds;
  for (const Process& process : descendants())
    seconds += cpu_seconds_of(process.id) + process.reaped_seconds;
  return seconds;
}

}  // namespace gridbfs::batch::compare
