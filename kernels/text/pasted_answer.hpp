#pragma once

#include "kernels/core/puzzle.hpp"
#include "kernels/text/line.hpp"

namespace gridbfs::text {

/// Tests whether lines pasted after a case are that case's answer. The case is solved lazily.
class PastedAnswer {
 public:
  explicit PastedAnswer(core::Isa isa) : isa_(isa) {}

  /// Moves on to another case, whose values must stay valid until the next call of `follow`.
  void follow(const core::Puzzle& puzzle, core::Grid grid) {
    puzzle_ = &puzzle;
    grid_ = grid;
    is_solved_ = false;
  }

  /// Returns the seconds, or the length of the path.
  std::uint64_t value();
  /// Returns true if the numbers are a whole answer: the value, the labels, or both. Labels must be
  /// as many as the length, and lead from 1 to the goal.
  bool is_correct(const Numbers& numbers);
  /// Cross-checks the computed answer, before a line is rejected for differing from it. Throws
  /// core::KernelError.
  void cross_check() const;

 private:
  core::Isa isa_;
  const core::Puzzle* puzzle_ = nullptr;
  core::Grid grid_;
  bool is_solved_ = false;
  core::Answers answers_;
};

}  // namespace gridbfs::text
