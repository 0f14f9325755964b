#include "batch/timing/measure.hpp"

#include <random>

#include "batch/timing/repetition.hpp"

namespace gridbfs::batch::compare {
namespace {

/// There are at least this many repetitions, and fewer only if the time is up.
constexpr std::size_t kUsualRepetitions = 12;
constexpr std::size_t kFewestRepetitions = 5;
constexpr std::size_t kMostRepetitions = 200;
/// Beyond this, a kernel's part of a repetition would only delay the result.
constexpr double kLongestPartSeconds = 0.06;
/// Reading the clock would be a part of any shorter turn.
constexpr double kShortestTurnSeconds = 50e-6;
/// A trial on a family has about this many values: 300 boards of N=20, or one floor.
constexpr std::size_t kValuesOfATrial = 120'000;

double cpu_seconds_of_all() {
  return cpu_seconds(CLOCK_PROCESS_CPUTIME_ID) + cpu_seconds_of_reaped();
}

class Measurement {
 public:
  Measurement(Dataset& dataset, const std::vector<Candidate>& candidates, const Method& method,
              const OnStep& on_step)
      : dataset_(dataset), method_(method), on_step_(on_step), random_(std::random_device()(), 0) {
    result_.dataset = &dataset;
    for (const Candidate& candidate : candidates) timings_.push_back({candidate, timings_.size()});
  }

  Comparison run() {
    try_all_out();
    const double start = cpu_seconds_of_all();
    std::size_t done = 0;
    for (double spent = 0; !timings_.empty() && !is_enough(done, spent); ++done) {
      const double share =
          method_.repetitions > 0 ? ratio(done, method_.repetitions) : spent / method_.seconds;
      on_step_(fmt::format("repetition {}", done + 1), std::min(share, 1.0));
      repeat(done);
      spent = cpu_seconds_of_all() - start;
    }
    result_.timed_cases =
        dataset_.is_generated() ? cases_before(std::min(done, shares_)) : dataset_.grids.size();
    if (timings_.empty()) return std::move(result_);
    rank();
    warn_if_busy();
    return std::move(result_);
  }

 private:
  /// Judges each kernel, and learns how fast it is. Those that cannot run are left out.
  void try_all_out() {
    const WorkClock clock;
    const CaseRange trial = dataset_.is_generated() ? generate_trial() : CaseRange();
    if (!dataset_.is_generated()) load();
    const double seconds_to_make_one = clock.sample(dataset_.grids.size()).case_seconds();
    std::vector<Speed> speeds;
    for (Timing& timing : timings_) {
      const Candidate& candidate = timing.candidate;
      on_step_("checking " + candidate.name, 0);
      try {
        const Reply reply = try_out(candidate, *workload_, trial, method_.budget_seconds);
        speeds.push_back({reply.sample.case_seconds(), candidate.fills_lanes});
        timing.case_seconds = reply.sample.case_seconds();
        if (candidate.is_plugin()) continue;
        timing.work = reply.work;
        timing.counted_cases = static_cast<std::size_t>(reply.sample.cases);
        timing.unit = candidate.rung->unit;
      } catch (const CannotTime& reason) {
        leave_out(timing, reason);
      }
    }
    drop_left_out();
    if (!timings_.empty()) plan(speeds, seconds_to_make_one);
  }

  /// On a large board one game may end at once, and the next take hours. So there the trial is the
  /// one of a few whose answers are the largest.
  CaseRange generate_trial() {
    const std::size_t all = method_.count > 0 ? method_.count : SIZE_MAX;
    const std::size_t cases = std::clamp<std::size_t>(kValuesOfATrial / values_of_a_case(), 1,
                                                      std::min(all, kSpan.cases));
    const std::size_t trials =
        dataset_.is_past_the_contest() ? std::min(kFewestRepetitions, all / cases) : 1;
    generate_range({0, trials * cases}, dataset_);
    const std::vector<Workload::Answer>& right = load().right;
    std::vector<std::int64_t> totals(trials);
    for (std::size_t k = 0; k < right.size(); ++k) totals[k / cases] += right[k].value;
    return {(std::ranges::max_element(totals) - totals.begin()) * cases, cases};
  }

  /// The usual repetitions should take half the time, and each kernel an equal part of that.
  void plan(std::span<const Speed> speeds, double seconds_to_make_one) {
    const double part_seconds = std::min(
        ratio(method_.seconds, 2 * kUsualRepetitions * speeds.size()), kLongestPartSeconds);
    std::size_t cases = dataset_.grids.size();
    if (dataset_.is_generated()) {
      const double fastest = std::ranges::min(speeds, {}, &Speed::case_seconds).case_seconds;
      choose_shares(part_seconds / (fastest + seconds_to_make_one));
      cases = cases_before(1);
    }
    // Any of the user's cases may be the slow one, so every kernel takes them all in the end.
    const bool takes_all = !dataset_.is_generated() || method_.count > 0;
    const std::size_t longest_stride = dataset_.is_generated() ? SIZE_MAX : usual_repetitions();
    paces_ = choose_paces(speeds, cases, part_seconds, longest_stride);
    fewest_ = std::min(kFewestRepetitions, usual_repetitions());
    if (takes_all)
      fewest_ = std::max(fewest_, dataset_.is_generated()
                                      ? shares_
                                      : std::ranges::max(paces_, {}, &Pace::stride).stride);
    // On so little data nothing is fresh anyway, and a whole turn is timed better than a short one.
    if (!dataset_.is_generated() && dataset_.is_small()) shortest_turn_ = kTurnSeconds;
  }

  /// Each repetition on a family has a share of its own, of whole spans if it can.
  void choose_shares(double affordable_cases) {
    const std::size_t span = cases_in_a_span(*dataset_.puzzle, dataset_.generated_n());
    if (const std::size_t count = method_.count; count > 0) {
      shares_ = std::min({std::max<std::size_t>(count / span, 3), usual_repetitions(), count});
      return;
    }
    const double fitting_cases =
        ratio(std::size_t{1 << 20} * method_.memory_mb, values_of_a_case() + sizeof(core::Grid));
    const double spans = ratio(std::min(affordable_cases, fitting_cases), span);
    share_cases_ = span * std::max<std::size_t>(static_cast<std::size_t>(spans), 1);
  }

  /// Returns how many cases of a family the shares before this one have.
  [[nodiscard]] std::size_t cases_before(std::size_t share) const {
    return method_.count > 0 ? method_.count * share / shares_ : share_cases_ * share;
  }

  void repeat(std::size_t repetition) {
    const std::size_t share = repetition % shares_;
    if (dataset_.is_generated()) {
      generate_range({cases_before(share), cases_before(share + 1) - cases_before(share)},
                     dataset_);
      load();
    }
    // A share that comes round again gets other slices than the last time.
    const std::size_t rotation = share + repetition / shares_;
    const Spans spans = dataset_.spans();
    std::vector<Entrant> entrants;
    entrants.reserve(timings_.size());
    for (std::size_t k = 0; k < timings_.size(); ++k)
      entrants.push_back(
          {timings_[k].candidate, timings_[k].case_seconds, slices_of(spans, paces_[k], rotation)});
    run_repetition(entrants, *workload_, method_.budget_seconds, shortest_turn_, random_);
    for (std::size_t k = 0; k < timings_.size(); ++k) {
      try {
        if (entrants[k].failure) std::rethrow_exception(entrants[k].failure);
        timings_[k].samples.push_back(entrants[k].sample);
      } catch (const CannotTime& reason) {
        leave_out(timings_[k], reason);
      }
    }
    drop_left_out();
  }

  bool is_enough(std::size_t done, double spent) {
    if (method_.repetitions > 0) return std::cmp_equal(done, method_.repetitions);
    if (done < fewest_) return false;
    if (spent >= method_.seconds || done == kMostRepetitions) return true;
    return done >= kUsualRepetitions && has_settled();
  }

  /// Returns true if each speed-up is precise, and each kernel's place in the ranking is decided.
  [[nodiscard]] bool has_settled() const {
    for (const Timing& timing : timings_) {
      const Ratio over_baseline = speedup_of(timing, baseline());
      const Ratio low_end{.high = over_baseline.low, .confidence = 1};
      const double percent = method_.slower_percent;
      const bool is_astride =
          percent >= 0 && is_slower(low_end, percent) != is_slower(over_baseline, percent);
      if (!is_precise(over_baseline) || is_astride) return false;
      for (const Timing& other : timings_) {
        if (other.place < timing.place &&
            speedup_of(timing, other).standing() == Standing::cannot_tell)
          return false;
      }
    }
    return true;
  }

  void rank() {
    for (Timing& timing : timings_) {
      timing.case_seconds = sum_of(timing.samples).case_seconds();
      timing.speedup = speedup_of(timing, baseline());
    }
    result_.baseline = baseline().candidate.name;
    std::ranges::sort(timings_, {}, &Timing::case_seconds);
    for (std::size_t k = 1; k < timings_.size(); ++k) {
      const Ratio over_previous = speedup_of(timings_[k], timings_[k - 1]);
      timings_[k].ties_with_previous = over_previous.has_interval() && over_previous.is_tie();
      timings_[k].ties_with_best = speedup_of(timings_[k], timings_[0]).is_tie();
      timings_[0].ties_with_best |= timings_[k].ties_with_best;
    }
  }

  void warn_if_busy() {
    Sample all;
    for (const Timing& timing : timings_) all += sum_of(timing.samples);
    if (all.wall_seconds > 1.1 * all.seconds)
      result_.warnings.emplace_back(
          "the machine was busy: the clock ran over a tenth longer than the CPU time. The figures "
          "are CPU time, but other programs can still slow a kernel through the caches");
  }

  void leave_out(const Timing& timing, const CannotTime& reason) {
    result_.left_out.push_back(
        {timing.candidate.name, reason.what(), dynamic_cast<const TooSlow*>(&reason) != nullptr});
  }

  void drop_left_out() {
    for (const LeftOut& kernel : result_.left_out) {
      const auto name = [](const Timing& timing) { return timing.candidate.name; };
      const auto timing = std::ranges::find(timings_, kernel.name, name);
      if (timing == timings_.end()) continue;
      if (!paces_.empty()) paces_.erase(paces_.begin() + (timing - timings_.begin()));
      timings_.erase(timing);
    }
  }

  [[nodiscard]] const Timing& baseline() const {
    const auto name = [](const Timing& one) { return one.candidate.kernel_name; };
    const auto named = std::ranges::find(timings_, method_.baseline, name);
    return named == timings_.end() ? timings_.front() : *named;
  }
  [[nodiscard]] Ratio speedup_of(const Timing& timing, const Timing& over) const {
    return speedup(over.samples, timing.samples, shares_);
  }
  [[nodiscard]] std::size_t usual_repetitions() const {
    return method_.repetitions > 0 ? method_.repetitions : kUsualRepetitions;
  }
  [[nodiscard]] std::size_t values_of_a_case() const {
    return dataset_.puzzle->syntax.value_count(dataset_.generated_n());
  }
  const Workload& load() {
    workload_ = std::make_unique<Workload>(dataset_);
    return *workload_;
  }

  Dataset& dataset_;
  const Method& method_;
  const OnStep& on_step_;
  core::Random random_;
  std::unique_ptr<Workload> workload_;
  Comparison result_;
  std::vector<Timing>& timings_ = result_.ranking;
  std::vector<Pace> paces_;        ///< one for each of the timings
  std::size_t shares_ = SIZE_MAX;  ///< of a family's cases, after which they come round again
  std::size_t share_cases_ = 0;
  std::size_t fewest_ = 0;  ///< repetitions
  double shortest_turn_ = kShortestTurnSeconds;
};

}  // namespace

Comparison measure(Dataset& dataset, const std::vector<Candidate>& candidates, const Method& method,
                   const OnStep& on_step) {
  return Measurement(dataset, candidates, method, on_step).run();
}

}  // namespace gridbfs::batch::compare
