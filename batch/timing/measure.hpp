// This directory measures kernels: it times them in isolated processes, checks their answers, and
// computes speed-ups with confidence intervals. The result is a Comparison, which
// batch/timing_report/ renders. Files and families, built-in kernels and plugins all use the same
// method, which docs/compare.md describes.
#pragma once

#include "batch/timing/comparison.hpp"

namespace gridbfs::batch::compare {

struct Method {
  std::string baseline{};     ///< a kernel's name; empty for the first candidate that can run
  int repetitions = 0;        ///< 0 repeats until the intervals are narrow, or the time is up.
  double budget_seconds = 3;  ///< --budget; a kernel that needs longer for the data is left out
  double seconds = 3;         ///< the CPU time for all the repetitions, derived from that
  int count = 0;              ///< of a family's cases; with 0, each repetition gets new cases
  int memory_mb = 256;
  /// The threshold of --fail-if-slower, or negative for none. Measuring goes on while an interval
  /// straddles it.
  double slower_percent = -1;
};

/// Receives the name of the current step, and the fraction of the work that is done.
using OnProgress = std::function<void(const std::string&, double)>;

/// Ranks the candidates. A family's cases are generated into the dataset as they are needed. Throws
/// Disagreement.
Comparison measure(Dataset& dataset, const std::vector<Candidate>& candidates, const Method& method,
                   const OnProgress& on_progress);

/// Times each case of the dataset alone, and keeps the `count` on which one kernel is slowest: the
/// first plugin, or else the baseline. If the method names a baseline, the first other kernel is
/// used, and the cases are ranked by its ratio to the baseline. Throws Disagreement.
void find_slowest(Comparison& comparison, const Method& method, std::size_t count);

/// Fills in the dataset's sizes and reach, and the time of each phase from reading to formatting.
/// Adds a warning if the data would give misleading times.
void summarize_dataset(Comparison& comparison, core::Isa isa);

}  // namespace gridbfs::batch::compare
