#include "batch/compare/timed.hpp"

#include <cmath>

#include "batch/system/machine.hpp"

namespace gridbfs::batch::compare {
namespace {

class TimedKernel final : public Timed {
 public:
  TimedKernel(std::string name, core::Solver solver, const Dataset& dataset, Agreement& agreement)
      : name_(std::move(name)),
        solver_(std::move(solver)),
        dataset_(dataset),
        agreement_(agreement) {}

  /// Only counted code can be stopped inside a case, so a counted pass goes before each real one,
  /// with a deadline that allows for its being slower and cold.
  double warm_up(double budget) override {
    constexpr double kCountingCost = 1.5;
    constexpr double kColdSeconds = 0.5;
    core::Work& counted = work.emplace();
    double seconds = 0;
    std::size_t first = 0;
    for (const auto span : dataset_.spans()) {
      const double allowed = kCountingCost * (budget - seconds) + kColdSeconds;
      counted.deadline =
          std::chrono::steady_clock::now() + std::chrono::microseconds(std::llround(1e6 * allowed));
      try {
        solve_and_check(span, first, &counted);
      } catch (const core::OutOfTime&) {
        throw over_budget(budget);
      }
      seconds += solve_and_check(span, first, nullptr);
      if (seconds > budget) throw over_budget(budget);
      first += span.size();
    }
    if (counted.allocations > 0 && counted.allocations < 64) {
      counted = {};  // those may have been the scratch memory's, which is warm now
      for (const auto span : dataset_.spans()) solver_.solve(span, answers_, &counted);
    }
    unit = solver_.kernel().unit;
    if (counted.handed_over > 0) unit = counted.handed_over == counted.visited ? "cells" : "visits";
    return seconds;
  }

  Turn time(std::size_t passes, std::size_t only) override {
    return time_passes(solver_, dataset_, answers_, passes, only);
  }

 private:
  /// Returns the seconds spent solving the span, whose first case has the index `first`.
  double solve_and_check(std::span<const core::Grid> span, std::size_t first, core::Work* counted) {
    const double start = cpu_seconds();
    solver_.solve(span, answers_, counted);
    const double seconds = cpu_seconds() - start;
    for (std::size_t k = 0; k < span.size(); ++k) agreement_.require(first + k, answers_[k], name_);
    return seconds;
  }

  std::string name_;
  core::Solver solver_;
  const Dataset& dataset_;
  Agreement& agreement_;
  core::Answers answers_;
};

}  // namespace

Turn time_passes(core::Solver& solver, const Dataset& dataset, core::Answers& answers,
                 std::size_t passes, std::size_t only) {
  const Spans spans =
      only == kAllCases ? dataset.spans() : Spans{dataset.grids.grids().subspan(only, 1)};
  const Stopwatch watch;
  const double start = cpu_seconds();
  for (std::size_t pass = 0; pass < passes; ++pass) {
    for (const auto span : spans) solver.solve(span, answers);
  }
  return {std::max(cpu_seconds() - start, 1e-9), watch.seconds()};
}

CannotTime over_budget(double seconds) {
  return CannotTime("one pass over the data takes more than {:g} s (--budget)", seconds);
}

void Agreement::require(std::size_t index, core::AnswerView answer, const std::string& kernel) {
  std::uint64_t path = 0;
  for (const std::uint32_t label : answer.path) path = (path ^ label) * 0x100000001B3 + 1;
  if (index == first_.size()) first_.push_back({answer.value, path, kernel});
  const Digest& first = first_[index];
  if (answer.value == first.value && path == first.path) return;
  throw Disagreement("{}: the kernels disagree: {} gives {}, {} gives {}{}",
                     dataset_.place_of(index), first.kernel, first.value, kernel, answer.value,
                     answer.value == first.value ? " by another path" : "");
}

void Candidate::require_fit(const Dataset& dataset) const {
  if (max_n < dataset.largest_n())
    throw CannotTime("it takes N up to {}, and the data has N={}", max_n, dataset.largest_n());
}

Candidate candidate_of(const core::Kernel& kernel, core::Isa isa, bool names_isa) {
  std::string name(kernel.name);
  if (names_isa && kernel.is_vector()) (name += '/') += name_of(isa);
  return {name, std::string(kernel.name), kernel.is_vector() ? name_of(isa) : "scalar",
          kernel.max_n, [=, &kernel](const Dataset& dataset, Agreement& agreement) {
            return std::make_unique<TimedKernel>(name, core::Solver(kernel, isa), dataset,
                                                 agreement);
          }};
}

}  // namespace gridbfs::batch::compare
