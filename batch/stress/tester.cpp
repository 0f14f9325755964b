#include "batch/stress/tester.hpp"

#include <array>
#include <cstring>
#include <mutex>

#include <fmt/format.h>

#include "kernels/checker/checker.hpp"
#include "kernels/output/format.hpp"

namespace gridbfs::stress {
namespace {

/// Beyond four times the right answer's length, this much more output counts as endless.
constexpr std::size_t kSpareOutput = std::size_t{4} << 20;

}  // namespace

std::string_view name_of(Failure failure) {
  constexpr std::array<std::string_view, 5> kNames{"wrong answer", "malformed output", "crash",
                                                   "time-out", "endless output"};
  return kNames[static_cast<std::size_t>(failure)];
}

Tester::Tester(const core::Puzzle& puzzle, std::vector<std::string> command, double timeout,
               int threads, const std::atomic<bool>& stop)
    : puzzle_(puzzle),
      command_(std::move(command)),
      timeout_(timeout),
      stop_(stop),
      pool_(threads) {}

std::optional<Finding> Tester::test(core::Draft input) {
  core::GridList grids;
  grids.add(input.view());
  core::Answers answers;
  core::Solver(puzzle_.automatic(), core::choose_isa()).solve(grids.grids(), answers);
  std::string expected = output::format_answer(answers[0]);
  Execution run = execute(command_, output::format_input(puzzle_, input.view()),
                          {timeout_, 4 * expected.size() + kSpareOutput, &stop_});
  const auto found = [&](Failure failure, std::string reason) {
    return Finding{std::move(input), failure, std::move(reason), std::move(expected),
                   std::move(run)};
  };
  if (run.end == Execution::End::stopped) return std::nullopt;
  ++runs_;
  if (run.end == Execution::End::timed_out) {
    return found(Failure::time_out, fmt::format("still running after {:g} s", timeout_));
  }
  if (run.end == Execution::End::flooded) {
    return found(Failure::endless_output, fmt::format("more than {} MB", run.output.size() >> 20));
  }
  if (run.end == Execution::End::signalled) {
    return found(Failure::crash,
                 fmt::format("ended by signal {} ({})", run.code, ::strsignal(run.code)));
  }
  if (run.code != 0) return found(Failure::crash, fmt::format("exit status {}", run.code));

  text::MemorySource output(run.output);
  checker::Checker checker;
  checker.open(output);
  const Verdict verdict = checker.judge(puzzle_, grids.grids().front(), answers[0], true);
  if (verdict.accepted()) return std::nullopt;
  const bool wrong = verdict.kind == Verdict::Kind::wrong;
  return found(wrong ? Failure::wrong_answer : Failure::malformed_output, verdict.reason);
}

// Indices are handed out in order and every run that has begun is finished, so the result is the
// same for any number of threads.
std::optional<Tester::Found> Tester::first_failure(std::size_t count, const Inputs& inputs,
                                                   std::optional<Failure> only) {
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::optional<Found> first;
  pool_.for_each(pool_.threads(), [&](std::size_t /*thread*/) {
    for (std::size_t index = next++; index < count && !stop_; index = next++) {
      std::optional<core::Draft> input = inputs(index);
      std::optional<Finding> finding = input ? test(std::move(*input)) : std::nullopt;
      if (!finding || finding->failure != only.value_or(finding->failure)) continue;
      next = count;
      const std::scoped_lock lock(mutex);
      if (!first || index < first->index) first = {index, std::move(*finding)};
    }
  });
  return first;
}

}  // namespace gridbfs::stress
