#include "batch/compare/measure.hpp"

#include <cmath>
#include <numeric>
#include <set>

#include "batch/report/table.hpp"
#include "batch/system/machine.hpp"
#include "kernels/text/contest_form.hpp"

namespace gridbfs::batch::compare {
namespace {

/// Reach is averaged over at most this many cases and values, spread over the dataset.
constexpr std::size_t kReachCases = 1000;
constexpr std::size_t kReachValues = 20'000'000;

constexpr double kLowReach = 0.1;

double mean_reach(const Dataset& dataset) {
  const std::span<const core::Grid> grids = dataset.grids.grids();
  const std::size_t step =
      std::max(grids.size() / kReachCases, dataset.grids.bytes() / kReachValues) + 1;
  double sum = 0;
  double count = 0;
  for (std::size_t k = 0; k < grids.size(); k += step, ++count)
    sum += dataset.puzzle->reach(grids[k]);
  return sum / count;
}

/// Stops counting at kValuesPastLearning.
std::size_t distinct_values(const Dataset& dataset) {
  std::set<std::string_view> seen;
  std::size_t values = 0;
  for (const core::Grid& grid : dataset.grids.grids()) {
    if (values < kValuesPastLearning && seen.insert(grid.bytes()).second)
      values += grid.values.size();
  }
  return values;
}

void time_auto_and_formatting(Comparison& comparison, core::Isa isa) {
  const Dataset& dataset = *comparison.dataset;
  core::Solver solver(dataset.puzzle->automatic(), isa);
  core::Answers answers;
  const std::function<void(std::string_view)> discard = [](std::string_view /*piece*/) {};
  const auto cases = static_cast<double>(dataset.grids.size());
  solver.solve(dataset.spans().front(), answers);
  for (const auto span : dataset.spans()) {
    const Stopwatch watch;
    solver.solve(span, answers);
    const double solved = watch.seconds();
    for (std::size_t k = 0; k < span.size(); ++k) text::write_answer(answers[k], discard);
    comparison.format_seconds += (watch.seconds() - solved) / cases;
    comparison.solve_seconds += solved / cases;
  }
}

/// Adds a kernel's times to the slowest cases. The first kernel times every case, to choose them.
void time_alone(Timed& kernel, const std::string& name, Comparison& result, std::size_t count) {
  const Dataset& dataset = *result.dataset;
  std::vector<SlowCase> cases = result.slowest;
  for (std::size_t k = 0; k < dataset.grids.size() && result.slowest.empty(); ++k)
    cases.push_back({k, dataset.origins[k], dataset.grids.grids()[k].n, {}});
  for (SlowCase& slow : cases) {
    // It takes the best of three tries, since one alone may have met an interrupt or a cold cache.
    const auto once = [&] { return kernel.time(1, slow.index).seconds; };
    slow.by_kernel.push_back({name, std::min({once(), once(), once()})});
  }
  keep_slowest(result.slowest = cases, count);
}

void warn_if_busy(Comparison& comparison) {
  double cpu = 0;
  double wall = 0;
  for (const Timing& timing : comparison.ranking) {
    const auto passes = static_cast<double>(timing.passes);
    cpu += passes * std::reduce(timing.seconds.begin(), timing.seconds.end());
    wall += passes * std::reduce(timing.wall_seconds.begin(), timing.wall_seconds.end());
  }
  if (wall > 1.1 * cpu)
    comparison.warnings.emplace_back(
        "the machine was busy: the clock ran over a tenth longer than the CPU time. The figures "
        "are CPU time, but other programs can still slow a kernel through the caches");
}

}  // namespace

void keep_slowest(std::vector<SlowCase>& cases, std::size_t count) {
  const auto seconds = [](const SlowCase& one) { return one.by_kernel.front().seconds; };
  std::ranges::stable_sort(cases, std::greater(), seconds);
  cases.resize(std::min(count, cases.size()));
}

Comparison measure(const Dataset& dataset, const std::vector<Candidate>& candidates,
                   const Method& method,
                   const std::function<void(const std::string&, double)>& on_step) {
  Comparison result{.dataset = &dataset};
  Agreement agreement(dataset);
  std::vector<std::unique_ptr<Timed>> running(candidates.size());
  std::vector<Timing> all(candidates.size());
  const auto attempt = [&](std::size_t k, const auto& step) {
    try {
      step(all[k]);
    } catch (const CannotTime& reason) {
      result.left_out.push_back({candidates[k].name, reason.what()});
      running[k].reset();
    }
  };
  for (std::size_t k = 0; k < candidates.size(); ++k) {
    on_step("checking " + candidates[k].name, 0);
    attempt(k, [&](Timing& timing) {
      candidates[k].require_fit(dataset);
      running[k] = candidates[k].start(dataset, agreement);
      const double passes =
          std::ceil(method.least_seconds / (running[k]->warm_up(method.budget_seconds) + 1e-7));
      timing = {candidates[k], k, running[k]->work, running[k]->unit,
                static_cast<std::size_t>(passes)};
    });
  }
  for (int repetition = 0; repetition < method.repetitions; ++repetition) {
    on_step(fmt::format("repetition {} of {}", repetition + 1, method.repetitions),
            (repetition + 2.0) / (method.repetitions + 2));
    // Each repetition starts one candidate later, so that none always follows the same other.
    for (std::size_t place = 0; place < running.size(); ++place) {
      const std::size_t k = (repetition + place) % running.size();
      if (!running[k]) continue;
      attempt(k, [&](Timing& timing) {
        const Turn turn = running[k]->time(timing.passes, kAllCases);
        const auto cases = static_cast<double>(timing.passes * dataset.grids.size());
        timing.seconds.push_back(turn.seconds / cases);
        timing.wall_seconds.push_back(turn.wall_seconds / cases);
      });
    }
  }
  std::vector<std::size_t> order(candidates.size());  // The kernel that picks the cases is first.
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t k) {
    return std::pair(!candidates[k].is_plugin(),
                     !candidates[k].is_plugin() && candidates[k].kernel_name != method.baseline);
  });
  for (const std::size_t k : order) {
    if (method.slowest == 0 || !running[k]) continue;
    on_step("timing each case with " + candidates[k].name, 1);
    attempt(k,
            [&](Timing&) { time_alone(*running[k], candidates[k].name, result, method.slowest); });
  }
  std::vector<Timing> finished;
  for (std::size_t k = 0; k < running.size(); ++k) {
    if (running[k]) attempt(k, [&](Timing& /*timing*/) { running[k]->finish(); });
    if (running[k]) finished.push_back(std::move(all[k]));
  }
  std::vector<Timing>& timings = result.ranking = std::move(finished);
  if (timings.empty()) return result;

  warn_if_busy(result);
  auto baseline = std::ranges::find(timings, method.baseline,
                                    [](const Timing& one) { return one.candidate.kernel_name; });
  if (baseline == timings.end()) baseline = timings.begin();
  result.baseline = baseline->candidate.name;
  for (Timing& timing : timings) timing.speedup = speedup(baseline->seconds, timing.seconds);
  std::ranges::sort(timings, {}, [](const Timing& timing) { return median(timing.seconds); });
  for (std::size_t k = 1; k < timings.size() && timings[k].speedup.can_tell(); ++k) {
    timings[k].ties_with_previous = speedup(timings[k - 1].seconds, timings[k].seconds).is_tie();
    timings[k].ties_with_best = speedup(timings[0].seconds, timings[k].seconds).is_tie();
    timings[0].ties_with_best |= timings[k].ties_with_best;
  }
  return result;
}

void describe(Comparison& comparison, core::Isa isa) {
  const Dataset& dataset = *comparison.dataset;
  std::vector<int> sizes;
  for (const core::Grid& grid : dataset.grids.grids()) sizes.push_back(grid.n);
  std::ranges::sort(sizes);
  comparison.min_n = sizes.front();
  comparison.median_n = sizes[sizes.size() / 2];
  comparison.max_n = sizes.back();
  comparison.reach = mean_reach(dataset);
  comparison.read_seconds = dataset.read_seconds / static_cast<double>(dataset.cases);
  comparison.parse_seconds = dataset.parse_seconds / static_cast<double>(dataset.cases);
  time_auto_and_formatting(comparison, isa);

  if (!dataset.family.empty()) return;  // the user did not choose these
  if (comparison.reach < kLowReach) {
    comparison.warnings.push_back(
        fmt::format("these inputs hardly exercise the search: it reaches {}% of a board, so the "
                    "times are mostly set-up",
                    report::rounded(100 * comparison.reach)));
  }
  if (distinct_values(dataset) < kValuesPastLearning) {
    comparison.warnings.emplace_back(
        "there are so few different inputs that the CPU learns their branches, which flatters the "
        "kernels that branch most; use about 1,000 boards of N=20, or as many cells");
  }
}

}  // namespace gridbfs::batch::compare
