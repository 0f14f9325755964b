#include <algorithm>
#include <memory>

#include <fmt/format.h>
#include <unistd.h>

#include "batch/cli/options.hpp"
#include "batch/cli/terminal.hpp"
#include "batch/compare/render.hpp"

namespace gridbfs::cli {
namespace {

struct Settings {
  compare::LoadOptions load;
  compare::Method method;
  std::vector<std::string> kernels;
  std::vector<std::string> isas;
  std::string puzzle;
  std::string format = "text";
  std::string chart;
};

std::vector<core::Isa> choose_isas(const std::vector<std::string>& names) {
  if (names == std::vector<std::string>{"all"}) return core::usable_isas();
  std::vector<core::Isa> isas(names.size());
  std::ranges::transform(names, isas.begin(), core::choose_isa);
  return isas.empty() ? std::vector{core::choose_isa()} : isas;
}

/// In the ladder's order. The baseline runs whether --kernels lists it or not.
std::vector<compare::Entrant> entrants_of(const core::Puzzle& puzzle, const Settings& settings,
                                          const std::vector<core::Isa>& isas) {
  std::vector<compare::Entrant> entrants;
  for (const core::Kernel& kernel : puzzle.kernels) {
    const bool listed = std::ranges::find(settings.kernels, kernel.name) != settings.kernels.end();
    if (!settings.kernels.empty() && !listed && kernel.name != settings.method.baseline) continue;
    if (isas.size() == 1 || !kernel.is_vector()) {
      entrants.push_back({std::string(kernel.name), &kernel, isas.back()});
      continue;
    }
    for (const core::Isa isa : isas) {
      entrants.push_back({fmt::format("{}/{}", kernel.name, name_of(isa)), &kernel, isa});
    }
  }
  return entrants;
}

/// The formats for programs have no place for these that a person would see.
void say_caveats(const compare::Comparison& comparison) {
  const compare::Dataset& dataset = *comparison.dataset;
  const std::string_view puzzle = dataset.puzzle->name;
  if (dataset.grids.size() < dataset.cases) {
    say(fmt::format("{}: timed on a seeded sample of {} of {} cases, to stay within --memory",
                    puzzle, dataset.grids.size(), dataset.cases));
  }
  for (const std::string& warning : comparison.warnings)
    say(fmt::format("{}: warning: {}", puzzle, warning));
  for (const compare::LeftOut& kernel : comparison.left_out) {
    say(fmt::format("{}: left out: {}: {}", puzzle, kernel.name, kernel.reason));
  }
}

void report(const Settings& settings, const std::vector<compare::Comparison>& comparisons) {
  if (settings.format == "text") {
    print(compare::render_text(comparisons, style_of(STDOUT_FILENO)));
  } else {
    std::ranges::for_each(comparisons, say_caveats);
    print(settings.format == "json" ? compare::render_json(comparisons)
                                    : compare::render_csv(comparisons));
  }
  if (!settings.chart.empty()) save(settings.chart, compare::render_chart(comparisons));
}

int run(Settings settings, const std::vector<std::string>& paths) {
  const std::vector<core::Isa> isas = choose_isas(settings.isas);
  const core::Selection selection(settings.puzzle, settings.method.baseline, name_of(isas.back()));
  for (const std::string& kernel : settings.kernels) core::require_kernel(settings.puzzle, kernel);
  refuse_to_overwrite_input("--chart", settings.chart);

  int status = kOk;
  settings.load.paths = paths;
  const auto datasets = compare::load(settings.load, selection, [&](const std::string& message) {
    say(message);
    status = kBadInput;
  });
  if (datasets.empty()) return status;

  std::vector<compare::Comparison> comparisons;
  for (const compare::Dataset& dataset : datasets) {
    const auto entrants = entrants_of(*dataset.puzzle, settings, isas);
    if (entrants.empty()) {
      say(fmt::format("{}: passed over, as --kernels names none of its kernels",
                      dataset.puzzle->name));
      continue;
    }
    try {
      comparisons.push_back(
          measure(dataset, entrants, settings.method, [&](const std::string& step) {
            show_status(fmt::format("{}: {}", dataset.puzzle->name, step));
          }));
    } catch (const compare::Disagreement& error) {
      show_status({});
      say(error.what());
      return kBadInput;
    }
    describe(comparisons.back(), selection.isa());
    show_status({});
  }
  report(settings, comparisons);
  if (std::ranges::all_of(comparisons, [](const auto& one) { return one.ranking.empty(); })) {
    throw std::runtime_error("none of the kernels can take this data");
  }
  return status;
}

}  // namespace

Command compare_command() {
  const auto settings = std::make_shared<Settings>();
  compare::Method& method = settings->method;
  const std::vector<std::string> kernels = core::kernel_names(core::puzzles());
  Option baseline = text_option("--baseline", "NAME",
                                "The kernel that speed-ups are over (default: the ladder's lowest)",
                                method.baseline);
  baseline.choices = kernels;
  return {
      .name = "compare",
      .summary = "Time the kernels side by side on your data",
      .description = "It confirms that they agree, then times them on one thread, in turns.",
      .operands = {"PATH...", 1, Operands::kAny},
      .options = {list_option("--kernels", "The kernels (default: all)", kernels,
                              settings->kernels),
                  baseline,
                  list_option("--isa", "Instruction sets, or all (default: the CPU's best)",
                              isa_names(), settings->isas),
                  count_option("--repetitions", "R", "Timings of each kernel (default: 9)", 1, 1000,
                               method.repetitions),
                  seconds_option("--budget",
                                 "Leave out a kernel that needs more for one pass (default: 3)",
                                 method.budget_seconds),
                  choice_option("--format", "FORMAT", "The result's form", {"text", "json", "csv"},
                                settings->format),
                  text_option("--chart", "FILE", "Also write an SVG chart", settings->chart),
                  memory_option(settings->load.memory_mb), seed_option(settings->load.seed),
                  glob_option(settings->load.globs), puzzle_option(settings->puzzle)},
      .example = "gridbfs compare boards --kernels copy-map,reset-buffer,epoch",
      .run = [settings](const auto& paths) { return run(*settings, paths); },
  };
}

}  // namespace gridbfs::cli
