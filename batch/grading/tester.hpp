// The search for an input on which a program fails, and for the cause of the failure.
#pragma once

#include "batch/grading/grader.hpp"
#include "batch/grading/mistakes.hpp"

namespace gridbfs::batch::grading {

struct Finding {
  core::OwnedGrid input;
  Trial trial;
};

/// Looks for inputs on which the grader's first program fails.
class Tester {
 public:
  Tester(const core::Puzzle& puzzle, Grader& grader) : puzzle_(puzzle), grader_(grader) {}

  /// An input, or nothing to pass this index over.
  using Inputs = std::function<std::optional<core::OwnedGrid>(std::size_t index)>;

  struct Found {
    std::size_t index;
    Finding finding;
  };

  /// The failure with the lowest index below `count`; with `only`, the lowest of that kind.
  std::optional<Found> first_failure(std::size_t count, const Inputs& inputs,
                                     std::optional<Failure> only = {});
  /// Runs the inputs in order, and keeps the passes too. It ends at a time-out, or after `seconds`.
  std::vector<Finding> observe(std::size_t count, const Inputs& inputs, double seconds);

  [[nodiscard]] const core::Puzzle& puzzle() const { return puzzle_; }
  [[nodiscard]] std::size_t runs() const { return runs_; }
  [[nodiscard]] bool is_stopped() const { return grader_.is_stopped(); }

 private:
  /// Runs the inputs from `first` on, in parallel, until `take` returns false. It is called by one
  /// thread at a time. Returns the first index that was not begun.
  std::size_t run(std::size_t first, std::size_t count, const Inputs& inputs,
                  const std::function<bool(Found)>& take);

  const core::Puzzle& puzzle_;
  Grader& grader_;
  std::size_t runs_ = 0;
};

/// A smaller input within the contest bounds that fails in the same way: smaller N first, then
/// values cleared in ever smaller stretches, then lowered. It gives up improving after `seconds`.
Finding shrink(Tester& tester, Finding finding, double seconds);

/// If it fails on every input, or prints the same for all, its search is not at fault. This says
/// so, with the likely cause; otherwise it is empty.
std::string fault_of_setup(std::span<const Finding> runs);

/// The mistake that is right where the program was, and elsewhere as wrong as it was: the same
/// number, and for a path the same last label. Null if there is none.
const Mistake* known_mistake(const core::Puzzle& puzzle, std::span<const Finding> runs);

}  // namespace gridbfs::batch::grading
