// The timing loop, which is the same for the ladders' kernels and for plugins.
#pragma once

#include <ctime>

#include "batch/compare/dataset.hpp"
#include "batch/run/stopwatch.hpp"

namespace gridbfs::compare {

struct Turn {
  double seconds = 0;
  double cpu_seconds = 0;
};

inline Turn time_passes(core::Solver& solver, const Spans& spans, core::Answers& answers,
                        std::size_t passes) {
  const std::clock_t cpu_start = std::clock();
  const batch::Stopwatch watch;
  for (std::size_t pass = 0; pass < passes; ++pass) {
    for (const auto span : spans) solver.solve(span, answers);
  }
  return {watch.seconds(), static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC};
}

}  // namespace gridbfs::compare
