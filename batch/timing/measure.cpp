#include "batch/timing/measure.hpp"

#include <deque>
#include <random>

#include "batch/timing/kernel_process.hpp"
#include "batch/timing/schedule.hpp"

namespace gridbfs::batch::compare {
namespace {

/// There are fewer than the usual repetitions only if the time is up.
constexpr std::size_t kUsualRepetitions = 12;
constexpr std::size_t kMinRepetitions = 5;
constexpr std::size_t kMaxRepetitions = 200;
/// More time for one kernel in one repetition would only delay the result.
constexpr double kMaxKernelSeconds = 0.06;
/// In a shorter time slice, the cost of reading the clock would show.
constexpr double kMinSliceSeconds = 50e-6;
/// A case that takes this long needs no warm-up, since a cold start is a small part of it.
constexpr double kNoWarmUpSeconds = 0.06;
/// Starting or waking a thread takes longer than this, and reading two clocks less.
constexpr double kMinBackgroundSeconds = 10e-6;
/// A trial run on a family has about this many values: 300 boards of N=20, or one floor.
constexpr std::size_t kTrialValues = 120'000;

double total_cpu_seconds() {
  return cpu_seconds(CLOCK_PROCESS_CPUTIME_ID) + cpu_seconds_of_reaped();
}

LeftOut left_out_for(const Candidate& candidate, const CannotTime& reason) {
  return {candidate.name, reason.what(), dynamic_cast<const TooSlow*>(&reason) != nullptr};
}

/// One kernel's process during one repetition. It adds up the kernel's time slices.
class TimedProcess {
 public:
  TimedProcess(const Timing& timing, const Workload& workload, double budget,
               std::uint64_t layout_seed, std::size_t warm_up_cases)
      : timing_(timing),
        grids_(workload.dataset.grids.grids()),
        process_(timing.candidate, workload, budget, layout_seed) {
    if (timing.case_seconds < kNoWarmUpSeconds) call({{0, warm_up_cases}, 0, Task::warm_up});
    background_before_ = background_seconds();
  }

  void run_slice(CaseRange cases, double min_seconds) {
    // The other kernels have evicted this one's data from the caches, which would distort a slice
    // of one or two large cases.
    if (timing_.case_seconds < 2 * kSliceSeconds &&
        grids_[cases.first].values.size() >= kSpan.values / 2) {
      call({{0, 1}, 0, Task::warm_up});
      ++solved_;
    }
    const Sample slice = call({cases, min_seconds, Task::time_slice});
    solved_ += slice.cases;
    // A slice that was repeated counts as one pass, so that each case has the same weight.
    const double passes = ratio(slice.cases, cases.count);
    sample_ += {slice.seconds / passes, slice.cases / passes, slice.wall_seconds / passes};
  }

  /// Returns the total, with the time of any threads and processes that a plugin has started.
  Sample finish() {
    const double seconds = std::max(background_seconds() - background_before_, 0.0);
    sample_.seconds += seconds * sample_.cases / solved_;
    return sample_;
  }

  /// After a failure the process gets no more requests, and its sample is meaningless.
  [[nodiscard]] const std::optional<LeftOut>& failure() const { return failure_; }

 private:
  double background_seconds() {
    return timing_.candidate.is_plugin() ? call({.task = Task::background_time}).seconds : 0;
  }

  Sample call(const Request& request) {
    try {
      if (!failure_) return process_.call(request).sample;
    } catch (const CannotTime& reason) {
      failure_ = left_out_for(timing_.candidate, reason);
    }
    return {.cases = 1};
  }

  const Timing& timing_;
  std::span<const core::Grid> grids_;
  KernelProcess process_;
  Sample sample_;
  std::optional<LeftOut> failure_;
  double background_before_ = 0;
  double solved_ = 0;  ///< cases since `background_before_` was read, timed or not
};

class Measurement {
 public:
  Measurement(Dataset& dataset, const std::vector<Candidate>& candidates, const Method& method,
              const OnProgress& on_progress)
      : dataset_(dataset), method_(method), on_progress_(on_progress) {
    for (const Candidate& candidate : candidates) timings_.push_back({candidate, timings_.size()});
  }

  Comparison run() {
    run_trials();
    const double start = total_cpu_seconds();
    std::size_t done = 0;
    for (double spent = 0; !timings_.empty() && !is_enough(done, spent); ++done) {
      const double progress =
          method_.repetitions > 0 ? ratio(done, method_.repetitions) : spent / method_.seconds;
      on_progress_(fmt::format("repetition {}", done + 1), std::min(progress, 1.0));
      run_repetition(done);
      drop_left_out();
      spent = total_cpu_seconds() - start;
    }
    result_.timed_cases =
        dataset_.is_generated() ? cases_before(std::min(done, groups_)) : dataset_.grids.size();
    if (timings_.empty()) return std::move(result_);
    rank();
    warn_if_busy();
    return std::move(result_);
  }

 private:
  /// Checks each kernel, and estimates its speed. Kernels that cannot run are left out.
  void run_trials() {
    const CpuTimer timer;
    const CaseRange trial = dataset_.is_generated() ? generate_trial() : CaseRange();
    if (!dataset_.is_generated()) workload_ = std::make_unique<Workload>(dataset_);
    const double setup_seconds_per_case = timer.sample(dataset_.grids.size()).case_seconds();
    for (Timing& timing : timings_) {
      const Candidate& candidate = timing.candidate;
      on_progress_("checking " + candidate.name, 0);
      try {
        const Reply reply = run_trial(candidate, *workload_, trial, method_.budget_seconds);
        timing.case_seconds = reply.sample.case_seconds();
        timing.counted_cases = reply.sample.cases;
        timing.works_in_background =
            candidate.is_plugin() &&
            reply.background_seconds > std::max(kMinBackgroundSeconds, reply.sample.seconds / 50);
        if (!candidate.is_plugin()) timing.work = reply.work;
      } catch (const CannotTime& reason) {
        result_.left_out.push_back(left_out_for(candidate, reason));
      }
    }
    drop_left_out();
    if (!timings_.empty()) plan(setup_seconds_per_case);
  }

  /// Returns the cases for the trial runs. On a large board one game may end at once, and the next
  /// take hours. So there it generates a few sets, and picks the set with the largest answers.
  CaseRange generate_trial() {
    const std::size_t all = method_.count > 0 ? method_.count : SIZE_MAX;
    const std::size_t cases = std::clamp<std::size_t>(kTrialValues / dataset_.values_per_case(), 1,
                                                      std::min(all, kSpan.cases));
    const std::size_t sets =
        dataset_.exceeds_contest_size() ? std::min(kMinRepetitions, all / cases) : 1;
    generate_range({0, sets * cases}, dataset_);
    workload_ = std::make_unique<Workload>(dataset_);
    const std::vector<Workload::Answer>& expected = workload_->expected;
    std::vector<std::int64_t> totals(sets);
    for (std::size_t k = 0; k < expected.size(); ++k) totals[k / cases] += expected[k].value;
    return {(std::ranges::max_element(totals) - totals.begin()) * cases, cases};
  }

  /// Sizes a repetition so that the usual number of them take half the time, in equal parts for the
  /// kernels.
  void plan(double setup_seconds_per_case) {
    std::vector<Speed> speeds;
    speeds.reserve(timings_.size());
    for (const Timing& timing : timings_)
      speeds.push_back({timing.case_seconds, timing.candidate.prefers_many_cases});
    const double kernel_seconds =
        std::min(ratio(method_.seconds, 2 * kUsualRepetitions * speeds.size()), kMaxKernelSeconds);
    // Any of the user's cases may be the slow one, so there must be enough repetitions for every
    // kernel to solve them all.
    std::size_t needed = 0;
    if (dataset_.is_generated()) {
      const double fastest = std::ranges::min(speeds, {}, &Speed::case_seconds).case_seconds;
      choose_groups(kernel_seconds / (fastest + setup_seconds_per_case));
      slicings_ = choose_slicings(speeds, cases_before(1), kernel_seconds, SIZE_MAX);
      if (method_.count > 0) needed = groups_;
    } else {
      slicings_ =
          choose_slicings(speeds, dataset_.grids.size(), kernel_seconds, usual_repetitions());
      needed = std::ranges::max(slicings_, {}, &Slicing::stride).stride;
      // The CPU learns so little data anyway, and a full slice is timed better than a short one.
      if (dataset_.is_small()) min_slice_seconds_ = kSliceSeconds;
    }
    min_repetitions_ = std::max(kMinRepetitions, needed);
  }

  /// Divides a family's cases into groups, of whole spans if possible. A repetition uses one group.
  void choose_groups(double affordable_cases) {
    const std::size_t span = dataset_.cases_per_span();
    if (const std::size_t count = method_.count; count > 0) {
      groups_ = std::min({std::max<std::size_t>(count / span, 3), usual_repetitions(), count});
      return;
    }
    const auto fitting_cases = static_cast<double>(dataset_.cases_that_fit(method_.memory_mb));
    const double spans = ratio(std::min(affordable_cases, fitting_cases), span);
    group_cases_ = span * std::max<std::size_t>(static_cast<std::size_t>(spans), 1);
  }

  /// Returns the number of cases in the groups before this one.
  [[nodiscard]] std::size_t cases_before(std::size_t group) const {
    return method_.count > 0 ? method_.count * group / groups_ : group_cases_ * group;
  }

  /// Starts a fresh process for each kernel, and runs their time slices interleaved.
  void run_repetition(std::size_t repetition) {
    const std::size_t group = repetition % groups_;
    if (dataset_.is_generated()) {
      const std::size_t first = cases_before(group);
      generate_range({first, cases_before(group + 1) - first}, dataset_);
      workload_ = std::make_unique<Workload>(dataset_);
    }
    // When a group is used again, a slow kernel gets other slices of it than the last time.
    const std::size_t rotation = group + repetition / groups_;
    const Spans spans = dataset_.spans();
    const CpuPin one_cpu;  // CPUs differ in how busy their SMT siblings are.
    std::vector<std::vector<CaseRange>> slices;
    std::deque<TimedProcess> processes;
    for (std::size_t k = 0; k < timings_.size(); ++k) {
      slices.push_back(slices_of(spans, slicings_[k], rotation));
      processes.emplace_back(timings_[k], *workload_, method_.budget_seconds, random_.next(),
                             slices[k].front().count);
    }
    for (const TimeSlice& slice : interleave(slices, random_))
      processes[slice.kernel].run_slice(slice.cases, min_slice_seconds_);
    for (std::size_t k = 0; k < timings_.size(); ++k) {
      timings_[k].samples.push_back(processes[k].finish());
      if (const auto& failure = processes[k].failure()) result_.left_out.push_back(*failure);
    }
  }

  [[nodiscard]] bool is_enough(std::size_t done, double spent) const {
    if (method_.repetitions > 0) return std::cmp_equal(done, method_.repetitions);
    if (done < min_repetitions_) return false;
    if (spent >= method_.seconds || done == kMaxRepetitions) return true;
    return done >= kUsualRepetitions && has_converged();
  }

  /// Returns true if each speed-up is precise, and each kernel's rank is decided.
  [[nodiscard]] bool has_converged() const {
    for (const Timing& timing : timings_) {
      const Ratio over_baseline = speedup_of(timing, baseline());
      if (!is_precise(over_baseline)) return false;
      if (method_.slower_percent >= 0 && straddles(over_baseline, method_.slower_percent))
        return false;
      for (const Timing& other : timings_) {
        if (other.position < timing.position &&
            speedup_of(timing, other).standing() == Standing::inconclusive)
          return false;
      }
    }
    return true;
  }

  void rank() {
    for (Timing& timing : timings_) {
      timing.case_seconds = sum_of(timing.samples).case_seconds();
      timing.speedup = speedup_of(timing, baseline());
      // A time is the ratio to a kernel that always takes one second.
      const std::vector<Sample> unit(timing.samples.size(), {.seconds = 1, .cases = 1});
      timing.mean_seconds = speedup(timing.samples, unit, groups_);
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

  void drop_left_out() {
    for (const LeftOut& kernel : result_.left_out) {
      const Timing* const timing = result_.find(kernel.name);
      if (timing == nullptr) continue;
      const std::ptrdiff_t index = timing - timings_.data();
      if (!slicings_.empty()) slicings_.erase(slicings_.begin() + index);
      timings_.erase(timings_.begin() + index);
    }
  }

  [[nodiscard]] const Timing& baseline() const {
    const Timing* const named = result_.find(method_.baseline, &Candidate::kernel_name);
    return named != nullptr ? *named : timings_.front();
  }
  [[nodiscard]] Ratio speedup_of(const Timing& timing, const Timing& over) const {
    return speedup(over.samples, timing.samples, groups_);
  }
  [[nodiscard]] std::size_t usual_repetitions() const {
    return method_.repetitions > 0 ? method_.repetitions : kUsualRepetitions;
  }

  Dataset& dataset_;
  const Method& method_;
  const OnProgress& on_progress_;
  core::Random random_{std::random_device()(), 0};
  std::unique_ptr<Workload> workload_;
  Comparison result_{&dataset_};
  std::vector<Timing>& timings_ = result_.ranking;
  std::vector<Slicing> slicings_;  ///< one for each of the timings
  std::size_t groups_ = SIZE_MAX;  ///< After this many repetitions, a family's cases are reused.
  std::size_t group_cases_ = 0;
  std::size_t min_repetitions_ = 0;
  double min_slice_seconds_ = kMinSliceSeconds;
};

}  // namespace

Comparison measure(Dataset& dataset, const std::vector<Candidate>& candidates, const Method& method,
                   const OnProgress& on_progress) {
  return Measurement(dataset, candidates, method, on_progress).run();
}

}  // namespace gridbfs::batch::compare
