#pragma once

#include "batch/timing/kernel_process.hpp"
#include "batch/timing/schedule.hpp"

namespace gridbfs::batch::compare {

/// One kernel's part in a repetition.
struct Entrant {
  const Candidate& candidate;
  double case_seconds;  ///< about
  std::vector<CaseRange> slices;

  Sample sample{};
  std::exception_ptr failure{};  ///< a CannotTime
};

/// Starts a fresh process for each kernel, all on one CPU, and has them take their slices in turns.
/// A turn that is shorter than `shortest_turn` is repeated. Throws Disagreement and
/// core::KernelFault.
void run_repetition(std::span<Entrant> entrants, const Workload& workload, double budget,
                    double shortest_turn, core::Random& random);

}  // namespace gridbfs::batch::compare
