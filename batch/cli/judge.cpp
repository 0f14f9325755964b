#include <algorithm>
#include <memory>

#include <fmt/ranges.h>

#include "batch/cli/cases.hpp"
#include "batch/cli/interrupt.hpp"
#include "batch/cli/options.hpp"
#include "batch/cli/terminal.hpp"
#include "batch/judge/scores.hpp"
#include "kernels/catalog/catalog.hpp"

namespace gridbfs::cli {
namespace {

struct Settings {
  BatchOptions options;
  std::vector<std::string> programs;
  process::CommandLine command;
  std::string format = "text";
  double timeout = 2;
};

/// At white space. Either kind of quotes keeps a word together, and nothing else is special.
process::CommandLine split_words(const std::string& line) {
  process::CommandLine words;
  char quote = 0;
  for (bool in_word = false; const char c : line) {
    if (quote == 0 && (c == ' ' || c == '\t' || c == '\n')) {
      in_word = false;
      continue;
    }
    if (!std::exchange(in_word, true)) words.emplace_back();
    if (quote == 0 ? c == '\'' || c == '"' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      words.back() += c;
    }
  }
  if (quote != 0)
    throw UsageError(fmt::format("--program {} has a quote that is not closed", line));
  if (words.empty()) throw UsageError("--program needs a command");
  return words;
}

/// Every program on each of the cases; the programs of one case are together.
std::vector<judge::Trial> test_all(judge::Jury& jury, std::size_t programs,
                                   std::span<const Row> cases) {
  std::vector<judge::Trial> trials(programs * cases.size());
  const auto test = [&](std::size_t k) {
    if (jury.is_stopped()) return;
    const Row& row = cases[k / programs];
    judge::Trial trial =
        jury.test(k % programs, {core::puzzle_named(row.puzzle), {row.n, row.values}});
    trials[k] = {trial.failure, std::move(trial.reason), trial.cpu_seconds, trial.peak_bytes};
  };
  jury.pool().for_each(trials.size(), test);
  for (std::size_t k = 0; k < trials.size(); ++k) {
    if (jury.is_doubtful(trials[k].failure)) test(k);
  }
  return trials;
}

int run(Settings settings, const std::vector<std::string>& paths) {
  std::vector<process::CommandLine> commands(settings.programs.size());
  std::ranges::transform(settings.programs, commands.begin(), split_words);
  if (!settings.command.empty()) {
    commands.push_back(settings.command);
    settings.programs.push_back(fmt::format("{}", fmt::join(settings.command, " ")));
  }
  if (commands.empty()) throw UsageError("name a program, after -- or with --program");
  settings.options.paths = paths;
  settings.options.stop = &catch_interrupts();
  judge::Jury jury(commands, settings.timeout, settings.options.threads, *settings.options.stop);

  const batch::ReportFormat format = batch::report_format(settings.format);
  std::string out(format == batch::ReportFormat::csv ? judge::kCsvHeader : "");
  std::vector<judge::Score> scores(commands.size());
  for (std::size_t k = 0; k < scores.size(); ++k) scores[k].program = settings.programs[k];
  const bool are_valid = read_cases(settings.options, [&](std::span<const Row> cases) {
    show_status(fmt::format("judging cases {} to {}...", scores.front().cases + 1,
                            scores.front().cases + cases.size()));
    const std::vector<judge::Trial> trials = test_all(jury, scores.size(), cases);
    show_status({});
    for (std::size_t k = 0; k < trials.size() && !jury.is_stopped(); ++k) {
      judge::Score& score = scores[k % scores.size()];
      const Row& input = cases[k / scores.size()];
      score.add(trials[k], place_of(input));
      if (format != batch::ReportFormat::text)
        append_trial(out, format, score.program, input, trials[k]);
    }
    print(std::exchange(out, {}));
  });
  if (jury.is_stopped()) throw std::runtime_error("interrupted");
  if (format == batch::ReportFormat::text && scores.front().cases > 0) print(score_table(scores));
  const auto has_passed = [](const judge::Score& score) { return score.passed == score.cases; };
  return are_valid && std::ranges::all_of(scores, has_passed) ? kOk : kBadInput;
}

}  // namespace

Command judge_command() {
  const auto settings = std::make_shared<Settings>();
  return {
      .name = "judge",
      .summary = "Run programs on a test set, and grade them",
      .description =
          "It runs COMMAND, without a shell, once for each case, and gives the verdict AC, WA, TLE "
          "or RE.\n"
          "Any shortest path is accepted. The exit status is 0 only if every verdict is AC.\n"
          "It is no sandbox: a program can do whatever you can, so run only those that you trust.",
      .operands = {.usage = "PATH... [-- COMMAND...]",
                   .least = 1,
                   .most = Operands::kAny,
                   .after_dashes = &settings->command},
      .options = {repeated_option("--program", "LINE",
                                  "A command as one argument, such as 'python3 a.py'",
                                  settings->programs),
                  choice_option("--format", "FORMAT", "A table, or a row for each run",
                                {"text", "jsonl", "csv"}, settings->format),
                  timeout_option(settings->timeout), glob_option(settings->options.globs),
                  puzzle_option(settings->options.puzzle),
                  threads_option(settings->options.threads)},
      .example = "gridbfs judge tests/ --program ./fast --program 'python3 slow.py'",
      .run = [settings](const auto& paths) { return run(*settings, paths); },
  };
}

}  // namespace gridbfs::cli
