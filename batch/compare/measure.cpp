#include "batch/compare/measure.hpp"

#include <algorithm>
#include <cmath>
#include <ctime>

#include <fmt/format.h>

#include "batch/run/stopwatch.hpp"

namespace gridbfs::compare {
namespace {

using batch::Stopwatch;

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
  Contest(const Dataset& dataset, const Method& method)
      : dataset_(dataset), method_(method), spans_(dataset.spans()) {}

  /// Counts, checks and warms up. Returns why the entrant is left out, or nothing.
  std::string admit(const Entrant& entrant) {
    const int largest = std::ranges::max(dataset_.grids.grids(), {}, &core::Grid::n).n;
    if (largest > entrant.kernel->max_n) {
      return fmt::format("it takes N up to {}, and the data has N={}", entrant.kernel->max_n,
                         largest);
    }
    core::Solver solver(*entrant.kernel, entrant.isa);
    Timing timing{.entrant = entrant};
    try {
      timing.work.deadline = std::chrono::steady_clock::now() +
                             std::chrono::microseconds(std::llround(1e6 * method_.budget_seconds));
      checked_pass(entrant, solver, &timing.work);
    } catch (const core::OutOfTime&) {
      return fmt::format("one pass over the data takes more than {:g} s (--budget)",
                         method_.budget_seconds);
    }
    // The code that counts is not the code that is timed, so the warm-up is checked too.
    const double seconds = checked_pass(entrant, solver, nullptr);
    if (timing.work.allocations > 0 && timing.work.allocations < 64) {
      timing.work = {};  // those may have been the scratch memory's, which is warm now
      checked_pass(entrant, solver, &timing.work);
    }
    timing.passes = static_cast<std::size_t>(std::ceil(method_.least_seconds / (seconds + 1e-7)));
    timings_.push_back(std::move(timing));
    solvers_.push_back(std::move(solver));
    return {};
  }

  /// Each repetition starts one entrant later, so that none always follows the same other.
  void repeat(std::size_t repetition) {
    for (std::size_t turn = 0; turn < timings_.size(); ++turn) {
      const std::size_t k = (repetition + turn) % timings_.size();
      Timing& timing = timings_[k];
      const std::clock_t cpu_start = std::clock();
      const Stopwatch watch;
      for (std::size_t pass = 0; pass < timing.passes; ++pass) {
        for (const auto span : spans_) solvers_[k].solve(span, answers_);
      }
      const auto cases = static_cast<double>(timing.passes * dataset_.grids.size());
      timing.seconds.push_back(watch.seconds() / cases);
      timing.cpu_seconds.push_back(static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC /
                                   cases);
    }
  }

  std::vector<Timing>& timings() { return timings_; }

 private:
  /// Returns the seconds spent solving.
  double checked_pass(const Entrant& entrant, core::Solver& solver, core::Work* work) {
    double seconds = 0;
    std::size_t index = 0;
    for (const auto span : spans_) {
      const Stopwatch watch;
      solver.solve(span, answers_, work);
      seconds += watch.seconds();
      for (std::size_t k = 0; k < span.size(); ++k) agree(index++, entrant, Digest(answers_[k]));
    }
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
  std::vector<std::span<const core::Grid>> spans_;
  std::vector<std::pair<Digest, const Entrant*>> first_answers_;
  std::vector<Timing> timings_;
  std::vector<core::Solver> solvers_;
  core::Answers answers_;
};

}  // namespace

Comparison measure(const Dataset& dataset, const std::vector<Entrant>& entrants,
                   const Method& method, const std::function<void(const std::string&)>& on_step) {
  Comparison result{.dataset = &dataset};
  Contest contest(dataset, method);
  for (const Entrant& entrant : entrants) {
    on_step(fmt::format("checking {}", entrant.name));
    std::string reason = contest.admit(entrant);
    if (!reason.empty()) result.left_out.push_back({entrant.name, std::move(reason)});
  }
  if (contest.timings().empty()) return result;
  for (int repetition = 0; repetition < method.repetitions; ++repetition) {
    on_step(fmt::format("repetition {} of {}", repetition + 1, method.repetitions));
    contest.repeat(repetition);
  }

  std::vector<Timing>& timings = result.ranking = std::move(contest.timings());
  auto baseline = std::ranges::find(timings, method.baseline,
                                    [](const Timing& one) { return one.entrant.kernel->name; });
  if (baseline == timings.end()) baseline = timings.begin();
  result.baseline = baseline->entrant.name;
  for (Timing& timing : timings) timing.speedup = speedup(baseline->seconds, timing.seconds);
  std::ranges::sort(timings, {}, [](const Timing& timing) { return median(timing.seconds); });
  for (std::size_t k = 1; k < timings.size(); ++k) {
    timings[k].ties_with_previous = speedup(timings[k - 1].seconds, timings[k].seconds).is_tie();
  }
  return result;
}

}  // namespace gridbfs::compare
