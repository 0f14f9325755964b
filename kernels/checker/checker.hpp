#pragma once

#include <cstddef>

#include "kernels/checker/number_reader.hpp"
#include "kernels/core/puzzle.hpp"

namespace gridbfs::checker {

/// Judges an output that answers the cases of one input in order.
class Checker {
 public:
  /// Starts on another output; the checker's memory is reused.
  void open(text::Source& output);

  [[nodiscard]] bool is_at_end() { return output_.is_at_end(); }

  /// The verdict on the next case. After the `last` one the output must end.
  Verdict judge(const core::Puzzle& puzzle, core::Grid grid, core::AnswerView right, bool last);

  /// The first verdict that was not "accepted"; it names its case if there are several.
  [[nodiscard]] const Verdict& overall() const { return overall_; }

 private:
  NumberReader output_;
  Verdict overall_;
  std::size_t cases_ = 0;
};

/// The verdict on an output that answers one case.
Verdict judge_one(const core::Puzzle& puzzle, core::Grid grid, core::AnswerView right,
                  std::string_view output);

}  // namespace gridbfs::checker
