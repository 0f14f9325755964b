#include "batch/grading/suite.hpp"

#include "batch/engine/loader.hpp"

namespace gridbfs::batch::grading {
namespace {

struct Recipe {
  std::string_view puzzle;
  std::string_view name;
  std::string_view family;
  int n;
  std::uint64_t seed;
};

constexpr auto kRecipes = std::to_array<Recipe>({
#include "batch/grading/suite.inc"
});

}  // namespace

std::vector<NamedCase> suite(const core::Puzzle& puzzle) {
  std::vector<NamedCase> cases;
  for (const StoredCase& stored : stored_cases()) {
    if (stored.puzzle != puzzle.name) continue;
    const Input input = parse(stored.text, puzzle.name).front();
    cases.push_back({stored.name, core::copy_of({input.n(), input.values()})});
  }
  for (const Recipe& recipe : kRecipes) {
    if (recipe.puzzle != puzzle.name) continue;
    const core::Family& family = *core::find_named(puzzle.families, recipe.family);
    cases.push_back({recipe.name, core::generate(family, recipe.n, recipe.seed, 0)});
  }
  std::ranges::sort(cases, {},
                    [](const NamedCase& named) { return std::pair(named.input.n, named.name); });
  return cases;
}

BatchSummary load_test_set(const BatchOptions& options,
                           const std::function<void(std::span<TestCase>)>& take) {
  constexpr CaseLimit kBlockLimit{1024, std::size_t{32} << 20};
  std::vector<TestCase> cases;
  std::size_t values = 0;
  const BatchSummary summary = load_cases(options, [&](const LoadedCases& loaded) {
    for (std::size_t number = loaded.first_number; const core::Grid grid : loaded.grids) {
      cases.push_back({loaded.path, number++, &loaded.puzzle, core::copy_of(grid)});
      values += grid.values.size();
    }
    if (cases.size() < kBlockLimit.cases && values < kBlockLimit.values) return;
    take(cases);
    cases.clear();
    values = 0;
  });
  if (!cases.empty()) take(cases);
  return summary;
}

}  // namespace gridbfs::batch::grading
