#include "batch/timing/slowest.hpp"

#include "batch/timing/kernel_process.hpp"

namespace gridbfs::batch::compare {
namespace {

/// It takes the best of three tries, since one alone may meet an interrupt or a cold cache. Each
/// has a fresh process, in which a plugin remembers nothing.
void add_times(const Candidate& candidate, const Workload& workload, double budget,
               std::vector<SlowCase>& cases) {
  constexpr int kTries = 3;
  const OneCpu one_cpu;
  std::vector<double> best(cases.size(), std::numeric_limits<double>::infinity());
  for (int attempt = 0; attempt < kTries; ++attempt) {
    KernelProcess process(candidate, workload, budget, attempt);
    process.ask({{0, 1}, 0, Task::warm_up});
    for (std::size_t k = 0; k < cases.size(); ++k)
      best[k] = std::min(best[k], process.ask({{cases[k].index, 1}, 0, Task::turn}).sample.seconds);
  }
  for (std::size_t k = 0; k < cases.size(); ++k)
    cases[k].by_kernel.push_back({candidate.name, best[k]});
}

/// Returns the kernel that chooses the cases, then the baseline, and then the others.
std::vector<const Timing*> in_order(const Comparison& comparison, bool is_by_ratio) {
  std::vector<const Timing*> timings;
  timings.reserve(comparison.ranking.size());
  for (const Timing& timing : comparison.ranking) timings.push_back(&timing);
  const auto is_baseline = [&](const Timing* one) {
    return one->candidate.name == comparison.baseline;
  };
  std::ranges::sort(timings, {}, [&](const Timing* one) {
    return std::tuple(is_by_ratio && is_baseline(one), !one->candidate.is_plugin(),
                      !is_baseline(one), one->place);
  });
  if (is_by_ratio) std::rotate(timings.begin() + 1, timings.end() - 1, timings.end());
  return timings;
}

}  // namespace

void find_slowest(Comparison& comparison, const Method& method, std::size_t count) {
  const Dataset& dataset = *comparison.dataset;
  const auto is_named = [&](const Timing& one) {
    return one.candidate.kernel_name == method.baseline;
  };
  const bool is_by_ratio =
      comparison.ranking.size() > 1 && std::ranges::any_of(comparison.ranking, is_named);
  const std::size_t choosers = is_by_ratio ? 2 : 1;
  std::vector<SlowCase> cases;
  cases.reserve(dataset.grids.size());
  for (std::size_t k = 0; k < dataset.grids.size(); ++k)
    cases.push_back({k, dataset.origin_of(k), dataset.grids.grids()[k].n, is_by_ratio});
  const Workload workload(dataset);
  std::size_t timed = 0;
  for (const Timing* timing : in_order(comparison, is_by_ratio)) {
    try {
      add_times(timing->candidate, workload, method.budget_seconds, cases);
    } catch (const CannotTime& reason) {
      comparison.warnings.push_back(fmt::format("{} has no times for single cases: {}",
                                                timing->candidate.name, reason.what()));
      if (timed < choosers) return;
    }
    ++timed;
    if (timed == choosers) keep_slowest(cases, count);
    if (timed >= choosers) comparison.slowest = cases;
  }
}

void keep_slowest(std::vector<SlowCase>& cases, std::size_t count) {
  std::ranges::sort(cases, std::greater(), &SlowCase::slowness);
  cases.resize(std::min(count, cases.size()));
}

}  // namespace gridbfs::batch::compare
