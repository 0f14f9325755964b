// The Google Benchmark suites. Every benchmark checks its answers before it times, and reports in
// the counter "cases" how many cases one iteration takes.
#pragma once

#include <benchmark/benchmark.h>

#include "batch/timing/dataset.hpp"

namespace gridbfs::bench {

void register_kernels();  ///< kernel/PUZZLE/FAMILY/N/KERNEL/ISA
void register_parsing();  ///< parse/PUZZLE/FORM/READER
void register_batches();  ///< (batch, packed or cores)/DATASET/THREADS/WAY

/// Returns enough different cases that the branch predictor cannot learn them: 1,000 boards at
/// N=20.
const batch::compare::Dataset& cases_of(const core::Puzzle& puzzle, const core::Family& family,
                                        int n);

/// Ends the program: no figure may come from a wrong answer.
[[noreturn]] void fail(const std::string& why);

}  // namespace gridbfs::bench
