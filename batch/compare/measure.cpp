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
  std::ranges::sort(cases, std::greater(), seconds);
  cases.resize(std::min(count, cases.size()));
}

Comparison measure(const Dataset& dataset, const std::vector<Candidate>& candidates,
                   const Method& method,
                   const std::function<void(const std::string&, double)>& on_step) {
  Comparison result{.dataset = &dataset};
  Agreement agreement(dataset);
  std::vector<Timing>& timings = result.ranking;
  for (const Candidate& candidate : candidates) timings.push_back({candidate, timings.size()});
  std::vector<std::unique_ptr<Timed>> running(candidates.size());
  // Takes a step with each kernel from the `first` on, and leaves out those that cannot.
  const auto with_each = [&](std::size_t first, const auto& step) {
    for (std::size_t k = 0; k < timings.size(); ++k) {
      Timing& timing = timings[(first + k) % timings.size()];
      try {
        step(timing, running[timing.place]);
      } catch (const CannotTime& reason) {
        result.left_out.push_back({timing.candidate.name, reason.what()});
        running[timing.place].reset();
      }
    }
    std::erase_if(timings, [&](const Timing& timing) { return !running[timing.place]; });
  };
  const auto baseline = [&] {
    const auto name = [](const Timing& one) { return one.candidate.kernel_name; };
    const auto named = std::ranges::find(timings, method.baseline, name);
    return named == timings.end() ? timings.begin() : named;
  };

  with_each(0, [&](Timing& timing, std::unique_ptr<Timed>& kernel) {
    on_step("checking " + timing.candidate.name, 0);
    timing.candidate.require_fit(dataset);
    kernel = timing.candidate.start(dataset, agreement);
    const double pass = kernel->warm_up(method.budget_seconds) + 1e-7;
    timing.passes = static_cast<std::size_t>(std::ceil(method.least_seconds / pass));
    timing.work = kernel->work;
    timing.unit = kernel->unit;
  });
  for (int repetition = 0; repetition < method.repetitions; ++repetition) {
    on_step(fmt::format("repetition {} of {}", repetition + 1, method.repetitions),
            ratio(repetition + 2, method.repetitions + 2));
    // Each repetition starts one candidate later, so that none always follows the same other.
    with_each(repetition, [&](Timing& timing, auto& kernel) {
      const Turn turn = kernel->time(timing.passes, kAllCases);
      timing.seconds.push_back(ratio(turn.seconds, timing.passes * dataset.grids.size()));
      timing.wall_seconds.push_back(ratio(turn.wall_seconds, timing.passes * dataset.grids.size()));
    });
  }
  // The first plugin, or else the baseline, chooses the slowest cases.
  const auto plugin = std::ranges::find_if(timings, &Candidate::is_plugin, &Timing::candidate);
  with_each((plugin != timings.end() ? plugin : baseline()) - timings.begin(),
            [&](Timing& timing, auto& kernel) {
              on_step("finishing " + timing.candidate.name, 1);
              if (method.slowest > 0)
                time_alone(*kernel, timing.candidate.name, result, method.slowest);
              kernel->finish();
            });
  if (timings.empty()) return result;

  warn_if_busy(result);
  result.baseline = baseline()->candidate.name;
  for (Timing& timing : timings) timing.speedup = speedup(baseline()->seconds, timing.seconds);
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
