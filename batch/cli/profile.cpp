#include <memory>

#include "batch/cli/options.hpp"
#include "batch/cli/plugins.hpp"
#include "batch/cli/terminal.hpp"
#include "batch/report/quantities.hpp"
#include "batch/run/stopwatch.hpp"
#include "kernels/text/characters.hpp"

namespace gridbfs::cli {
namespace {

struct Settings {
  compare::LoadOptions load;
  std::string puzzle;
  std::string kernel;
  std::string isa;
  std::vector<std::string> plugins;
  compare::Method method{.budget_seconds = std::numeric_limits<double>::infinity()};
  double seconds = 5;
  int passes = 0;
};

void keep_running(const Settings& settings, const compare::Dataset& dataset, core::Solver solver) {
  const auto spans = dataset.spans();
  core::Answers answers;
  const batch::Stopwatch watch;
  const auto has_time = [&] { return settings.passes > 0 || watch.seconds() < settings.seconds; };
  std::size_t cases = 0;
  for (int pass = 0; settings.passes > 0 ? pass < settings.passes : has_time(); ++pass) {
    for (const auto span : spans) {
      if (cases > 0 && !has_time()) break;
      solver.solve(span, answers);
      cases += span.size();
    }
  }
  const double seconds = watch.seconds();
  print(fmt::format("{} {}: {} in {}, {} a case\n", dataset.puzzle->name,
                    text::printable(solver.kernel().name), text::counted(cases, "case"),
                    report::duration(seconds),
                    report::duration(seconds / static_cast<double>(cases))));
}

/// It runs in this process, where a profiler sees its symbols, once it has proved right in another.
bool profile_plugin(const Settings& settings, const compare::Plugin& plugin,
                    std::span<const compare::Dataset> datasets) {
  if (vet(plugin, datasets, settings.method)) return false;
  process::set_judges_limits();
  for (const compare::Dataset& dataset : datasets) {
    if (plugin.max_n(*dataset.puzzle) == 0) continue;
    if (const std::string reason = misfit({.plugin = &plugin}, dataset); !reason.empty())
      throw std::runtime_error(fmt::format("the plugin {}: {}", plugin.path, reason));
    compare::Pulse pulse{};
    const core::Kernel kernel = load_kernel(plugin, *dataset.puzzle, pulse);
    keep_running(settings, dataset, {kernel, core::choose_isa()});
  }
  return true;
}

int profile(Settings settings, const std::vector<std::string>& paths) {
  const core::Selection selection(settings.puzzle, settings.kernel, settings.isa);
  if (settings.plugins.size() + (settings.kernel.empty() ? 0 : 1) > 1)
    throw UsageError("profile runs one kernel: give one --plugin, or --kernel");
  const auto plugins = compare::find_plugins(settings.plugins, settings.method.timeout_seconds);
  int status = kOk;
  settings.load.paths = paths;
  const auto datasets = compare::load(settings.load, selection, [&](const std::string& message) {
    say(message);
    status = kBadInput;
  });
  if (!plugins.empty() && !datasets.empty())
    return profile_plugin(settings, plugins.front(), datasets) ? status : kBadInput;
  for (const compare::Dataset& dataset : datasets) {
    keep_running(settings, dataset, selection.solver(*dataset.puzzle));
  }
  return status;
}

}  // namespace

Command profile_command() {
  const auto settings = std::make_shared<Settings>();
  return {
      .name = "profile",
      .summary = "Keep one kernel running, for perf or callgrind",
      .description = "It loads the data once, and then does nothing but solve it, on one thread.",
      .operands = {"PATH...", 1, Operands::kAny},
      .options = {kernel_option(settings->kernel),
                  {"--plugin", "FILE", "Your own kernel instead, as a shared library",
                   [settings = settings.get()](const std::string& path) {
                     settings->plugins.push_back(path);
                   }},
                  plugin_timeout_option(settings->method.timeout_seconds),
                  isa_option(settings->isa),
                  seconds_option("--seconds", "How long, for each puzzle (default: 5)",
                                 settings->seconds),
                  count_option("--passes", "K", "Solve the data exactly this often instead", 1,
                               1'000'000'000, settings->passes),
                  memory_option(settings->load.memory_mb),
                  seed_option(settings->load.seed),
                  glob_option(settings->load.globs),
                  puzzle_option(settings->puzzle)},
      .example = "perf record gridbfs profile boards --kernel copy-map",
      .run = [settings](const auto& paths) { return profile(*settings, paths); },
  };
}

}  // namespace gridbfs::cli
