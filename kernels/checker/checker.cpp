#include "kernels/checker/checker.hpp"

namespace gridbfs::checker {

void Checker::open(text::Source& output) {
  output_.open(output);
  overall_ = {};
  cases_ = 0;
}

Verdict Checker::judge(const core::Puzzle& puzzle, core::Grid grid, core::AnswerView right,
                       bool last) {
  ++cases_;
  Verdict verdict = puzzle.verify(grid, right, output_, last);
  if (last && verdict.accepted()) verdict = output_.finish();
  if (overall_.accepted() && !verdict.accepted()) {
    overall_ = verdict;
    if (cases_ > 1 || !last) overall_.reason.insert(0, "case " + std::to_string(cases_) + ": ");
  }
  return verdict;
}

Verdict judge_one(const core::Puzzle& puzzle, core::Grid grid, core::AnswerView right,
                  std::string_view output) {
  text::MemorySource source(output);
  Checker checker;
  checker.open(source);
  return checker.judge(puzzle, grid, right, true);
}

}  // namespace gridbfs::checker
