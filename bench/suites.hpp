// The project's Google Benchmark suites: kernels, parsing, and whole processes. Every benchmark
// checks its answers before timing, and reports the cases per iteration in the counter "cases".
#pragma once

#include <benchmark/benchmark.h>

#include "batch/timing/dataset.hpp"

namespace gridbfs::bench {

void register_kernels();  ///< kernel/PUZZLE/FAMILY/N/KERNEL/ISA
void register_parsing();  ///< parse/PUZZLE/FORM/READER
void register_batches();  ///< (batch or packed)/DATASET/THREADS/METHOD
void register_steps();    ///< steps/DATASET/THREADS/STEP

/// Returns enough different cases that the branch predictor cannot learn them: 1,000 boards at
/// N=20.
const batch::compare::Dataset& cases_of(const core::Puzzle& puzzle, const core::Family& family,
                                        int n);

/// Exits with an error, so that no timing is ever reported for a wrong answer.
[[noreturn]] void fail(const std::string& why);

}  // namespace gridbfs::bench
