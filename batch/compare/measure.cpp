#include "batch/compare/measure.hpp"

#include <cmath>
#include <numeric>

namespace gridbfs::batch::compare {
namespace {

/// Adds a kernel's times to the slowest cases. The first kernel times every case, to choose them.
void time_alone(Timed& kernel, const std::string& name, Comparison& result, std::size_t count) {
  const Dataset& dataset = *result.dataset;
  std::vector<SlowCase> cases = result.slowest;
  for (std::size_t k = 0; k < dataset.grids.size() && result.slowest.empty(); ++k)
    cases.push_back({k, dataset.origin_of(k), dataset.grids.grids()[k].n, {}});
  for (SlowCase& slow : cases) {
    // It takes the best of three tries, since one alone may have met an interrupt or a cold cache.
    const auto once = [&] { return kernel.time({{slow.index, 1}}).seconds; };
    slow.by_kernel.push_back({name, std::min({once(), once(), once()})});
  }
  keep_slowest(result.slowest = cases, count);
}

void warn_if_busy(Comparison& comparison) {
  double cpu = 0;
  double wall = 0;
  for (const Timing& timing : comparison.ranking) {
    const auto passes = static_cast<double>(timing.plan.passes);
    cpu += passes * std::reduce(timing.seconds.begin(), timing.seconds.end());
    wall += passes * std::reduce(timing.wall_seconds.begin(), timing.wall_seconds.end());
  }
  if (wall > 1.1 * cpu)
    comparison.warnings.emplace_back(
        "the machine was busy: the clock ran over a tenth longer than the CPU time. The figures "
        "are CPU time, but other programs can still slow a kernel through the caches");
}

/// Returns the cases of each repetition. If there are fewer cases than repetitions, they come round
/// again.
std::vector<CaseRange> turns_of(const Dataset& dataset, std::size_t repetitions) {
  const std::size_t cases = dataset.grids.size();
  const std::size_t groups = dataset.is_generated() ? std::min(repetitions, cases) : 1;
  std::vector<CaseRange> turns;
  for (std::size_t repetition = 0; repetition < repetitions; ++repetition) {
    const std::size_t group = repetition % groups;
    const std::size_t first = cases * group / groups;
    turns.push_back({first, cases * (group + 1) / groups - first});
  }
  return turns;
}

/// Returns the cases on which a kernel has to prove that it keeps to the budget. A timed pass
/// cannot be stopped, and on a large board one game may end at once and the next take hours.
CaseRange hardest_of(std::span<const CaseRange> turns, const Dataset& dataset) {
  if (!dataset.is_past_the_contest()) return turns.front();
  core::Solver solver(dataset.puzzle->automatic(), core::choose_isa());
  core::Answers answers;
  const auto total_answer = [&](CaseRange cases) {
    std::int64_t total = 0;
    for (const auto span : dataset.spans(cases)) {
      solver.solve(span, answers);
      for (std::size_t k = 0; k < span.size(); ++k) total += answers[k].value;
    }
    return total;
  };
  return std::ranges::max(turns, {}, total_answer);
}

class Measurement {
 public:
  Measurement(const Dataset& dataset, const std::vector<Candidate>& candidates,
              const Method& method, const OnStep& on_step)
      : dataset_(dataset),
        method_(method),
        on_step_(on_step),
        agreement_(dataset),
        running_(candidates.size()) {
    result_.dataset = &dataset;
    result_.timed_cases = dataset.grids.size();
    result_.turns = turns_of(dataset, method.repetitions);
    for (const Candidate& candidate : candidates) timings_.push_back({candidate, timings_.size()});
  }

  Comparison run() {
    const CaseRange trial =
        dataset_.is_generated() ? hardest_of(result_.turns, dataset_) : result_.turns.front();
    with_each(0, [&](Timing& timing) { start(timing, trial); });
    for (int repetition = 0; repetition < method_.repetitions; ++repetition) {
      on_step_(fmt::format("repetition {} of {}", repetition + 1, method_.repetitions),
               ratio(repetition + 2, method_.repetitions + 2));
      // Each repetition starts one candidate later, so that none always follows the same other.
      with_each(repetition, [&](Timing& timing) { take_turn(timing, result_.turns[repetition]); });
    }
    // The first plugin, or else the baseline, chooses the slowest cases.
    const auto plugin = std::ranges::find_if(timings_, &Candidate::is_plugin, &Timing::candidate);
    with_each((plugin != timings_.end() ? plugin : baseline()) - timings_.begin(),
              [&](Timing& timing) { finish(timing); });
    if (!timings_.empty()) rank();
    return std::move(result_);
  }

 private:
  /// Takes a step with each kernel from the `first` on, and leaves out those that cannot.
  void with_each(std::size_t first, const std::function<void(Timing&)>& step) {
    for (std::size_t k = 0; k < timings_.size(); ++k) {
      Timing& timing = timings_[(first + k) % timings_.size()];
      try {
        step(timing);
      } catch (const CannotTime& reason) {
        result_.left_out.push_back({timing.candidate.name, reason.what()});
        running_[timing.place].reset();
      }
    }
    std::erase_if(timings_, [&](const Timing& timing) { return !running_[timing.place]; });
  }

  std::vector<Timing>::iterator baseline() {
    const auto name = [](const Timing& one) { return one.candidate.kernel_name; };
    const auto named = std::ranges::find(timings_, method_.baseline, name);
    return named == timings_.end() ? timings_.begin() : named;
  }

  /// A kernel that is quick on all the cases goes through them all in each turn, as it would on
  /// files. A slower one has time only for the turn's own.
  void start(Timing& timing, CaseRange trial) {
    on_step_("checking " + timing.candidate.name, 0);
    timing.candidate.require_fit(dataset_);
    running_[timing.place] = timing.candidate.start(dataset_, agreement_);
    Timed& kernel = *running_[timing.place];
    const double share = ratio(trial.count, dataset_.grids.size());
    double whole_pass = kernel.warm_up(method_.budget_seconds, trial) / share;
    timing.plan.is_among_all = share < 1 && whole_pass < 2 * method_.least_seconds;
    if (timing.plan.is_among_all) whole_pass = kernel.warm_up(method_.budget_seconds / share);
    if (share == 1 || timing.plan.is_among_all)
      timing.plan.passes =
          static_cast<std::size_t>(std::ceil(method_.least_seconds / (whole_pass + 1e-7)));
    timing.work = kernel.work;
    timing.counted_cases = kernel.counted_cases;
    timing.unit = kernel.unit;
  }

  void take_turn(Timing& timing, CaseRange cases) {
    constexpr int kProbes = 200;
    if (dataset_.is_generated())
      std::generate_n(std::back_inserter(probe_seconds_), kProbes, method_.probe);
    timing.plan.cases = cases;
    const Turn turn = running_[timing.place]->time(timing.plan);
    timing.seconds.push_back(ratio(turn.seconds, timing.plan.passes * cases.count));
    timing.wall_seconds.push_back(ratio(turn.wall_seconds, timing.plan.passes * cases.count));
  }

  void finish(const Timing& timing) {
    on_step_("finishing " + timing.candidate.name, 1);
    Timed& kernel = *running_[timing.place];
    if (method_.slowest > 0) time_alone(kernel, timing.candidate.name, result_, method_.slowest);
    kernel.finish();
  }

  void sum_up(Timing& timing) const {
    timing.case_seconds = median(timing.seconds);
    if (!dataset_.is_generated()) return;
    const std::size_t groups = std::min(result_.turns.size(), result_.timed_cases);
    for (std::size_t group = 0; group < groups; ++group) {
      std::vector<double> own;
      for (std::size_t k = group; k < timing.seconds.size(); k += groups)
        own.push_back(timing.seconds[k]);
      timing.group_seconds.push_back(median(own) * static_cast<double>(result_.turns[group].count));
    }
    timing.case_seconds = ratio(
        std::reduce(timing.group_seconds.begin(), timing.group_seconds.end()), result_.timed_cases);
  }

  [[nodiscard]] Ratio speedup_of(const Timing& timing, const Timing& over) const {
    if (!dataset_.is_generated()) return speedup(over.seconds, timing.seconds);
    const double drift = &timing == &over ? 0 : drift_at(result_.core_slowdown);
    return speedup_on_family(over.group_seconds, timing.group_seconds, drift);
  }

  void rank() {
    warn_if_busy(result_);
    if (dataset_.is_generated()) result_.core_slowdown = slowdown_of(probe_seconds_);
    for (Timing& timing : timings_) sum_up(timing);
    result_.baseline = baseline()->candidate.name;
    for (Timing& timing : timings_) timing.speedup = speedup_of(timing, *baseline());
    std::ranges::sort(timings_, {}, &Timing::case_seconds);
    for (std::size_t k = 1; k < timings_.size(); ++k) {
      const Ratio over_previous = speedup_of(timings_[k], timings_[k - 1]);
      timings_[k].ties_with_previous = over_previous.can_tell() && over_previous.is_tie();
      timings_[k].ties_with_best = speedup_of(timings_[k], timings_[0]).is_tie();
      timings_[0].ties_with_best |= timings_[k].ties_with_best;
    }
  }

  const Dataset& dataset_;
  const Method& method_;
  const OnStep& on_step_;
  Agreement agreement_;
  Comparison result_;
  std::vector<Timing>& timings_ = result_.ranking;
  std::vector<std::unique_ptr<Timed>> running_;  ///< by the place of the candidate
  std::vector<double> probe_seconds_;
};

}  // namespace

void keep_slowest(std::vector<SlowCase>& cases, std::size_t count) {
  const auto seconds = [](const SlowCase& one) { return one.by_kernel.front().seconds; };
  std::ranges::sort(cases, std::greater(), seconds);
  cases.resize(std::min(count, cases.size()));
}

Comparison measure(const Dataset& dataset, const std::vector<Candidate>& candidates,
                   const Method& method, const OnStep& on_step) {
  return Measurement(dataset, candidates, method, on_step).run();
}

}  // namespace gridbfs::batch::compare
