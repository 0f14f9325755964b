// Before an answer is rejected or overwritten, its case is solved again by the reference solver. A
// bug in one kernel therefore cannot reject or destroy a correct answer.
#pragma once

#include "kernels/core/puzzle.hpp"

namespace gridbfs::core {

/// Two of gridbfs's own kernels disagree, so neither can be trusted. `what()` names both, and asks
/// for a bug report.
class KernelError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  /// Returns the same error, prefixed with the file and the case number.
  [[nodiscard]] KernelError in(std::string_view path, std::size_t case_number) const;
};

/// Throws KernelError unless the reference solver gives the same answer, and the same path if
/// `answer` has one.
void cross_check(const Puzzle& puzzle, Grid grid, AnswerView answer);

}  // namespace gridbfs::core
