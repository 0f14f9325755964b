#include <algorithm>
#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "batch/cli/options.hpp"
#include "batch/cli/terminal.hpp"
#include "batch/judge/solved.hpp"
#include "batch/run/pool.hpp"
#include "batch/testset/suite.hpp"
#include "kernels/catalog/catalog.hpp"
#include "kernels/text/characters.hpp"
#include "kernels/text/contest_form.hpp"

namespace gridbfs::cli {
namespace {

struct Settings {
  std::string family;
  int size = 0;
  int count = 1;
  std::uint64_t seed = 1;
  std::string out;
  int threads = 0;
  bool suite = false;
};

int write_suite(const Settings& settings, const core::Puzzle& puzzle) {
  if (settings.out.empty()) throw UsageError("--suite needs --out DIR");
  if (!settings.family.empty() || settings.size != 0 || settings.count != 1 || settings.seed != 1)
    throw UsageError("the suite is fixed, so --suite takes no --family, --size, --count or --seed");
  batch::make_directories(settings.out);
  const std::vector<testset::NamedCase> suite = testset::suite(puzzle);
  for (const auto& [name, input] : suite) {
    const judge::Solved problem(puzzle, input.view());
    const std::string stem = batch::as_prefix(settings.out) += name;
    save_new(stem + ".in", problem.input_text());
    save_new(stem + ".out", problem.right_text());
  }
  say(fmt::format("{} with their answers in {}", text::counted(suite.size(), "input"),
                  settings.out));
  return kOk;
}

int generate(const Settings& settings, const core::Puzzle& puzzle) {
  if (settings.suite) return write_suite(settings, puzzle);
  const core::Family* const family = settings.family.empty()
                                         ? puzzle.families.data()
                                         : core::find_named(puzzle.families, settings.family);
  if (family == nullptr) {
    throw UsageError(fmt::format("{} has no family '{}'; choose from {}", puzzle.name,
                                 settings.family,
                                 fmt::join(core::names_of(puzzle.families), ", ")));
  }
  const int n = settings.size == 0 ? puzzle.syntax.contest_max_n : settings.size;
  if (n > puzzle.syntax.max_n) {
    throw UsageError(fmt::format("--size for {} is at most {}", puzzle.name, puzzle.syntax.max_n));
  }
  const auto text_of = [&](std::size_t k) {
    return text::format_input(puzzle, core::generate(*family, n, settings.seed, k).view());
  };

  if (settings.out.empty()) {
    if (settings.count > 1) print(fmt::format("{}\n", settings.count));
    for (int k = 0; k < settings.count; ++k) print(text_of(k));
    return kOk;
  }
  batch::make_directories(settings.out);
  batch::Pool(settings.threads).for_each(settings.count, [&](std::size_t k) {
    const std::string path = fmt::format("{}{}-{}-n{}-s{}-{}.in", batch::as_prefix(settings.out),
                                         puzzle.name, family->name, n, settings.seed, k + 1);
    save_new(path, text_of(k));
  });
  say(fmt::format("{} in {}", text::counted(settings.count, "file"), settings.out));
  return kOk;
}

}  // namespace

Command gen_command() {
  const auto settings = std::make_shared<Settings>();
  Option family =
      text_option("--family", "NAME", "The family (default: the puzzle's first)", settings->family);
  std::string description =
      "The same arguments give the same bytes on every platform. The families:";
  for (const core::Puzzle& puzzle : core::puzzles()) {
    for (const core::Family& one : puzzle.families) {
      description += fmt::format("\n  {} {:<9} {}", puzzle.name, one.name, one.description);
      if (std::ranges::count(family.choices, one.name) == 0) family.choices.emplace_back(one.name);
    }
  }
  constexpr int kMost = 100'000'000;
  return {
      .name = "gen",
      .summary = "Generate seeded inputs, or a strong test suite",
      .description = description,
      .operands = {"PUZZLE", 1, 1, core::names_of(core::puzzles())},
      .options = {family,
                  count_option("--size", "N", "The size (default: the contest's largest)", 1, kMost,
                               settings->size),
                  count_option("--count", "K", "How many cases (default: 1)", 1, kMost,
                               settings->count),
                  seed_option(settings->seed),
                  text_option("--out", "DIR", "Write a file for each case (default: all to stdout)",
                              settings->out),
                  switch_option("--suite",
                                "Write the puzzle's test suite, with answers, into --out",
                                settings->suite),
                  threads_option(settings->threads)},
      .example = "gridbfs gen shark --family feast --size 20 --count 1000 --seed 1 --out boards",
      .run = [settings](
                 const auto& names) { return generate(*settings, core::puzzle_named(names[0])); },
  };
}

}  // namespace gridbfs::cli
