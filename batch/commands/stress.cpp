// `gridbfs stress`: differential testing of a program against gridbfs, on the built-in suite and
// then on random inputs. A failing input is shrunk before it is shown.
#include <cmath>

#include "batch/commands/grading.hpp"
#include "batch/discovery/overwrite.hpp"
#include "batch/grading/failure_finder.hpp"
#include "batch/report/table.hpp"
#include "batch/system/machine.hpp"
#include "batch/system/terminal.hpp"

namespace gridbfs::batch::grading {
namespace {

constexpr int kDefaultCases = 1000;
constexpr double kDefaultSeconds = 20;
/// Longer inputs are saved, not printed. The contest's largest shark board has this many lines.
constexpr std::size_t kMaxInputLines = 21;

/// Returns untrusted lines under a title, escaped for a terminal and truncated to its width.
std::string section(std::string_view title, std::span<const std::string> lines) {
  constexpr std::size_t kWidth = 116;
  std::string out = fmt::format("{}:{}\n", title, lines.empty() ? " (nothing)" : "");
  for (const std::string& line : lines)
    out += printable(line.substr(0, kWidth)) + (line.size() > kWidth ? " ...\n" : "\n");
  return out + '\n';
}

/// Prints the input and both outputs within one screen, with the verdict last. Saves the input to
/// `path`, unless that is empty.
void show_failure(const std::string& path, const core::Puzzle& puzzle, const TestRun& failing,
                  const std::string& cause) {
  constexpr std::size_t kShownLines = 3;
  const SolvedInput problem(puzzle, failing.input.view());
  const RunResult& result = failing.result;
  const std::string& input = problem.input_text();
  const bool is_small = std::cmp_less_equal(std::ranges::count(input, '\n'), kMaxInputLines);
  const std::vector<std::string> actual = text::split(result.output.substr(0, 1 << 16), '\n');
  const std::vector<std::string> errors = text::split(result.errors, '\n');

  std::string out =
      is_small ? section(fmt::format("input (N={})", failing.input.n), text::split(input, '\n'))
               : "";
  out += section("expected", text::split(problem.expected_text(), '\n'));
  out += section(actual.size() > kShownLines ? "actual, the first lines" : "actual",
                 std::span(actual).first(std::min(actual.size(), kShownLines)));
  if (!errors.empty())
    out +=
        section("its standard error", std::span(errors).last(std::min(errors.size(), kShownLines)));
  print(out);
  if (!path.empty()) save(path, input);
  if (!path.empty() || !is_small) {
    print("the input (N={}) is in {}\n", failing.input.n,
          printable(path.empty() ? save_input(puzzle, input) : path));
  }
  print("{}{}{}: {}\n", cause, cause.empty() ? "" : "\n", name_of(result.failure),
        printable(result.reason));
}

/// Shrinks the failing input where that helps, and returns the likely cause, or nothing.
std::string explain(FailureFinder& finder, const std::vector<NamedCase>& suite, TestRun& failing) {
  std::vector<TestRun> runs =
      finder.run_suite(suite, {{fingerprint(failing.input), failing.result}});
  const bool has_whole_suite = runs.size() == suite.size();
  runs.push_back(failing);
  // Shrinking a time-out would end on an input that is only just too slow, and passes another time.
  if (failing.result.failure != Failure::time_out) {
    if (std::string cause = diagnose_setup(runs); !cause.empty()) return cause;
    show_status("shrinking the input...");
    runs.push_back(failing = shrink(finder, failing));
  }
  return known_mistake(finder.puzzle(), runs, has_whole_suite);
}

/// Returns input `index` of a run. N grows geometrically with `progress`, from the smallest at 0 to
/// the largest shortly before 1, so that most inputs are small. But half of the inputs have an N of
/// at least 12, however short the run.
core::OwnedGrid random_input(const core::Puzzle& puzzle, std::uint64_t seed, std::uint64_t index,
                             double progress) {
  const core::Syntax& syntax = puzzle.syntax;
  const double low = syntax.contest_min_n + 0.5;
  const double growth = std::pow((syntax.contest_max_n + 1) / low, std::min(progress / 0.97, 1.0));
  core::Random random(seed, index);
  const int min_n = random.below(2) == 0 ? random.value(12, 20) : 0;
  const int n = std::clamp(static_cast<int>(low * growth), min_n, syntax.contest_max_n);
  core::OwnedGrid input = puzzle.families[index % puzzle.families.size()].make(n, random);

  // Every other round of families is partly overwritten with low values: that gives densities
  // between the families', and breaks up their regular shapes.
  if (index / puzzle.families.size() % 2 == 0) return input;
  const int percent = 1 + random.below(70);
  const int highest = random.value(syntax.min_value + 1, syntax.max_value);
  for (std::uint8_t& value : input.values) {
    if (value == syntax.marker || random.below(100) >= percent) continue;
    value = random.value(syntax.min_value, highest);
  }
  return input;
}

std::optional<TestRun> try_generated(FailureFinder& finder, int wanted, std::uint64_t seed) {
  const std::size_t cases = wanted > 0 ? wanted : kDefaultCases;
  const Stopwatch watch;
  return finder.first_failure(cases, [&](std::size_t k) -> std::optional<core::OwnedGrid> {
    // By default elapsed time also drives N up, so that a slow program still reaches large N.
    const double elapsed = wanted > 0 ? 0 : watch.seconds() / kDefaultSeconds;
    if (elapsed >= 1) return std::nullopt;
    const double fraction = static_cast<double>(k + 1) / static_cast<double>(cases);
    return random_input(finder.puzzle(), seed, k, std::max(fraction, 1.2 * elapsed - 0.1));
  });
}

}  // namespace

bool stress(const core::Puzzle& puzzle, const Programs& programs, int cases, std::uint64_t seed,
            const BatchOptions& options) {
  require_no_answered_test_at("--out", options.out);
  if (!options.out.empty()) Output{options.out};  // fail now, not after the search
  Grader grader(programs, options.threads);
  if (grader.names().size() > 1) throw UsageError("stress takes one program; judge takes several");
  FailureFinder finder(puzzle, grader);
  const Stopwatch watch;
  const std::vector<NamedCase> suite = grading::suite(puzzle);

  show_status("searching...");
  auto found = finder.first_failure(suite.size(), [&](std::size_t k) { return suite[k].input; });
  const std::size_t suite_runs = finder.runs();
  const bool is_in_suite = found.has_value();
  if (!found) found = try_generated(finder, cases, seed);
  if (!found) {
    print("{}no failure on {} and {} ({}; N up to {}; seed {}) in {}\n",
          finder.is_stopped() ? "interrupted: " : "", counted(suite_runs, "edge case"),
          counted(finder.runs() - suite_runs, "generated input"),
          fmt::join(core::names_of(puzzle.families), ", "),
          suite_runs > 0 ? suite[suite_runs - 1].input.n : 0, seed,
          report::duration(watch.seconds()));
    return true;
  }
  const core::OwnedGrid original = found->input;
  const std::string name =
      is_in_suite ? fmt::format("the edge case {} (N={})", suite[found->index].name, original.n)
                  : fmt::format("generated input {} (N={})", found->index + 1, original.n);
  say(name + " fails");
  const bool hangs_at_once =
      is_in_suite && found->index == 0 && found->result.failure == Failure::time_out;
  const std::string cause =
      hangs_at_once ? "that is the smallest input, so it may wait or loop at the end of its input"
                    : explain(finder, suite, *found);
  if (found->input != original) print("this input was shrunk from " + name + '\n');
  show_failure(options.out, puzzle, *found, cause);
  return false;
}

}  // namespace gridbfs::batch::grading
