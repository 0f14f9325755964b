#include "batch/testset/suite.hpp"

#include <algorithm>
#include <array>

#include "gridbfs/gridbfs.hpp"

namespace gridbfs::testset {
namespace {

struct Recipe {
  std::string_view puzzle;
  std::string_view name;
  std::string_view family;
  int n;
  std::uint64_t seed;
};

constexpr auto kRecipes = std::to_array<Recipe>({
#include "batch/testset/suite.inc"
});

}  // namespace

std::vector<NamedCase> suite(const core::Puzzle& puzzle) {
  std::vector<NamedCase> cases;
  for (const StoredCase& stored : stored_cases()) {
    if (stored.puzzle != puzzle.name) continue;
    const Input input = parse(stored.text, puzzle.name).front();
    cases.push_back({stored.name, {input.n(), {input.values().begin(), input.values().end()}}});
  }
  for (const Recipe& recipe : kRecipes) {
    if (recipe.puzzle != puzzle.name) continue;
    const core::Family& family = *core::find_named(puzzle.families, recipe.family);
    cases.push_back({recipe.name, core::generate(family, recipe.n, recipe.seed, 0)});
  }
  std::ranges::sort(cases, {},
                    [](const NamedCase& one) { return std::pair(one.input.n, one.name); });
  return cases;
}

}  // namespace gridbfs::testset
