#include "batch/compare/measure.hpp"

#include <algorithm>
#include <cmath>
#include <deque>
#include <limits>

#include <fmt/format.h>

#include "batch/run/stopwatch.hpp"

namespace gridbfs::compare {
namespace {

using batch::Stopwatch;

/// A counted span may take this many times what is left of the budget, and then this much more.
constexpr double kCountingCost = 1.5;
constexpr double kColdSeconds = 0.5;

/// An answer in constant space: the paths of a dataset can be larger than the dataset.
struct Digest {
  explicit Digest(core::AnswerView answer) : value(answer.value) {
    for (const std::uint32_t label : answer.path) path = (path ^ label) * 0x100000001B3 + 1;
  }
  bool operator==(const Digest&) const = default;

  std::int64_t value;
  std::uint64_t path = 0;
};

class Contest {
 public:
  Contest(const Method& method, Comparison& result)
      : dataset_(*result.dataset), method_(method), result_(result), spans_(dataset_.spans()) {}

  /// Checks and warms up the entrant, or leaves it out.
  void admit(const Entrant& entrant, std::size_t place) {
    if (std::string reason = misfit(entrant, dataset_); !reason.empty())
      return result_.left_out.push_back({entrant.name, std::move(reason)});
    Runner& runner = runners_.emplace_back(Timing{entrant, place});
    attempt(runner, [&] {
      const std::optional<double> seconds =
          entrant.plugin == nullptr
              ? warm_up(runner)
              : runner.guest.emplace(*entrant.plugin, dataset_, method_.timeout_seconds)
                    .judge(method_.budget_seconds);
      if (!seconds) {
        return leave_out(runner,
                         fmt::format("one pass over the data takes more than {:g} s (--budget)",
                                     method_.budget_seconds));
      }
      runner.timing.passes =
          static_cast<std::size_t>(std::ceil(method_.least_seconds / (*seconds + 1e-7)));
    });
  }

  /// Each repetition starts one entrant later, so that none always follows the same other.
  void repeat(std::size_t repetition) {
    for (std::size_t place = 0; place < runners_.size(); ++place) {
      Runner& runner = runners_[(repetition + place) % runners_.size()];
      attempt(runner, [&] {
        Timing& timing = runner.timing;
        const Turn turn = runner.guest
                              ? runner.guest->time(timing.passes)
                              : time_passes(*runner.solver, spans_, answers_, timing.passes);
        const auto cases = static_cast<double>(timing.passes * dataset_.grids.size());
        timing.seconds.push_back(turn.seconds / cases);
        timing.cpu_seconds.push_back(turn.cpu_seconds / cases);
      });
    }
  }

  /// Plugins are judged once more: what one keeps between calls may go wrong only after many.
  std::vector<Timing> finish() {
    std::vector<Timing> timings;
    for (Runner& runner : runners_) {
      attempt(runner, [&] {
        if (runner.guest) runner.guest->judge(std::numeric_limits<double>::infinity());
        timings.push_back(std::move(runner.timing));
      });
    }
    return timings;
  }

 private:
  struct Runner {
    explicit Runner(Timing empty) : timing(std::move(empty)) {}

    Timing timing;
    std::unique_ptr<core::Solver> solver;
    std::optional<Guest> guest;  ///< in place of the solver
    bool is_out = false;
  };

  void attempt(Runner& runner, const auto& step) {
    try {
      if (!runner.is_out) step();
    } catch (const PluginFault& fault) {
      result_.faults.push_back(fault);
      leave_out(runner, fault.what());
    }
  }

  void leave_out(Runner& runner, std::string reason) {
    result_.left_out.push_back({runner.timing.entrant.name, std::move(reason)});
    runner.is_out = true;
  }

  /// Counts a pass, and returns the seconds of a real one unless they are over the budget. Only
  /// counted code can be stopped inside a case, so it goes first, with a deadline that allows for
  /// its being slower.
  std::optional<double> warm_up(Runner& runner) {
    const Entrant& entrant = runner.timing.entrant;
    runner.solver = std::make_unique<core::Solver>(*entrant.kernel, entrant.isa);
    core::Work& work = runner.timing.work.emplace();
    double seconds = 0;
    std::size_t first = 0;
    for (const auto span : spans_) {
      const double allowed = kCountingCost * (method_.budget_seconds - seconds) + kColdSeconds;
      work.deadline =
          std::chrono::steady_clock::now() + std::chrono::microseconds(std::llround(1e6 * allowed));
      try {
        checked(runner, span, first, &work);
      } catch (const core::OutOfTime&) {
        return std::nullopt;
      }
      seconds += checked(runner, span, first, nullptr);
      if (seconds > method_.budget_seconds) return std::nullopt;
      first += span.size();
    }
    if (work.allocations > 0 && work.allocations < 64) {
      work = {};  // those may have been the scratch memory's, which is warm now
      for (const auto span : spans_) runner.solver->solve(span, answers_, &work);
    }
    runner.timing.unit = entrant.kernel->unit;
    if (work.handed_over > 0)
      runner.timing.unit = work.handed_over == work.visited ? "cells" : "visits";
    return seconds;
  }

  /// Returns the seconds spent solving the span, whose first case has the index `first`.
  double checked(Runner& runner, std::span<const core::Grid> span, std::size_t first,
                 core::Work* work) {
    const Stopwatch watch;
    runner.solver->solve(span, answers_, work);
    const double seconds = watch.seconds();
    for (std::size_t k = 0; k < span.size(); ++k)
      agree(first + k, runner.timing.entrant, Digest(answers_[k]));
    return seconds;
  }

  void agree(std::size_t index, const Entrant& entrant, Digest answer) {
    if (index == first_answers_.size()) first_answers_.emplace_back(answer, &entrant);
    const auto& [first, by] = first_answers_[index];
    if (answer == first) return;
    const Origin& origin = dataset_.origins[index];
    throw Disagreement(fmt::format("{}: case {}: the kernels disagree: {} gives {}, {} gives {}{}",
                                   origin.path, origin.case_number, by->name, first.value,
                                   entrant.name, answer.value,
                                   answer.value == first.value ? " by another path" : ""));
  }

  const Dataset& dataset_;
  const Method& method_;
  Comparison& result_;
  Spans spans_;
  std::vector<std::pair<Digest, const Entrant*>> first_answers_;
  std::deque<Runner> runners_;
  core::Answers answers_;
};

}  // namespace

std::string misfit(const Entrant& entrant, const Dataset& dataset) {
  const int max_n =
      entrant.plugin != nullptr ? entrant.plugin->max_n(*dataset.puzzle) : entrant.kernel->max_n;
  if (max_n == 0) return fmt::format("it has no function gridbfs_{}", dataset.puzzle->name);
  if (max_n >= dataset.largest_n()) return {};
  return fmt::format("it takes N up to {}, and the data has N={}", max_n, dataset.largest_n());
}

Comparison measure(const Dataset& dataset, const std::vector<Entrant>& entrants,
                   const Method& method, const std::function<void(const std::string&)>& on_step) {
  Comparison result{.dataset = &dataset};
  Contest contest(method, result);
  for (const Entrant& entrant : entrants) {
    on_step(fmt::format("checking {}", entrant.name));
    contest.admit(entrant, &entrant - entrants.data());
  }
  for (int repetition = 0; repetition < method.repetitions; ++repetition) {
    on_step(fmt::format("repetition {} of {}", repetition + 1, method.repetitions));
    contest.repeat(repetition);
  }
  std::vector<Timing>& timings = result.ranking = contest.finish();
  if (timings.empty()) return result;

  auto baseline = std::ranges::find(timings, method.baseline,
                                    [](const Timing& one) { return one.entrant.kernel_name(); });
  if (baseline == timings.end()) baseline = timings.begin();
  result.baseline = baseline->entrant.name;
  for (Timing& timing : timings) timing.speedup = speedup(baseline->seconds, timing.seconds);
  std::ranges::sort(timings, {}, [](const Timing& timing) { return median(timing.seconds); });
  for (std::size_t k = 1; k < timings.size() && timings[k].speedup.can_tell(); ++k) {
    timings[k].ties_with_previous = speedup(timings[k - 1].seconds, timings[k].seconds).is_tie();
    timings[k].ties_with_best = speedup(timings[0].seconds, timings[k].seconds).is_tie();
    timings[0].ties_with_best |= timings[k].ties_with_best;
  }
  return result;
}

}  // namespace gridbfs::compare
