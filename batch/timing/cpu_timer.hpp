#pragma once

#include "batch/system/machine.hpp"
#include "batch/timing/statistics.hpp"

namespace gridbfs::batch::compare {

/// Returns false where CPU time moves in ticks of 10 ms, as under gVisor.
bool has_fine_cpu_clock();

/// Times the calling thread: by its CPU time if that is fine enough, and else by the wall clock.
class WorkClock {
 public:
  /// Returns the time so far, for that many cases.
  [[nodiscard]] Sample sample(std::size_t cases) const;

 private:
  bool is_fine_ = has_fine_cpu_clock();
  Stopwatch wall_;
  double cpu_start_ = cpu_seconds();
};

/// Returns the CPU time of this process's other threads, and of all the processes that it has
/// started. It must be their subreaper. This is 0 where the wall clock counts them already.
double seconds_of_helpers();

}  // namespace gridbfs::batch::compare
