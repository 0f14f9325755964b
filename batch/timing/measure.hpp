// The one method of timing, for files and families, rungs and plugins. docs/compare.md states it.
#pragma once

#include "batch/timing/comparison.hpp"

namespace gridbfs::batch::compare {

struct Method {
  std::string baseline{};  ///< a kernel's name; empty for the first candidate that can run
  int repetitions = 0;     ///< With 0 it goes on until the intervals are narrow, or the time is up.
  double budget_seconds = 3;  ///< for one kernel's pass over the data
  double seconds = 3;         ///< of CPU time, for all the repetitions
  int count = 0;              ///< of a family's cases; with 0 each repetition has new ones
  int memory_mb = 256;
  double slower_percent = -1;  ///< If it is not negative, no interval should be left astride it.
};

/// Hears what is being done, and the share that is done.
using OnStep = std::function<void(const std::string&, double)>;

/// Ranks the candidates. A family's cases are generated into the dataset as they are needed. Throws
/// Disagreement.
Comparison measure(Dataset& dataset, const std::vector<Candidate>& candidates, const Method& method,
                   const OnStep& on_step);

/// Returns true if the whole interval is more than that many percent slower than the baseline.
inline bool is_slower(const Ratio& speedup, double percent) {
  return speedup.has_interval() && speedup.high < 1 / (1 + percent / 100);
}

}  // namespace gridbfs::batch::compare
