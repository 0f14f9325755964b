#include "batch/engine/answer_files.hpp"

namespace gridbfs::batch {
namespace {

Mark judged(AnswerJudge& judge, const Entry& input, const SolvedCases& cases, std::size_t k) {
  try {
    return judge.judge(cases, k);
  } catch (const core::KernelFault& fault) {
    throw fault.in(input.path(), cases.first_number + k);
  }
}

}  // namespace

void AnswerFiles::expect(const Entry& input) {
  if (input.answer != nullptr) judge_.expect(*input.answer);
}

void AnswerFiles::clear() {
  judge_.clear();
  writer_.clear();
}

void AnswerFiles::begin(const Entry& input) {
  judge_.close();
  if (input.answer->exists()) judge_.open(*input.answer);
  if (rules_.writes) writer_.begin(input);
  largest_n_ = 0;
  is_wrong_ = false;
  has_replaced_ = false;
}

void AnswerFiles::take(const Entry& input, const SolvedCases& cases, std::size_t ignored_lines,
                       std::vector<Mark>& marks, BatchSummary& counts) {
  marks.clear();
  if (input.answer == nullptr) return;
  if (cases.first_number == 1) begin(input);
  marks.resize(cases.size());
  for (std::size_t k = 0; k < cases.size(); ++k) {
    if (input.answer->exists()) {
      marks[k] = judged(judge_, input, cases, k);
      is_wrong_ = is_wrong_ || marks[k].status == Status::mismatch;
    } else if (rules_.writes) {
      writer_.write_new(cases, k, marks[k], counts);
    } else {
      marks[k] = {Status::missing, fmt::format("{}: no answer file; expected {}", input.path(),
                                               input.answer->path())};
    }
  }
  if (!rules_.may_replace_answer_of(input)) return;
  // A later case may show that the old file is wrong, and these cases will be gone by then.
  if (is_wrong_ || !cases.is_last) writer_.write_replacement(cases, is_wrong_);
  for (const core::Grid grid : cases.grids) largest_n_ = std::max(largest_n_, grid.n);
  if (!is_wrong_ || !cases.is_last) return;
  // Inputs of other problems can parse as a case of N=1, or as a small case among lines of text.
  const bool is_surely_puzzle = largest_n_ >= 2 && ignored_lines == 0;
  has_replaced_ = writer_.replace(is_surely_puzzle, marks.back(), counts);
}

}  // namespace gridbfs::batch
