#include "batch/stress/inputs.hpp"

#include <algorithm>
#include <cmath>

namespace gridbfs::stress {

core::OwnedGrid random_input(const core::Puzzle& puzzle, std::uint64_t seed, std::uint64_t index,
                             double progress) {
  const core::Syntax& syntax = puzzle.syntax;
  const double low = syntax.contest_min_n + 0.5;
  const double growth = std::pow((syntax.contest_max_n + 1) / low, std::min(progress / 0.97, 1.0));
  core::Random random(seed, index);
  const int two_digits = random.below(2) == 0 ? random.value(12, 20) : 0;
  const int n = std::clamp(static_cast<int>(low * growth), two_digits, syntax.contest_max_n);
  core::OwnedGrid input = puzzle.families[index % puzzle.families.size()].make(n, random);

  // Every other round of families is partly overwritten with low values: that gives densities
  // between the families', and breaks up their regular shapes.
  if (index / puzzle.families.size() % 2 == 0) return input;
  const int percent = 1 + random.below(70);
  const int highest = random.value(syntax.min_value + 1, syntax.max_value);
  for (std::uint8_t& value : input.values) {
    if (value == syntax.marker || random.below(100) >= percent) continue;
    value = random.value(syntax.min_value, highest);
  }
  return input;
}

}  // namespace gridbfs::stress
