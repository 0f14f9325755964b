#include <filesystem>
#include <memory>
#include <sstream>

#include <fmt/ranges.h>
#include <unistd.h>

#include "batch/cli/interrupt.hpp"
#include "batch/cli/options.hpp"
#include "batch/cli/terminal.hpp"
#include "batch/report/quantities.hpp"
#include "batch/run/stopwatch.hpp"
#include "batch/stress/diagnosis.hpp"
#include "batch/stress/inputs.hpp"
#include "batch/testset/suite.hpp"
#include "kernels/catalog/catalog.hpp"
#include "kernels/text/characters.hpp"

namespace gridbfs::cli {
namespace {

using stress::Finding;
using stress::Tester;
using text::counted;

constexpr int kDefaultCases = 1000;
constexpr double kDefaultSeconds = 20;
constexpr double kShrinkSeconds = 20;
constexpr double kObserveSeconds = 20;
/// The largest shark board has this many.
constexpr std::size_t kInputLines = 21;

struct Settings {
  std::string out;
  std::uint64_t seed = 1;
  int cases = 0;
  double timeout = 2;
  int threads = 0;
};

std::vector<std::string> lines_of(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream all(text);
  for (std::string line; std::getline(all, line);) lines.push_back(line);
  return lines;
}

/// Lines of somebody's text under a title, safe for a terminal and cut to its width.
std::string block(std::string_view title, std::span<const std::string> lines) {
  constexpr std::size_t kWidth = 116;
  std::string out = fmt::format("{}:{}\n", title, lines.empty() ? " (nothing)" : "");
  for (const std::string& line : lines)
    out += text::printable(line.substr(0, kWidth)) + (line.size() > kWidth ? " ...\n" : "\n");
  return out + '\n';
}

/// In the working directory if that can be written, under a name that its contents decide.
std::string keep(const core::Puzzle& puzzle, const std::string& input) {
  const std::string name = fmt::format("{}-failing-{:08x}.in", puzzle.name,
                                       static_cast<std::uint32_t>(std::hash<std::string>()(input)));
  std::string path =
      ::access(".", W_OK) == 0 ? name : (std::filesystem::temp_directory_path() / name).string();
  save_new(path, input);
  return path;
}

/// It fits a screen, and ends on the verdict.
void report(const Settings& settings, const core::Puzzle& puzzle, const Finding& finding,
            const std::string& cause) {
  constexpr std::size_t kShown = 3;
  const judge::Solved problem(puzzle, finding.input.view());
  const judge::Trial& trial = finding.trial;
  const std::string input = problem.input_text();
  const bool is_small = std::cmp_less_equal(std::ranges::count(input, '\n'), kInputLines);
  const std::vector<std::string> actual = lines_of(trial.output.substr(0, 1 << 16));
  const std::vector<std::string> errors = lines_of(trial.errors);

  std::string out =
      is_small ? block(fmt::format("input (N={})", finding.input.n), lines_of(input)) : "";
  out += block("expected", lines_of(problem.right_text()));
  out += block(actual.size() > kShown ? "actual, the first lines" : "actual",
               std::span(actual).first(std::min(actual.size(), kShown)));
  if (!errors.empty())
    out += block("its standard error", std::span(errors).last(std::min(errors.size(), kShown)));
  print(out);
  if (!settings.out.empty()) save(settings.out, input);
  if (!settings.out.empty() || !is_small) {
    const std::string path = settings.out.empty() ? keep(puzzle, input) : settings.out;
    print(fmt::format("the input (N={}) is in {}\n", finding.input.n, text::printable(path)));
  }
  print(fmt::format("{}{}{}: {}\n", cause, cause.empty() ? "" : "\n", name_of(trial.failure),
                    trial.reason));
}

/// Shrinks the finding where that helps, and returns what is known of its cause.
std::string explain(Tester& tester, const std::vector<testset::NamedCase>& suite,
                    Finding& finding) {
  // Shrinking a time-out would end on an input that is only just too slow, and passes another time.
  if (finding.trial.failure == judge::Failure::time_out) return {};
  std::vector<Finding> runs =
      tester.observe(suite.size(), [&](std::size_t k) { return suite[k].input; }, kObserveSeconds);
  runs.push_back(finding);
  if (std::string fault = stress::fault_of_setup(runs); !fault.empty()) return fault;
  show_status("shrinking the input...");
  runs.push_back(finding = shrink(tester, finding, kShrinkSeconds));
  const testset::Mistake* const mistake = stress::known_mistake(tester.puzzle(), runs);
  if (mistake == nullptr) return {};
  return fmt::format("its outputs are those of a known mistake, {}: {}", mistake->name,
                     mistake->description);
}

std::optional<Tester::Found> try_generated(const Settings& settings, Tester& tester) {
  const std::size_t cases = settings.cases > 0 ? settings.cases : kDefaultCases;
  const batch::Stopwatch watch;
  return tester.first_failure(cases, [&](std::size_t k) -> std::optional<core::OwnedGrid> {
    // By default the clock also drives N up, so that a slow program still meets the large sizes.
    const double elapsed = settings.cases > 0 ? 0 : watch.seconds() / kDefaultSeconds;
    if (elapsed >= 1) return std::nullopt;
    const double share = static_cast<double>(k + 1) / static_cast<double>(cases);
    return stress::random_input(tester.puzzle(), settings.seed, k,
                                std::max(share, 1.2 * elapsed - 0.1));
  });
}

int run(const Settings& settings, const std::vector<std::string>& operands) {
  const core::Puzzle& puzzle = core::puzzle_named(operands.front());
  if (!settings.out.empty()) Output{settings.out};  // fail now, not after the search
  judge::Jury jury({{operands.begin() + 1, operands.end()}}, settings.timeout, settings.threads,
                   catch_interrupts());
  Tester tester(puzzle, jury);
  const batch::Stopwatch watch;
  const std::vector<testset::NamedCase> suite = testset::suite(puzzle);

  show_status("searching...");
  auto found = tester.first_failure(suite.size(), [&](std::size_t k) { return suite[k].input; });
  const std::size_t suite_runs = tester.runs();
  const bool is_in_suite = found.has_value();
  if (!found) found = try_generated(settings, tester);
  show_status({});
  if (!found) {
    print(fmt::format("{}no failure on {} and {} ({}; N up to {}; seed {}) in {}\n",
                      tester.is_stopped() ? "interrupted: " : "", counted(suite_runs, "edge case"),
                      counted(tester.runs() - suite_runs, "generated input"),
                      fmt::join(core::names_of(puzzle.families), ", "),
                      suite_runs > 0 ? suite[suite_runs - 1].input.n : 0, settings.seed,
                      report::duration(watch.seconds())));
    return kOk;
  }
  say(fmt::format(
      "{} {} (N={}) fails", is_in_suite ? "the edge case" : "generated input",
      is_in_suite ? std::string(suite[found->index].name) : std::to_string(found->index + 1),
      found->finding.input.n));
  std::string cause = explain(tester, suite, found->finding);
  if (is_in_suite && found->index == 0 && found->finding.trial.failure == judge::Failure::time_out)
    cause = "that is the smallest input, so it may wait or loop at the end of its input";
  show_status({});
  report(settings, puzzle, found->finding, cause);
  return kBadInput;
}

}  // namespace

Command stress_command() {
  const auto settings = std::make_shared<Settings>();
  return {
      .name = "stress",
      .summary = "Find a small input on which a solution is wrong",
      .description =
          "It runs COMMAND, without a shell, on the puzzle's test suite and then on generated "
          "inputs.\n"
          "If the program fails, it shows a small input on which it does, names the mistake if it "
          "is\n"
          "a known one, and exits with status 1. It is no sandbox: run only programs that you "
          "trust.",
      .operands = {"PUZZLE -- COMMAND...", 2, Operands::kAny, core::names_of(core::puzzles())},
      .options = {text_option("--out", "FILE", "Save the failing input", settings->out),
                  seed_option(settings->seed),
                  count_option("--cases", "K",
                               "Generated inputs (default: 1000, or as many as fit 20 s)", 1,
                               1'000'000'000, settings->cases),
                  timeout_option(settings->timeout), threads_option(settings->threads)},
      .example = "gridbfs stress shark --out failing.in -- python3 solution.py",
      .run = [settings](const auto& operands) { return run(*settings, operands); },
  };
}

}  // namespace gridbfs::cli
