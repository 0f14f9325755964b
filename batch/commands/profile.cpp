// `gridbfs profile`: runs one kernel in a loop, for a profiler or a debugger to observe.
#include "batch/commands/timing.hpp"
#include "batch/report/table.hpp"
#include "batch/system/terminal.hpp"
#include "batch/timing/kernel_process.hpp"

namespace gridbfs::batch::compare {
namespace {

LoadedDatasets datasets_to_profile(const BatchOptions& inputs, Options options,
                                   std::span<Plugin> plugins, std::uint64_t seed) {
  constexpr std::size_t kSpans = 12;
  if (!wants_generated_cases(inputs, options)) {
    if (inputs.paths.empty()) throw UsageError("profile needs a PATH, or --family");
    return load(inputs, options.method.memory_mb, seed);
  }
  options.kernels = {inputs.kernel.empty() ? "auto" : inputs.kernel};
  LoadedDatasets loaded{choose_families(inputs.puzzle, options, plugins, seed)};
  for (Dataset& dataset : loaded.datasets)
    generate_first_cases(dataset, options.method, kSpans * dataset.cases_per_span());
  return loaded;
}

void run_kernel_loop(const Options& options, const Dataset& dataset, core::Solver solver) {
  const Spans spans = dataset.spans();
  core::Answers answers;
  const Stopwatch watch;
  const double background_before = background_cpu_seconds();
  const CpuTimer timer;
  const auto has_time = [&] { return options.passes > 0 || watch.seconds() < options.seconds; };
  std::size_t cases = 0;
  for (int pass = 0; options.passes > 0 ? pass < options.passes : has_time(); ++pass) {
    for (const auto span : spans) {
      if (cases > 0 && !has_time()) break;
      solver.solve(span, answers);
      cases += span.size();
    }
  }
  const double seconds =
      timer.sample(cases).seconds + std::max(background_cpu_seconds() - background_before, 0.0);
  print("{} {}: {} in {} of CPU time, {} per case\n", dataset.label(),
        printable(solver.kernel().name), counted(cases, "case"), report::duration(seconds),
        report::duration(ratio(seconds, cases)));
}

}  // namespace

bool profile(const BatchOptions& inputs, const Options& options, std::uint64_t seed) {
  const core::Selection selection = selection_of(inputs);
  if (options.plugins.size() + (inputs.kernel.empty() ? 0 : 1) > 1)
    throw UsageError("profile runs one kernel: give one --plugin, or --kernel");
  if (options.no_check && options.plugins.empty())
    throw UsageError("--no-check goes with --plugin");
  std::vector<Plugin> plugins =
      find_plugins(options.plugins, options.plugin_timeout, !options.no_check);
  auto [datasets, all_valid] = datasets_to_profile(inputs, options, plugins, seed);
  if (plugins.empty() || datasets.empty()) {
    for (const Dataset& dataset : datasets)
      run_kernel_loop(options, dataset, selection.solver(*dataset.puzzle));
    return all_valid;
  }
  // A plugin runs in this process, where a profiler sees its symbols. It is first checked in a
  // subprocess, unless --no-check is given.
  Plugin& plugin = plugins.front();
  require_function(plugin, datasets);
  if (!options.no_check) validate_plugin(plugin, datasets, std::numeric_limits<double>::infinity());
  if (!plugin.error.empty()) return false;
  set_judge_limits();
  for (const Dataset& dataset : datasets) {
    if (plugin.max_n(*dataset.puzzle) == 0) continue;
    try {
      candidate_of(plugin, *dataset.puzzle).require_fit(dataset);
    } catch (const CannotTime& reason) {
      throw RunError("the plugin {}: {}", plugin.path, reason.what());
    }
    CallRecord record{};
    const core::Kernel kernel = load_kernel(plugin, *dataset.puzzle, record);
    run_kernel_loop(options, dataset, {kernel, core::choose_isa()});
  }
  return all_valid;
}

}  // namespace gridbfs::batch::compare
