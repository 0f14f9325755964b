// Test sets: loading a user's, and the built-in suite of each puzzle, which stays within the
// contest bounds and exposes every known mistake. Users keep a suite's files, so a case may be
// added, but none may ever change.
#pragma once

#include "gridbfs/batch.hpp"
#include "gridbfs/gridbfs.hpp"
#include "kernels/text/checker.hpp"
#include "kernels/text/contest_format.hpp"

namespace gridbfs::batch::grading {

/// Returns a hash of a case's values, which identifies the case in look-ups.
inline std::size_t fingerprint(const core::OwnedGrid& input) {
  return std::hash<std::string_view>()(input.view().bytes());
}

struct NamedCase {
  std::string_view name;  ///< what the case tests
  core::OwnedGrid input;
};

/// Returns the cases, the smallest first.
std::vector<NamedCase> suite(const core::Puzzle& puzzle);

struct StoredCase {
  std::string_view puzzle;
  std::string_view name;
  std::string_view text;
};

/// Returns the files of datasets/suite. The build generates the definition.
std::span<const StoredCase> stored_cases();

/// One case with its right answer, to judge outputs by.
class SolvedInput {
 public:
  SolvedInput(const core::Puzzle& puzzle, core::Grid input)
      : puzzle_(&puzzle), input_text_(text::format_input(puzzle, input)) {
    grids_.add(input);
    core::Solver(puzzle.automatic(), core::choose_isa()).solve(grids_.grids(), answers_);
  }

  [[nodiscard]] core::Grid grid() const { return grids_.grids().front(); }
  [[nodiscard]] core::AnswerView expected() const { return answers_[0]; }
  [[nodiscard]] const core::Puzzle& puzzle() const { return *puzzle_; }
  [[nodiscard]] const std::string& input_text() const { return input_text_; }
  [[nodiscard]] std::string expected_text() const { return text::format_answer(expected()); }
  [[nodiscard]] Verdict judge(std::string_view output) const {
    return text::judge_one(*puzzle_, grid(), expected(), output);
  }
  /// Judges the answer of a known mistake. Unlike `judge`, it skips the cross-check by the
  /// reference solver.
  [[nodiscard]] bool accepts(const Answer& answer) const {
    if (answer.value != expected().value) return false;
    return std::ranges::equal(answer.path, expected().path) ||
           text::is_accepted(*puzzle_, grid(), expected(), answer.text());
  }

 private:
  const core::Puzzle* puzzle_;
  std::string input_text_;
  core::GridList grids_;
  core::Answers answers_;
};

/// A case of a user's test set.
struct TestCase {
  /// Returns "path", or "path, case K" from the second case of a file on.
  [[nodiscard]] std::string label() const {
    return number == 1 ? path : path + ", case " + std::to_string(number);
  }
  [[nodiscard]] SolvedInput solve() const { return {*puzzle, input.view()}; }

  std::string path;
  std::size_t number;
  const core::Puzzle* puzzle;
  core::OwnedGrid input;
};

/// Passes the cases under the paths to `take` in order, enough at a time to keep all threads busy.
/// The summary is that of `load_cases`.
BatchSummary load_test_set(const BatchOptions& options,
                           const std::function<void(std::span<TestCase>)>& take);

}  // namespace gridbfs::batch::grading
