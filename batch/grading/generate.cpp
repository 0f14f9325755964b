#include <fmt/ranges.h>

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
  say("{} with their answers in {}", text::counted(cases.size(), "input"), out);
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
  const auto text_of = [&](std::size_t k) {
    return text::format_input(puzzle, core::generate(*family, n, seed, k).view());
  };

  if (options.out.empty()) {
    if (wanted.count > 1) print(fmt::format("{}\n", wanted.count));
    for (int k = 0; k < wanted.count; ++k) print(text_of(k));
    return;
  }
  make_directories(options.out);
  Pool(options.threads).for_each(wanted.count, [&](std::size_t k) {
    save_new(fmt::format("{}{}-{}-n{}-s{}-{}.in", as_prefix(options.out), puzzle.name, family->name,
                         n, seed, k + 1),
             text_of(k));
  });
  say("{} in {}", text::counted(wanted.count, "file"), options.out);
}

}  // namespace gridbfs::batch::grading
