#include "kernels/core/cross_check.hpp"

#include <fmt/format.h>

namespace gridbfs::core {
namespace {

std::string describe(AnswerView answer) {
  if (answer.goal == 0) return std::to_string(answer.value);
  return fmt::format("a path of {} tiles to tile {}", answer.value, answer.goal);
}

}  // namespace

KernelError KernelError::in(std::string_view path, std::size_t case_number) const {
  return KernelError(fmt::format("{}: case {}: {}", path, case_number, what()));
}

void cross_check(const Puzzle& puzzle, Grid grid, AnswerView answer) {
  Answers reference;
  reference.want_paths(!answer.path.empty());
  reference.reset(1);
  puzzle.solve_reference(grid, reference);
  if (reference[0] == answer) return;
  const std::string first = describe(answer);
  const std::string second = describe(reference[0]);
  throw KernelError(fmt::format(
      "kernel {} gives {}, but kernel plain gives {}. This is a bug in gridbfs, so it calls no "
      "answer to this case wrong, and replaces none. Please report the bug, with this input",
      answer.kernel, first, second == first ? "another such path" : second));
}

}  // namespace gridbfs::core
