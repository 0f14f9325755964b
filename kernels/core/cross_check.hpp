// Before an answer is called wrong or replaced, its case is solved again by a plain kernel. So one
// faulty kernel can neither accuse a right answer nor destroy it.
#pragma once

#include "kernels/core/puzzle.hpp"

namespace gridbfs::core {

/// Two of gridbfs's own kernels disagree, so neither can be trusted. `what()` names both, and asks
/// for a bug report.
class KernelFault : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;

  /// Returns the same fault, with the place of its case before it.
  [[nodiscard]] KernelFault in(std::string_view path, std::size_t case_number) const;
};

/// Throws KernelFault unless the plain kernel gives this answer too, and this path if it has one.
void require_second_opinion(const Puzzle& puzzle, Grid grid, AnswerView answer);

}  // namespace gridbfs::core
