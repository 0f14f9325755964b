// Measures CPU time, which other programs disturb far less than wall-clock time.
#pragma once

#include "batch/system/machine.hpp"
#include "batch/timing/statistics.hpp"

namespace gridbfs::batch::compare {

/// Returns false where CPU time moves in ticks of 10 ms, as under gVisor.
bool has_fine_cpu_clock();

/// Times the calling thread: by its CPU time if that is fine enough, and else by the wall clock.
class CpuTimer {
 public:
  /// Returns the time since construction, as a sample of this many cases.
  [[nodiscard]] Sample sample(std::size_t cases) const;

 private:
  bool is_fine_ = has_fine_cpu_clock();
  Stopwatch wall_;
  double cpu_start_ = cpu_seconds();
};

/// Returns the CPU time of this process's other threads and of all its descendants, whose subreaper
/// it must be. Returns 0 where the wall clock is used, which includes them already.
double background_cpu_seconds();

}  // namespace gridbfs::batch::compare
