// `gridbfs compare`: times kernels side by side, and prints the results.
#include <set>

#include <unistd.h>

#include "batch/commands/solving.hpp"
#include "batch/commands/timing.hpp"
#include "batch/report/progress.hpp"
#include "batch/system/terminal.hpp"
#include "batch/timing/callgrind.hpp"
#include "batch/timing/kernel_process.hpp"
#include "batch/timing_report/render.hpp"

namespace gridbfs::batch::compare {
namespace {

std::vector<core::Isa> choose_isas(const std::vector<std::string>& names) {
  if (names == std::vector<std::string>{"all"}) return core::usable_isas();
  std::vector<core::Isa> isas(names.size());
  std::ranges::transform(names, isas.begin(), core::choose_isa);
  return isas.empty() ? std::vector{core::choose_isa()} : isas;
}

/// Returns the built-in kernels in list order, and then the plugins. The baseline runs whether
/// --kernels lists it or not.
std::vector<Candidate> candidates_of(const core::Puzzle& puzzle, const Options& options,
                                     std::span<Plugin> plugins) {
  const std::vector<core::Isa> isas = choose_isas(options.isas);
  const bool takes_all = plugins.empty() || options.method.slower_percent < 0;
  std::vector<Candidate> candidates;
  for (const core::Kernel& kernel : puzzle.kernels) {
    const bool is_listed =
        options.kernels.empty() ? takes_all : contains(options.kernels, kernel.name);
    if (!is_listed && kernel.name != options.method.baseline) continue;
    for (const core::Isa isa : std::span(isas).last(kernel.is_vector() ? isas.size() : 1))
      candidates.push_back(candidate_of(kernel, isa, isas.size() > 1));
  }
  for (Plugin& plugin : plugins) {
    if (plugin.max_n(puzzle) > 0) candidates.push_back(candidate_of(plugin, puzzle));
  }
  return candidates;
}

/// Throws UsageError if --count asks for more cases than --memory holds.
void require_count_fits(const Dataset& dataset, const Method& method) {
  const std::size_t limit = std::max<std::size_t>(dataset.cases_that_fit(method.memory_mb), 1);
  if (std::cmp_greater(method.count, limit))
    throw UsageError("--count {} of N={} needs more than --memory; that many MB hold {}",
                     method.count, dataset.generated_n(), counted(limit, "case"));
}

/// Runs every measurement on one dataset. Generated cases are freed afterwards, since those of all
/// families would not fit in memory.
Comparison compare_on_dataset(Dataset& dataset, const std::vector<Candidate>& candidates,
                              const Options& options, const Method& method,
                              const OnProgress& on_progress) {
  constexpr std::size_t kSpansForSlowest = 12;
  const bool is_generated = dataset.is_generated();
  if (is_generated) require_count_fits(dataset, method);
  Comparison comparison = measure(dataset, candidates, method, on_progress);
  if (options.counters) {
    if (is_generated) generate_first_cases(dataset, method, cases_to_simulate(dataset));
    simulate(comparison, is_generated, !options.isas.empty());
  }
  if (is_generated) {
    const std::size_t enough = options.slowest > 0
                                   ? kSpansForSlowest * dataset.cases_per_span()
                                   : 2 * kValuesToDefeatPredictor / dataset.values_per_case() + 2;
    generate_first_cases(dataset, method, std::min(enough, comparison.timed_cases));
  }
  if (options.slowest > 0) find_slowest(comparison, method, options.slowest);
  summarize_dataset(comparison, choose_isas(options.isas).back());
  if (!is_generated) return comparison;
  dataset.grids = {};
  dataset.cases = comparison.timed_cases;
  return comparison;
}

/// Prints each kernel that is slower than --fail-if-slower allows, and returns true if there is
/// any. Throws RunError if no kernel could be compared with the baseline.
bool report_regressions(Comparisons comparisons, const Method& method) {
  bool has_tested = false;
  bool is_found = false;
  const auto report_slower = [&](const Comparison& one, const std::string& name,
                                 const std::string& how) {
    say("{}: {} is more than {:g}% slower than {}: {}", one.dataset->label(), name,
        method.slower_percent, method.baseline, how);
    is_found = true;
  };
  for (const Comparison& one : comparisons) {
    if (one.find(method.baseline, &Candidate::kernel_name) == nullptr) continue;
    for (const Timing& timing : one.ranking) {
      const Ratio& ratio = timing.speedup;
      has_tested = has_tested || (timing.candidate.name != one.baseline && ratio.has_interval());
      if (is_slower(ratio, method.slower_percent))
        report_slower(one, timing.candidate.name,
                      fmt::format("it takes {:.1f}% to {:.1f}% longer", 100 / ratio.high - 100,
                                  100 / ratio.low - 100));
    }
    for (const LeftOut& kernel : one.left_out) {
      if (kernel.is_too_slow) report_slower(one, kernel.name, kernel.reason);
    }
  }
  if (has_tested || is_found) return is_found;
  throw RunError(
      "--fail-if-slower has tested nothing: it needs {} and another kernel on the same data, and "
      "three repetitions",
      method.baseline);
}

void print_results(Comparisons comparisons, const Options& options, const std::string& format,
                   std::optional<Output>& chart) {
  const bool by_size =
      options.by_size || std::set(options.sizes.begin(), options.sizes.end()).size() > 1;
  const TableLayout layout{by_size, options.method.baseline};
  const std::string slowest = slowest_text(comparisons, options.slowest);
  const core::TextStyle style = style_of(STDOUT_FILENO);
  if (format == "text") {
    const std::string tables = uses_tables(comparisons) ? tables_text(comparisons, layout, style)
                                                        : ranking_text(comparisons, style);
    print(report::wrapped(tables + slowest));
  } else {
    // Nobody would see the caveats inside JSON or CSV, so they go to standard error.
    const auto where = [&](std::span<const Comparison* const> affected) {
      const auto label_of = [](const Comparison* one) { return one->dataset->label(); };
      return comparisons.size() > 1 ? " on " + join_with_and(affected, label_of) : "";
    };
    for (const std::string& caveat : caveats_of(comparisons, where)) say(caveat);
    for (const std::string& line : text::split(format == "csv" ? slowest : "", '\n')) say(line);
    print((format == "json" ? render_json : render_csv)(comparisons));
  }
  if (!chart) return;
  chart->write(render_chart(comparisons, layout));
  chart->finish();
}

}  // namespace

void generate_first_cases(Dataset& dataset, const Method& method, std::size_t usual) {
  require_count_fits(dataset, method);
  const std::size_t fitting = std::min(usual, dataset.cases_that_fit(method.memory_mb));
  generate_range({0, method.count > 0 ? method.count : std::max<std::size_t>(fitting, 1)}, dataset);
}

bool wants_generated_cases(const BatchOptions& inputs, const Options& options) {
  const bool asks = !options.sizes.empty() || !options.families.empty() || options.method.count > 0;
  if (asks && !inputs.paths.empty())
    throw UsageError(
        "--size, --family and --count generate inputs, so they take no PATH; 'gridbfs compare "
        "--by-size' splits your own files by size");
  return asks;
}

std::vector<Dataset> choose_families(const std::string& only, const Options& options,
                                     std::span<Plugin> plugins, std::uint64_t seed) {
  const std::vector<std::string> known = core::family_names(core::choose_puzzles(only));
  const std::vector<std::string>& families = options.families.empty() ? known : options.families;
  for (const std::string& family : families) {
    if (!contains(known, family))
      throw UsageError("there is no {}family '{}'; choose from {}", only.empty() ? "" : only + ' ',
                       family, fmt::join(known, ", "));
  }
  std::set<int> sizes(options.sizes.begin(), options.sizes.end());
  if (sizes.empty()) sizes.insert(0);
  std::vector<Dataset> datasets;
  for (const core::Puzzle& puzzle : core::choose_puzzles(only)) {
    const std::vector<Candidate> all = candidates_of(puzzle, options, plugins);
    const bool is_solved =
        plugins.empty() ? !all.empty() : std::ranges::any_of(all, &Candidate::is_plugin);
    for (const core::Family& family : puzzle.families) {
      if ((only.empty() && !is_solved) || !contains(families, family.name)) continue;
      if (*sizes.rbegin() > puzzle.syntax.max_n)
        throw UsageError(
            "{} takes a --size from 1 to {}, not {}; --puzzle or --family picks the puzzle",
            puzzle.name, puzzle.syntax.max_n, *sizes.rbegin());
      for (const int size : sizes) datasets.push_back(generate(puzzle, family, size, 0, seed));
    }
  }
  if (!datasets.empty()) return datasets;
  throw UsageError("no kernel or plugin that is asked for solves {}; see 'gridbfs kernels'",
                   fmt::join(families, " or "));
}

void require_function(const Plugin& plugin, std::span<const Dataset> datasets) {
  if (std::ranges::none_of(datasets,
                           [&](const Dataset& one) { return plugin.max_n(*one.puzzle) > 0; }))
    throw RunError("the plugin {} has no function gridbfs_{}, which this data needs", plugin.path,
                   datasets.front().puzzle->name);
}

bool compare(const BatchOptions& inputs, const Options& options, const std::string& format,
             std::uint64_t seed) {
  report::require_svg_path("--chart", options.chart);
  const bool has_no_paths = inputs.paths.empty();
  wants_generated_cases(inputs, options);  // This rejects --family and its like beside a PATH.
  if (options.method.slower_percent >= 0 && options.method.baseline.empty())
    throw UsageError("--fail-if-slower goes with --baseline");
  if (options.counters) require_valgrind();
  if (has_no_paths && options.by_size)
    throw UsageError("--by-size needs a PATH; --size N,... generates inputs of several sizes");
  const core::Isa isa = choose_isas(options.isas).back();
  std::vector<Plugin> plugins = find_plugins(options.plugins, options.plugin_timeout);
  const auto require_kernel = [&](const std::string& name) {
    if (!name.empty() && std::ranges::count(plugins, name, &Plugin::name) == 0)
      core::require_kernel(inputs.puzzle, name);
  };
  std::ranges::for_each(options.kernels, require_kernel);
  require_kernel(options.method.baseline);

  std::optional<Output> chart;  // It is opened first, so that a bad path wastes no measurement.
  if (!options.chart.empty()) chart.emplace(options.chart);

  BatchOptions on_isa = inputs;
  on_isa.isa = name_of(isa);
  LoadedDatasets loaded =
      has_no_paths ? LoadedDatasets{choose_families(inputs.puzzle, options, plugins, seed)}
                   : load(on_isa, options.method.memory_mb, seed, options.by_size);
  if (loaded.datasets.empty()) return loaded.all_valid;
  for (const Plugin& plugin : plugins) require_function(plugin, loaded.datasets);
  for (Plugin& plugin : plugins)
    validate_plugin(plugin, loaded.datasets, options.method.budget_seconds);
  Method method = options.method;
  // A table with a column for each family or size should not take minutes.
  method.seconds =
      method.budget_seconds / (loaded.datasets.size() > 2 && method.slower_percent < 0 ? 3 : 1);
  std::vector<Comparison> comparisons;
  for (Dataset& dataset : loaded.datasets) {
    const std::vector<Candidate> candidates = candidates_of(*dataset.puzzle, options, plugins);
    if (candidates.empty()) {
      say("{}: skipped, as --kernels names none of its kernels", dataset.label());
      continue;
    }
    const auto on_progress = [&](const std::string& step, double fraction) {
      const double done = static_cast<double>(&dataset - loaded.datasets.data()) + fraction;
      const std::string bar = report::progress_bar(ratio(done, loaded.datasets.size()));
      show_status(printable(fmt::format("{}  {}: {}", bar, dataset.label(), step)));
    };
    try {
      comparisons.push_back(compare_on_dataset(dataset, candidates, options, method, on_progress));
    } catch (const Disagreement& error) {
      say(error.what());
      return false;
    }
  }

  print_results(comparisons, options, format, chart);
  if (!std::ranges::all_of(plugins, &std::string::empty, &Plugin::error)) return false;
  if (std::ranges::all_of(comparisons, [](const Comparison& one) { return one.ranking.empty(); }))
    throw std::runtime_error("none of the kernels can take this data");
  if (method.slower_percent >= 0 && report_regressions(comparisons, method)) return false;
  return loaded.all_valid;
}

}  // namespace gridbfs::batch::compare
