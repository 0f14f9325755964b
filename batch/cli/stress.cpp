#include <memory>

#include <fmt/ranges.h>

#include "batch/cli/interrupt.hpp"
#include "batch/cli/options.hpp"
#include "batch/cli/terminal.hpp"
#include "batch/report/quantities.hpp"
#include "batch/run/stopwatch.hpp"
#include "batch/stress/inputs.hpp"
#include "batch/stress/tester.hpp"
#include "batch/testset/suite.hpp"
#include "kernels/catalog.hpp"
#include "kernels/output/escape.hpp"
#include "kernels/output/format.hpp"

namespace gridbfs::cli {
namespace {

using output::counted;

constexpr int kDefaultCases = 1000;
constexpr double kDefaultSeconds = 20;
constexpr double kShrinkSeconds = 20;

struct Settings {
  std::string out;
  std::uint64_t seed = 1;
  int cases = 0;
  double timeout = 2;
  int threads = 0;
};

/// A titled block of somebody's text, safe for a terminal and cut to `limit` bytes.
std::string block(std::string_view title, std::string_view body, std::size_t limit) {
  std::string out = fmt::format("\n{}:{}\n", title, body.empty() ? " (nothing)" : "");
  for (std::string_view rest = body.substr(0, limit); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    out += output::printable(line) + '\n';
    rest.remove_prefix(std::min(line.size() + 1, rest.size()));
  }
  if (body.size() > limit) out += fmt::format("... ({} bytes in all)\n", body.size());
  return out;
}

void report(const Settings& settings, const core::Puzzle& puzzle, const stress::Finding& finding) {
  constexpr std::size_t kShown = 1000;
  const std::string input = output::format_input(puzzle, finding.input.view());
  std::string out = fmt::format("{}: {}\n", name_of(finding.failure), finding.reason);
  out += block(fmt::format("input (N={})", finding.input.n), input,
               settings.out.empty() ? input.size() : 4 * kShown);
  out += block("expected", finding.expected, kShown);
  out += block("actual", finding.run.output,
               finding.failure == stress::Failure::endless_output ? 100 : kShown);
  if (!finding.run.errors.empty())
    out += block("its standard error", finding.run.errors, 2 * kShown);
  print(out);
  if (settings.out.empty()) return;
  save(settings.out, input);
  say(fmt::format("the input is in {}", settings.out));
}

int run(const Settings& settings, const std::vector<std::string>& operands) {
  const core::Puzzle& puzzle = core::puzzle_named(operands.front());
  if (!settings.out.empty()) Output{settings.out};  // fail now, not after the search
  const stress::OrphanCatcher catcher;
  stress::Tester tester(puzzle, {operands.begin() + 1, operands.end()}, settings.timeout,
                        settings.threads, catch_interrupts());
  const batch::Stopwatch watch;
  const std::vector<testset::NamedCase> edges = testset::suite(puzzle);
  const std::size_t cases = settings.cases > 0 ? settings.cases : kDefaultCases;
  std::atomic<int> largest = 0;

  show_status("searching...");
  auto found =
      tester.first_failure(edges.size() + cases, [&](std::size_t k) -> std::optional<core::Draft> {
        // By default the clock also drives N up, so that a slow program still meets the large
        // sizes.
        const double elapsed = settings.cases > 0 ? 0 : watch.seconds() / kDefaultSeconds;
        if (elapsed >= 1) return std::nullopt;
        core::Draft input;
        if (k < edges.size()) {
          input = edges[k].input;
        } else {
          const double share =
              static_cast<double>(k - edges.size() + 1) / static_cast<double>(cases);
          input = stress::random_input(puzzle, settings.seed, k - edges.size(),
                                       std::max(share, 1.2 * elapsed - 0.1));
        }
        for (int seen = largest; seen < input.n && !largest.compare_exchange_weak(seen, input.n);) {
        }
        return input;
      });
  show_status({});
  const std::size_t tried = tester.runs();
  if (!found) {
    const std::size_t edge_runs = std::min(tried, edges.size());
    print(fmt::format("{}no failure on {} and {} ({}; N up to {}; seed {}) in {}\n",
                      tester.is_stopped() ? "interrupted: " : "", counted(edge_runs, "edge case"),
                      counted(tried - edge_runs, "generated input"),
                      fmt::join(core::names_of(puzzle.families), ", "), largest.load(),
                      settings.seed, report::duration(watch.seconds())));
    return kOk;
  }
  say(fmt::format("input {} (N={}) fails; shrinking it", found->index + 1, found->finding.input.n));
  report(settings, puzzle, shrink(tester, std::move(found->finding), kShrinkSeconds));
  return kBadInput;
}

}  // namespace

Command stress_command() {
  const auto settings = std::make_shared<Settings>();
  return {
      .name = "stress",
      .summary = "Find a small input on which a solution is wrong",
      .description =
          "It runs COMMAND, without a shell, on edge cases and then on generated inputs within\n"
          "the contest bounds. A wrong answer, a crash, a time-out or endless output is shrunk\n"
          "and shown, with exit status 1.",
      .operands = {"PUZZLE -- COMMAND...", 2, Operands::kAny, core::names_of(core::puzzles())},
      .options = {text_option("--out", "FILE", "Save the failing input", settings->out),
                  seed_option(settings->seed),
                  count_option("--cases", "K",
                               "Generated inputs (default: 1000, or as many as fit 20 s)", 1,
                               1'000'000'000, settings->cases),
                  seconds_option("--timeout", "The time limit of one run (default: 2)",
                                 settings->timeout),
                  threads_option(settings->threads)},
      .example = "gridbfs stress shark --out failing.in -- python3 solution.py",
      .run = [settings](const auto& operands) { return run(*settings, operands); },
  };
}

}  // namespace gridbfs::cli
