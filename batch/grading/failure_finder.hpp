// Searches for an input on which a program fails, and shrinks that input.
#pragma once

#include <unordered_map>

#include "batch/grading/diagnosis.hpp"

namespace gridbfs::batch::grading {

/// The results of one program, by the fingerprint of their input.
using ResultsByInput = std::unordered_map<std::size_t, RunResult>;

/// Looks for inputs on which one of the grader's programs fails.
class FailureFinder {
 public:
  FailureFinder(const core::Puzzle& puzzle, Grader& grader, std::size_t program = 0)
      : puzzle_(puzzle), grader_(grader), program_(program) {}

  /// Returns the input with an index, or nothing to skip that index.
  using Inputs = std::function<std::optional<core::OwnedGrid>(std::size_t index)>;

  /// Returns the failure with the lowest index below `count`; with `only`, the lowest of that kind.
  std::optional<TestRun> first_failure(std::size_t count, const Inputs& inputs,
                                       std::optional<Failure> only = {});
  /// Returns the program's results on the suite, reusing those that are `known`. Stops early after
  /// 20 seconds, or at a time-out that no known mistake would explain.
  std::vector<TestRun> run_suite(std::span<const NamedCase> suite, const ResultsByInput& known);

  [[nodiscard]] const core::Puzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] std::size_t runs() const { return runs_; }
  [[nodiscard]] bool is_stopped() const { return grader_.is_stopped(); }

 private:
  RunResult test(const core::OwnedGrid& input);
  /// Runs the inputs from `first` on, in parallel, until `take` returns false. Calls of `take` are
  /// serialized. Returns the first index that was not started.
  std::size_t run(std::size_t first, std::size_t count, const Inputs& inputs,
                  const std::function<bool(TestRun)>& take);

  const core::Puzzle& puzzle_;
  Grader& grader_;
  std::size_t program_;
  std::size_t runs_ = 0;
};

/// Saves an input under a name made from its hash, in the working directory if that is writable and
/// otherwise in the temporary directory. Returns the path.
std::string save_input(const core::Puzzle& puzzle, const std::string& input);

/// Test-case reduction: returns a smaller input within the contest bounds that fails in the same
/// way. It lowers N first, then clears ever shorter ranges of values as in delta debugging, and
/// then lowers single values. It stops after 20 seconds.
TestRun shrink(FailureFinder& finder, TestRun failing);

}  // namespace gridbfs::batch::grading
