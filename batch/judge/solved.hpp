#pragma once

#include "gridbfs/gridbfs.hpp"
#include "kernels/text/checker.hpp"
#include "kernels/text/contest_form.hpp"

namespace gridbfs::judge {

/// One case with its right answer, to judge outputs by.
class Solved {
 public:
  Solved(const core::Puzzle& puzzle, core::Grid input) : puzzle_(&puzzle) {
    grids_.add(input);
    core::Solver(puzzle.automatic(), core::choose_isa()).solve(grids_.grids(), answers_);
  }

  [[nodiscard]] core::Grid grid() const { return grids_.grids().front(); }
  [[nodiscard]] core::AnswerView right() const { return answers_[0]; }
  [[nodiscard]] std::string input_text() const { return text::format_input(*puzzle_, grid()); }
  [[nodiscard]] std::string right_text() const { return text::format_answer(right()); }
  [[nodiscard]] Verdict judge(std::string_view output) const {
    return text::judge_one(*puzzle_, grid(), right(), output);
  }
  [[nodiscard]] bool accepts(const Answer& answer) const {
    return answer.value == right().value &&
           (std::ranges::equal(answer.path, right().path) || judge(answer.text()).accepted());
  }

 private:
  const core::Puzzle* puzzle_;
  core::GridList grids_;
  core::Answers answers_;
};

}  // namespace gridbfs::judge
