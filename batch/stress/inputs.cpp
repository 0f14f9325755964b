#include "batch/stress/inputs.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "gridbfs/gridbfs.hpp"

namespace gridbfs::stress {

std::vector<core::Draft> edge_cases(const core::Puzzle& puzzle) {
  std::vector<core::Draft> cases;
  for (const std::string_view text : sample_texts()) {
    for (const Input& input : parse(text)) {
      if (input.puzzle() != puzzle.name || input.n() < puzzle.syntax.contest_min_n ||
          input.n() > puzzle.syntax.contest_max_n) {
        continue;
      }
      cases.push_back({input.n(), {input.values().begin(), input.values().end()}});
    }
  }
  std::ranges::sort(cases, {}, [](const core::Draft& one) { return std::tie(one.n, one.values); });
  return cases;
}

core::Draft random_input(const core::Puzzle& puzzle, std::uint64_t seed, std::uint64_t index,
                         double progress) {
  const core::Syntax& syntax = puzzle.syntax;
  const double low = syntax.contest_min_n + 0.5;
  const double growth = std::pow((syntax.contest_max_n + 1) / low, std::min(progress / 0.97, 1.0));
  const int n = std::min(static_cast<int>(low * growth), syntax.contest_max_n);
  core::Random random(seed, index);
  core::Draft input = puzzle.families[index % puzzle.families.size()].make(n, random);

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
