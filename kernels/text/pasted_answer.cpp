#include "kernels/text/pasted_answer.hpp"

#include <cassert>

#include "kernels/core/cross_check.hpp"

namespace gridbfs::text {

std::uint64_t PastedAnswer::value() {
  assert(puzzle_ != nullptr);
  if (!is_solved_) {
    answers_.want_paths(false);
    core::Solver(puzzle_->automatic(), isa_).solve({&grid_, 1}, answers_);
    is_solved_ = true;
  }
  return answers_[0].value;
}

bool PastedAnswer::is_correct(const Numbers& numbers) {
  if (numbers.count == 1) return numbers.first == value();
  if (!puzzle_->syntax.has_path) return false;
  const bool is_labels = numbers.count == value() && numbers.first == 1;
  const bool is_both =
      numbers.count == value() + 1 && numbers.first == value() && numbers.second == 1;
  return (is_labels || is_both) && numbers.last == answers_[0].goal;
}

void PastedAnswer::cross_check() const {
  if (!is_solved_) return;
  core::AnswerView answer = answers_[0];
  answer.path = {};
  core::cross_check(*puzzle_, grid_, answer);
}

}  // namespace gridbfs::text
