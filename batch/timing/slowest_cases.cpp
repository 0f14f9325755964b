// Finds the cases on which a kernel is slowest, for --slowest.
#include "batch/timing/kernel_process.hpp"
#include "batch/timing/measure.hpp"

namespace gridbfs::batch::compare {
namespace {

/// Adds the candidate's time to each case. It is the best of three tries, since an interrupt or a
/// cold cache can inflate one. Each try has a fresh process, so that a plugin cannot cache answers.
void add_times(const Candidate& candidate, const Workload& workload, double budget,
               std::vector<SlowCase>& cases) {
  constexpr int kTries = 3;
  const CpuPin one_cpu;
  std::vector<double> best(cases.size(), std::numeric_limits<double>::infinity());
  for (int attempt = 0; attempt < kTries; ++attempt) {
    KernelProcess process(candidate, workload, budget, attempt);
    process.call({{0, 1}, 0, Task::warm_up});
    for (std::size_t k = 0; k < cases.size(); ++k)
      best[k] = std::min(best[k],
                         process.call({{cases[k].index, 1}, 0, Task::time_slice}).sample.seconds);
  }
  for (std::size_t k = 0; k < cases.size(); ++k)
    cases[k].by_kernel.push_back({candidate.name, best[k]});
}

/// Returns the kernel that ranks the cases, then the baseline, and then the others.
std::vector<Timing> timing_order(const Comparison& comparison, bool is_by_ratio) {
  std::vector<Timing> timings = comparison.ranking;
  std::ranges::sort(timings, {}, [&](const Timing& timing) {
    const bool is_baseline = timing.candidate.name == comparison.baseline;
    return std::tuple(is_by_ratio && is_baseline, !timing.candidate.is_plugin(), !is_baseline,
                      timing.position);
  });
  if (is_by_ratio) std::rotate(timings.begin() + 1, timings.end() - 1, timings.end());
  return timings;
}

}  // namespace

void find_slowest(Comparison& comparison, const Method& method, std::size_t count) {
  const Dataset& dataset = *comparison.dataset;
  const bool is_by_ratio = comparison.ranking.size() > 1 &&
                           comparison.find(method.baseline, &Candidate::kernel_name) != nullptr;
  const std::size_t ranking_kernels = is_by_ratio ? 2 : 1;
  std::vector<SlowCase> cases;
  cases.reserve(dataset.grids.size());
  for (std::size_t k = 0; k < dataset.grids.size(); ++k)
    cases.push_back({k, dataset.origin_of(k), dataset.grids.grids()[k].n, is_by_ratio});
  const Workload workload(dataset);
  std::size_t timed = 0;
  for (const Timing& timing : timing_order(comparison, is_by_ratio)) {
    try {
      add_times(timing.candidate, workload, method.budget_seconds, cases);
    } catch (const CannotTime& reason) {
      comparison.warnings.push_back(fmt::format("{} has no times for single cases: {}",
                                                timing.candidate.name, reason.what()));
      if (timed < ranking_kernels) return;
    }
    ++timed;
    if (timed == ranking_kernels) keep_slowest(cases, count);
    if (timed >= ranking_kernels) comparison.slowest = cases;
  }
}

}  // namespace gridbfs::batch::compare
