#include "tests/support/verdicts.hpp"

#include <fmt/format.h>

#include "kernels/text/checker.hpp"
#include "kernels/text/contest_format.hpp"
#include "kernels/tiles/tiles.hpp"

namespace gridbfs::test {

SolvedFloors::SolvedFloors(std::initializer_list<core::OwnedGrid> floors) {
  for (const core::OwnedGrid& floor : floors) grids_.add(floor.view());
  core::Solver(tiles::puzzle().automatic(), core::choose_isa()).solve(grids_.grids(), answers_);
}

std::string SolvedFloors::correct_output() const {
  std::string output;
  for (std::size_t k = 0; k < answers_.size(); ++k) output += text::format_answer(answers_[k]);
  return output;
}

std::string SolvedFloors::verdicts(std::string_view output, std::optional<core::Isa> isa) const {
  text::MemorySource source(output);
  text::NumberReader numbers(isa);
  numbers.open(source);
  std::string lines;
  const auto add = [&](const Verdict& verdict) {
    lines += fmt::format("{} on line {}: {}\n", static_cast<int>(verdict.kind), numbers.line(),
                         verdict.reason);
  };
  for (std::size_t k = 0; k < grids_.size(); ++k)
    add(tiles::verify(grids_.grids()[k], answers_[k], numbers, k + 1 == grids_.size()));
  add(numbers.finish());
  return lines;
}

std::string SolvedFloors::first_difference(std::string_view output) const {
  const std::string scalar = verdicts(output, std::nullopt);
  for (const core::Isa isa : core::usable_isas()) {
    const std::string simd = verdicts(output, isa);
    if (simd != scalar) return fmt::format("{}:\n{}scalar:\n{}", name_of(isa), simd, scalar);
  }
  return {};
}

}  // namespace gridbfs::test
