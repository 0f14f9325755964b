#include <set>

#include <nlohmann/json.hpp>
#include <unistd.h>

#include "batch/commands/solving.hpp"
#include "batch/commands/timing.hpp"
#include "batch/report/progress.hpp"
#include "batch/sandbox/subprocess.hpp"
#include "batch/system/terminal.hpp"
#include "batch/timing/callgrind.hpp"
#include "batch/timing/describe.hpp"
#include "batch/timing/kernel_process.hpp"
#include "batch/timing/slowest.hpp"
#include "batch/timing_report/render.hpp"

namespace gridbfs::batch::compare {
namespace {

std::vector<core::Isa> choose_isas(const std::vector<std::string>& names) {
  if (names == std::vector<std::string>{"all"}) return core::usable_isas();
  std::vector<core::Isa> isas(names.size());
  std::ranges::transform(names, isas.begin(), core::choose_isa);
  return isas.empty() ? std::vector{core::choose_isa()} : isas;
}

/// Returns the kernels in the ladder's order, and then the plugins. The baseline runs whether
/// --kernels lists it or not.
std::vector<Candidate> candidates_of(const core::Puzzle& puzzle, const Options& options,
                                     std::span<Plugin> plugins) {
  const std::vector<core::Isa> isas = choose_isas(options.isas);
  const bool takes_all = plugins.empty() || options.method.slower_percent < 0;
  std::vector<Candidate> candidates;
  for (const core::Kernel& kernel : puzzle.kernels) {
    const bool listed =
        options.kernels.empty() ? takes_all : contains(options.kernels, kernel.name);
    if (!listed && kernel.name != options.method.baseline) continue;
    for (const core::Isa isa : std::span(isas).last(kernel.is_vector() ? isas.size() : 1))
      candidates.push_back(candidate_of(kernel, isa, isas.size() > 1));
  }
  for (Plugin& plugin : plugins) {
    if (plugin.max_n(puzzle) > 0) candidates.push_back(candidate_of(plugin, puzzle));
  }
  return candidates;
}

/// Returns how many of a family's cases --memory holds. Throws UsageError if --count is more.
std::size_t most_cases(const Dataset& dataset, const Method& method) {
  const std::size_t bytes =
      dataset.puzzle->syntax.value_count(dataset.generated_n()) + sizeof(core::Grid);
  const std::size_t most =
      std::max<std::size_t>(std::size_t{1 << 20} * method.memory_mb / bytes, 1);
  if (std::cmp_greater(method.count, most))
    throw UsageError("--count {} of N={} needs more than --memory; that many MB hold {}",
                     method.count, dataset.generated_n(), counted(most, "case"));
  return most;
}

/// Generates the family's first cases: as many as --count says, or else about `usual`.
void generate_first_cases(Dataset& dataset, const Method& method, std::size_t usual) {
  const std::size_t most = most_cases(dataset, method);
  generate_range({0, method.count > 0 ? method.count : std::clamp<std::size_t>(usual, 1, most)},
                 dataset);
}

/// Returns true if the call asks for generated cases. Throws UsageError if it has paths too.
bool generates(const BatchOptions& inputs, const Options& options) {
  const bool asks = !options.sizes.empty() || !options.families.empty() || options.method.count > 0;
  if (asks && !inputs.paths.empty())
    throw UsageError(
        "--size, --family and --count generate inputs, so they take no PATH; 'gridbfs compare "
        "--by-size' splits your "
        "own files by size");
  return asks;
}

/// Returns an empty dataset for each family and size that is asked for. Unless a puzzle is named,
/// they are those of the puzzles that a plugin solves, or without plugins a kernel.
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

/// Returns the comparison on one dataset. Generated cases are let go afterwards, since those of all
/// families would not fit the memory.
Comparison compare_on(Dataset& dataset, const std::vector<Candidate>& candidates,
                      const Options& options, const Method& method, const OnStep& on_step) {
  constexpr std::size_t kSpansForSlowest = 12;
  const bool is_generated = dataset.is_generated();
  if (is_generated) most_cases(dataset, method);
  Comparison comparison = measure(dataset, candidates, method, on_step);
  if (options.counters) {
    if (is_generated) generate_first_cases(dataset, method, cases_to_simulate(dataset));
    simulate(comparison, is_generated, !options.isas.empty());
  }
  if (is_generated) {
    const std::size_t values = dataset.puzzle->syntax.value_count(dataset.generated_n());
    const std::size_t span = cases_in_a_span(*dataset.puzzle, dataset.generated_n());
    const std::size_t enough =
        options.slowest > 0 ? kSpansForSlowest * span : 2 * kValuesPastLearning / values + 2;
    generate_first_cases(dataset, method, std::min(enough, comparison.timed_cases));
  }
  if (options.slowest > 0) find_slowest(comparison, method, options.slowest);
  describe(comparison, choose_isas(options.isas).back());
  if (!is_generated) return comparison;
  dataset.grids = {};
  dataset.cases = comparison.timed_cases;
  return comparison;
}

/// Says which kernels are slower than the baseline by more than that, and returns true if any is.
/// Throws RunError if there was nothing to hold against the baseline.
bool finds_slower(Comparisons comparisons, const Method& method) {
  bool has_tested = false;
  bool is_found = false;
  const auto tell = [&](const Comparison& one, const std::string& name, const std::string& how) {
    say("{}: {} is more than {:g}% slower than {}: {}", one.dataset->label(), name,
        method.slower_percent, method.baseline, how);
    is_found = true;
  };
  for (const Comparison& one : comparisons) {
    const auto is_baseline = [&](const Timing& timing) {
      return timing.candidate.kernel_name == method.baseline;
    };
    if (std::ranges::none_of(one.ranking, is_baseline)) continue;
    for (const Timing& timing : one.ranking) {
      const Ratio& ratio = timing.speedup;
      has_tested = has_tested || (timing.candidate.name != one.baseline && ratio.has_interval());
      if (is_slower(ratio, method.slower_percent))
        tell(one, timing.candidate.name,
             fmt::format("it takes {:.1f}% to {:.1f}% longer", 100 / ratio.high - 100,
                         100 / ratio.low - 100));
    }
    for (const LeftOut& kernel : one.left_out) {
      if (kernel.is_too_slow) tell(one, kernel.name, kernel.reason);
    }
  }
  if (has_tested || is_found) return is_found;
  throw RunError(
      "--fail-if-slower has tested nothing: it needs {} and another kernel on the same data, and "
      "three repetitions",
      method.baseline);
}

void require_function(const Plugin& plugin, std::span<const Dataset> datasets) {
  if (std::ranges::none_of(datasets,
                           [&](const Dataset& one) { return plugin.max_n(*one.puzzle) > 0; }))
    throw RunError("the plugin {} has no function gridbfs_{}, which this data needs", plugin.path,
                   datasets.front().puzzle->name);
}

void show(Comparisons comparisons, const Options& options, const std::string& format) {
  const bool by_size =
      options.by_size || std::set(options.sizes.begin(), options.sizes.end()).size() > 1;
  const SheetLayout layout{by_size, options.method.baseline};
  const bool as_sheets = !comparisons.empty() && comparisons.front().dataset->is_column();
  const std::string slowest = slowest_text(comparisons, options.slowest);
  const core::TextStyle style = style_of(STDOUT_FILENO);
  if (format == "text") {
    print((as_sheets ? sheets_text(comparisons, layout, style) : ranking_text(comparisons, style)) +
          slowest);
  } else {
    // The formats for programs have no place for these that a person would see.
    const auto label_of = [](const Comparison& one) { return one.dataset->label(); };
    const auto where = [&](std::span<const std::string> labels) {
      return comparisons.size() > 1 ? " on " + listed(labels) : "";
    };
    for (const std::string& caveat : caveats_of(comparisons, label_of, where)) say(caveat);
    for (const std::string& line : text::split(format == "csv" ? slowest : "", '\n')) say(line);
    print((format == "json" ? render_json : render_csv)(comparisons));
  }
  if (!options.chart.empty())
    save(options.chart, as_sheets ? sheets_chart(comparisons, layout) : ranking_chart(comparisons));
}

Loaded datasets_to_profile(const BatchOptions& inputs, Options options, std::span<Plugin> plugins,
                           std::uint64_t seed) {
  constexpr std::size_t kSpans = 12;
  if (!generates(inputs, options)) {
    if (inputs.paths.empty()) throw UsageError("profile needs a PATH, or --family");
    return load(inputs, options.method.memory_mb, seed);
  }
  options.kernels = {inputs.kernel.empty() ? "auto" : inputs.kernel};
  Loaded loaded{choose_families(inputs.puzzle, options, plugins, seed)};
  for (Dataset& dataset : loaded.datasets)
    generate_first_cases(dataset, options.method,
                         kSpans * cases_in_a_span(*dataset.puzzle, dataset.generated_n()));
  return loaded;
}

void keep_running(const Options& options, const Dataset& dataset, core::Solver solver) {
  const Spans spans = dataset.spans();
  core::Answers answers;
  const Stopwatch watch;
  const auto has_time = [&] { return options.passes > 0 || watch.seconds() < options.seconds; };
  std::size_t cases = 0;
  for (int pass = 0; options.passes > 0 ? pass < options.passes : has_time(); ++pass) {
    for (const auto span : spans) {
      if (cases > 0 && !has_time()) break;
      solver.solve(span, answers);
      cases += span.size();
    }
  }
  const double seconds = watch.seconds();
  print("{} {}: {} in {}, {} a case\n", dataset.label(), printable(solver.kernel().name),
        counted(cases, "case"), report::duration(seconds),
        report::duration(seconds / static_cast<double>(cases)));
}

}  // namespace

bool compare(const BatchOptions& inputs, const Options& options, const std::string& format,
             std::uint64_t seed) {
  report::require_svg_path("--chart", options.chart);
  const bool is_survey = inputs.paths.empty();
  generates(inputs, options);
  if (options.method.slower_percent >= 0 && options.method.baseline.empty())
    throw UsageError("--fail-if-slower goes with --baseline");
  if (options.counters) require_valgrind();
  if (is_survey && options.by_size)
    throw UsageError("--by-size needs a PATH; --size N,... generates inputs of several sizes");
  const core::Isa isa = choose_isas(options.isas).back();
  std::vector<Plugin> plugins = find_plugins(options.plugins, options.plugin_timeout);
  const auto require_kernel = [&](const std::string& name) {
    if (!name.empty() && std::ranges::count(plugins, name, &Plugin::name) == 0)
      core::require_kernel(inputs.puzzle, name);
  };
  std::ranges::for_each(options.kernels, require_kernel);
  require_kernel(options.method.baseline);

  BatchOptions on_isa = inputs;
  on_isa.isa = name_of(isa);
  Loaded loaded = is_survey ? Loaded{choose_families(inputs.puzzle, options, plugins, seed)}
                            : load(on_isa, options.method.memory_mb, seed, options.by_size);
  if (loaded.datasets.empty()) return loaded.are_valid;
  for (const Plugin& plugin : plugins) require_function(plugin, loaded.datasets);
  for (Plugin& plugin : plugins) vet(plugin, loaded.datasets, options.method.budget_seconds);
  Method method = options.method;
  // A table with a column for each family or size should not take minutes.
  method.seconds =
      method.budget_seconds / (loaded.datasets.size() > 2 && method.slower_percent < 0 ? 3 : 1);
  std::vector<Comparison> comparisons;
  for (Dataset& dataset : loaded.datasets) {
    const std::vector<Candidate> candidates = candidates_of(*dataset.puzzle, options, plugins);
    if (candidates.empty()) {
      say("{}: passed over, as --kernels names none of its kernels", dataset.label());
      continue;
    }
    const auto on_step = [&](const std::string& step, double share) {
      const double done = static_cast<double>(&dataset - loaded.datasets.data()) + share;
      const std::string bar = report::progress_bar(ratio(done, loaded.datasets.size()));
      show_status(printable(fmt::format("{}  {}: {}", bar, dataset.label(), step)));
    };
    try {
      comparisons.push_back(compare_on(dataset, candidates, options, method, on_step));
    } catch (const Disagreement& error) {
      say(error.what());
      return false;
    }
  }

  show(comparisons, options, format);
  if (!std::ranges::all_of(plugins, &std::string::empty, &Plugin::fault)) return false;
  if (std::ranges::all_of(comparisons, [](const Comparison& one) { return one.ranking.empty(); }))
    throw std::runtime_error("none of the kernels can take this data");
  if (method.slower_percent >= 0 && finds_slower(comparisons, method)) return false;
  return loaded.are_valid;
}

bool profile(const BatchOptions& inputs, const Options& options, std::uint64_t seed) {
  const core::Selection selection = selection_of(inputs);
  if (options.plugins.size() + (inputs.kernel.empty() ? 0 : 1) > 1)
    throw UsageError("profile runs one kernel: give one --plugin, or --kernel");
  if (options.no_check && options.plugins.empty())
    throw UsageError("--no-check goes with --plugin");
  std::vector<Plugin> plugins =
      find_plugins(options.plugins, options.plugin_timeout, !options.no_check);
  auto [datasets, are_valid] = datasets_to_profile(inputs, options, plugins, seed);
  if (plugins.empty() || datasets.empty()) {
    for (const Dataset& dataset : datasets)
      keep_running(options, dataset, selection.solver(*dataset.puzzle));
    return are_valid;
  }
  // A plugin runs in this process, where a profiler sees its symbols, once it has proved right in
  // another, or at once with --no-check.
  Plugin& plugin = plugins.front();
  require_function(plugin, datasets);
  if (!options.no_check) vet(plugin, datasets, std::numeric_limits<double>::infinity());
  if (!plugin.fault.empty()) return false;
  set_judges_limits();
  for (const Dataset& dataset : datasets) {
    if (plugin.max_n(*dataset.puzzle) == 0) continue;
    try {
      candidate_of(plugin, *dataset.puzzle).require_fit(dataset);
    } catch (const CannotTime& reason) {
      throw RunError("the plugin {}: {}", plugin.path, reason.what());
    }
    CallRecord record{};
    const core::Kernel kernel = load_kernel(plugin, *dataset.puzzle, record);
    keep_running(options, dataset, {kernel, core::choose_isa()});
  }
  return are_valid;
}

void list_kernels(const std::string& only, const std::string& format) {
  std::vector<std::string> isas;
  for (const core::Isa isa : core::usable_isas()) isas.emplace_back(name_of(isa));
  nlohmann::ordered_json json = nlohmann::ordered_json::array();
  report::Table table({{"puzzle", '<', 7},
                       {"kernel", '<', 13},
                       {"max N"},
                       {"instruction sets", '<', 17, 2},
                       {"idea", '<'}});
  for (const core::Puzzle& puzzle : core::choose_puzzles(only)) {
    for (const core::Kernel& kernel : puzzle.kernels) {
      table.add({std::string(puzzle.name), std::string(kernel.name), std::to_string(kernel.max_n),
                 kernel.is_vector() ? fmt::format("{}", fmt::join(isas, ",")) : "any (scalar)",
                 std::string(kernel.idea)});
      json.push_back({{"puzzle", puzzle.name},
                      {"name", kernel.name},
                      {"idea", kernel.idea},
                      {"max_n", kernel.max_n},
                      {"vector", kernel.is_vector()},
                      {"isas", isas}});
    }
  }
  print(format == "json" ? json.dump(2) + '\n' : table.text());
}

}  // namespace gridbfs::batch::compare
