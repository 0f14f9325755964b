// Counts from callgrind, which runs `gridbfs profile` on a simulated CPU. They are the same on
// every run, however busy the machine is.
#pragma once

#include "batch/timing/comparison.hpp"

namespace gridbfs::batch::compare {

/// Throws RunError unless valgrind can be started.
void require_valgrind();

/// Fills in each kernel's `simulated` counts. The simulation is about 50 times as slow as the CPU,
/// so it uses an evenly spaced sample of the dataset unless `takes_all`. Without `names_isa`, a
/// built-in kernel runs on the best instruction set that valgrind supports.
void simulate(Comparison& comparison, bool takes_all, bool names_isa);

/// Returns the size of the sample for a generated dataset.
std::size_t cases_to_simulate(const Dataset& dataset);

}  // namespace gridbfs::batch::compare
