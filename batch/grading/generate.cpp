#include <unordered_set>

#include "batch/grading/commands.hpp"
#include "batch/system/terminal.hpp"

namespace gridbfs::batch::grading {
namespace {

void write_suite(const core::Puzzle& puzzle, const std::string& out) {
  make_directories(out);
  const std::vector<NamedCase> cases = suite(puzzle);
  for (const auto& [name, input] : cases) {
    const Solved problem(puzzle, input.view());
    const std::string stem = as_prefix(out) += name;
    save_new(stem + ".in", problem.input_text());
    save_new(stem + ".out", problem.right_text());
  }
  say("{} with their answers in {}", counted(cases.size(), "input"), out);
}

/// Returns the indices of a seed's first `count` different cases.
std::vector<std::size_t> different_cases(const core::Family& family, int n, std::uint64_t seed,
                                         std::size_t count) {
  // A family counts as used up after about a second of nothing but repeats.
  const std::size_t patience = 100 + 50'000'000 / (50 + 2 * n * n);
  std::unordered_set<std::size_t> seen;
  std::vector<std::size_t> indices;
  for (std::size_t k = 0; indices.size() < count; ++k) {
    if (seen.insert(fingerprint(core::generate(family, n, seed, k))).second) indices.push_back(k);
    if (k - indices.back() > patience)
      throw UsageError(
          "--unique: the family {} gives only {} of N={}, not {}; choose a larger --size or a "
          "smaller --count",
          family.name, counted(indices.size(), "different case"), n, count);
  }
  return indices;
}

}  // namespace

void generate(const core::Puzzle& puzzle, const GenOptions& wanted, std::uint64_t seed,
              const BatchOptions& options) {
  if (wanted.suite) return write_suite(puzzle, options.out);
  const core::Family* const family = wanted.family.empty()
                                         ? puzzle.families.data()
                                         : core::find_named(puzzle.families, wanted.family);
  if (family == nullptr) {
    throw UsageError("{} has no family '{}'; choose from {}", puzzle.name, wanted.family,
                     fmt::join(core::names_of(puzzle.families), ", "));
  }
  const int n = wanted.size == 0 ? puzzle.syntax.contest_max_n : wanted.size;
  if (n > puzzle.syntax.max_n)
    throw UsageError("--size for {} is at most {}", puzzle.name, puzzle.syntax.max_n);
  const auto different = different_cases(*family, n, seed, wanted.unique ? wanted.count : 0);
  // A file keeps the number that it has without --unique, so a name always means the same bytes.
  const auto index_of = [&](std::size_t k) { return wanted.unique ? different[k] : k; };
  const auto text_of = [&](std::size_t k) {
    return text::format_input(puzzle, core::generate(*family, n, seed, index_of(k)).view());
  };

  if (options.out.empty()) {
    if (wanted.count > 1) print("{}\n", wanted.count);
    for (int k = 0; k < wanted.count; ++k) print(text_of(k));
    return;
  }
  make_directories(options.out);
  Pool(options.threads).for_each(wanted.count, [&](std::size_t k) {
    save_new(fmt::format("{}{}-{}-n{}-s{}-{}.in", as_prefix(options.out), puzzle.name, family->name,
                         n, seed, index_of(k) + 1),
             text_of(k));
  });
  say("{} in {}", counted(wanted.count, "file"), options.out);
}

}  // namespace gridbfs::batch::grading
