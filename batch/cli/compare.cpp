#include <algorithm>
#include <memory>

#include <fmt/format.h>
#include <unistd.h>

#include "batch/cli/options.hpp"
#include "batch/cli/plugins.hpp"
#include "batch/cli/terminal.hpp"
#include "batch/compare/render.hpp"
#include "kernels/text/characters.hpp"

namespace gridbfs::cli {
namespace {

struct Settings {
  compare::LoadOptions load;
  compare::Method method{.repetitions = 0};
  std::vector<std::string> plugins;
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

std::string label_of(const compare::Dataset& dataset) {
  return fmt::format("{}{}{}", dataset.puzzle->name, dataset.family.empty() ? "" : " ",
                     dataset.family);
}

/// The formats for programs have no place for these that a person would see.
void say_caveats(const compare::Comparison& comparison) {
  const compare::Dataset& dataset = *comparison.dataset;
  const std::string label = label_of(dataset);
  if (dataset.grids.size() < dataset.cases) {
    say(fmt::format("{}: timed on a seeded sample of {} of {} cases, to stay within --memory",
                    label, dataset.grids.size(), dataset.cases));
  }
  for (const std::string& warning : comparison.warnings)
    say(fmt::format("{}: warning: {}", label, warning));
  for (const compare::LeftOut& kernel : comparison.left_out) {
    say(fmt::format("{}: left out: {}: {}", label, kernel.name, kernel.reason));
  }
}

void report(const Settings& settings, const std::vector<compare::Comparison>& comparisons) {
  const bool is_survey = settings.load.paths.empty();
  if (settings.format == "text") {
    const auto render = is_survey ? compare::render_survey_text : compare::render_text;
    print(render(comparisons, style_of(STDOUT_FILENO)));
  } else {
    std::ranges::for_each(comparisons, say_caveats);
    print(settings.format == "json" ? compare::render_json(comparisons)
                                    : compare::render_csv(comparisons));
  }
  if (settings.chart.empty()) return;
  save(settings.chart,
       (is_survey ? compare::render_survey_chart : compare::render_chart)(comparisons));
}

class Run {
 public:
  explicit Run(const Settings& settings)
      : settings_(settings),
        isas_(choose_isas(settings.isas)),
        selection_(settings.puzzle, {}, name_of(isas_.back())),
        plugins_(compare::find_plugins(settings.plugins, settings.method.timeout_seconds)),
        faults_(plugins_.size()) {
    for (const std::string& kernel : settings.kernels) require_kernel(kernel);
    if (!settings.method.baseline.empty()) require_kernel(settings.method.baseline);
  }

  int run() {
    const std::vector<compare::Dataset> datasets =
        settings_.load.paths.empty() ? families() : files();
    if (datasets.empty()) return status_;
    for (std::size_t k = 0; k < plugins_.size(); ++k) {
      faults_[k] = vet(plugins_[k], datasets, settings_.method);
      if (faults_[k]) status_ = kBadInput;
    }
    try {
      for (const compare::Dataset& dataset : datasets) compare_on(dataset);
    } catch (const compare::Disagreement& error) {
      show_status({});
      say(error.what());
      return kBadInput;
    }
    report(settings_, comparisons_);
    const auto is_empty = [](const compare::Comparison& one) { return one.ranking.empty(); };
    const auto is_fault = [](const auto& fault) { return fault.has_value(); };
    if (std::ranges::all_of(comparisons_, is_empty) && std::ranges::none_of(faults_, is_fault))
      throw std::runtime_error("none of the kernels can take this data");
    return status_;
  }

 private:
  void require_kernel(const std::string& name) const {
    if (std::ranges::count(plugins_, name, &compare::Plugin::name) == 0)
      core::require_kernel(settings_.puzzle, name);
  }

  std::vector<compare::Dataset> files() {
    return compare::load(settings_.load, selection_, [&](const std::string& message) {
      say(message);
      status_ = kBadInput;
    });
  }

  /// Of the puzzles that the plugins solve, or without a plugin of those that have an entrant.
  [[nodiscard]] std::vector<compare::Dataset> families() const {
    std::vector<compare::Dataset> datasets;
    for (const core::Puzzle& puzzle : selection_.candidates()) {
      const auto solves = [&](const compare::Plugin& plugin) { return plugin.max_n(puzzle) > 0; };
      const bool is_wanted = plugins_.empty() ? !entrants_of(puzzle, settings_, isas_).empty()
                                              : std::ranges::any_of(plugins_, solves);
      if (!is_wanted && settings_.puzzle.empty()) continue;
      for (const core::Family& family : puzzle.families)
        datasets.push_back(compare::generate(puzzle, family, settings_.load.seed));
    }
    return datasets;
  }

  void compare_on(const compare::Dataset& dataset) {
    std::vector<compare::Entrant> entrants = entrants_of(*dataset.puzzle, settings_, isas_);
    std::vector<compare::LeftOut> faulty;
    for (std::size_t k = 0; k < plugins_.size(); ++k) {
      if (plugins_[k].max_n(*dataset.puzzle) == 0) continue;
      if (const auto& fault = faults_[k]) {
        faulty.push_back({plugins_[k].name, *fault});
      } else {
        entrants.push_back({.name = plugins_[k].name, .plugin = &plugins_[k]});
      }
    }
    if (entrants.empty() && faulty.empty()) {
      say(fmt::format("{}: passed over, as --kernels names none of its kernels",
                      label_of(dataset)));
      return;
    }
    compare::Comparison& comparison = comparisons_.emplace_back(
        measure(dataset, entrants, settings_.method, [&](const std::string& step) {
          show_status(text::printable(fmt::format("{}: {}", label_of(dataset), step)));
        }));
    describe(comparison, selection_.isa());
    show_status({});
    comparison.left_out.insert(comparison.left_out.end(), faulty.begin(), faulty.end());
    for (const compare::PluginFault& fault : comparison.faults) {
      say_fault(fault, *dataset.puzzle);
      faults_[fault.plugin - plugins_.data()] = fault.what();
      status_ = kBadInput;
    }
  }

  const Settings& settings_;
  std::vector<core::Isa> isas_;
  core::Selection selection_;
  std::vector<compare::Plugin> plugins_;
  std::vector<std::optional<std::string>> faults_;  ///< of each plugin
  std::vector<compare::Comparison> comparisons_;
  int status_ = kOk;
};

int run(Settings settings, const std::vector<std::string>& paths) {
  require_svg_path("--chart", settings.chart);
  settings.load.paths = paths;
  // There are many families, so each gets the fewest repetitions that give a 95% interval.
  if (paths.empty()) settings.method.least_seconds /= 4;
  if (settings.method.repetitions == 0) settings.method.repetitions = paths.empty() ? 6 : 9;
  return Run(settings).run();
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
      .summary = "Time the kernels side by side, your own among them",
      .description =
          "It checks the kernels' answers, and then times them in turns on one thread. With no "
          "PATH\n"
          "it generates every family of inputs, and shows which kernel wins each on this CPU.",
      .operands = {"[PATH...]", 0, Operands::kAny},
      .options = {list_option("--kernels", "The kernels (default: all)", kernels,
                              settings->kernels),
                  repeated_option("--plugin", "FILE", "Your own kernel, as a shared library",
                                  settings->plugins),
                  baseline,
                  list_option("--isa", "Instruction sets, or all (default: the CPU's best)",
                              isa_names(), settings->isas),
                  count_option("--repetitions", "R",
                               "Timings of each kernel (default: 9, or 6 with no PATH)", 1, 1000,
                               method.repetitions),
                  seconds_option("--budget",
                                 "Leave out a kernel that needs more for one pass (default: 3)",
                                 method.budget_seconds),
                  plugin_timeout_option(method.timeout_seconds),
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
