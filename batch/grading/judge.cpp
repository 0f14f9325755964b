#include <fmt/ranges.h>

#include "batch/grading/commands.hpp"
#include "batch/report/table.hpp"
#include "batch/system/terminal.hpp"

namespace gridbfs::batch::grading {
namespace {

/// Splits the line at white space. Either kind of quotes keeps a word together, and nothing else is
/// special.
CommandLine split_words(const std::string& line) {
  CommandLine words;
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
  if (quote != 0) throw UsageError("--program {} has a quote that is not closed", line);
  if (words.empty()) throw UsageError("--program needs a command");
  return words;
}

struct Score {
  void add(const Trial& trial, const TestCase& one) {
    ++cases;
    worst_seconds = std::max(worst_seconds, trial.cpu_seconds);
    total_seconds += trial.cpu_seconds;
    peak_bytes = std::max(peak_bytes, trial.peak_bytes);
    if (trial.failure == Failure::none) {
      ++passed;
    } else if (failure.empty()) {
      failure = fmt::format("{} on {}: {}", verdict_of(trial.failure), one.place(), trial.reason);
    }
  }

  std::string program;
  std::size_t cases = 0;
  std::size_t passed = 0;
  double worst_seconds = 0;
  double total_seconds = 0;
  std::size_t peak_bytes = 0;
  std::string failure{};
};

std::string score_table(std::span<const Score> scores) {
  report::Table table({{"program", '<'},
                       {"passed", '>', 11, 2},
                       {"worst CPU", '>', 9, 2},
                       {"total CPU", '>', 9, 2},
                       {"peak memory", '>', 11, 2},
                       {"verdict", '<', 0, 2}});
  for (const Score& score : scores) {
    table.add({text::printable(score.program), fmt::format("{} of {}", score.passed, score.cases),
               report::duration(score.worst_seconds), report::duration(score.total_seconds),
               report::rounded(static_cast<double>(score.peak_bytes) / (1 << 20)) + " MB",
               score.passed == score.cases ? "AC" : text::printable(score.failure)});
  }
  return table.text();
}

/// Runs every program on each of the cases. The trials of one case are together.
std::vector<Trial> test_all(Grader& grader, std::size_t programs, std::span<const TestCase> cases) {
  std::vector<std::optional<Solved>> problems(cases.size());
  grader.pool().for_each(cases.size(), [&](std::size_t k) { problems[k] = cases[k].solve(); });
  std::vector<Trial> trials(programs * cases.size());
  const auto test = [&](std::size_t k) {
    Trial trial = grader.test(k % programs, *problems[k / programs]);
    trials[k] = {trial.failure, std::move(trial.reason), trial.cpu_seconds, trial.peak_bytes};
  };
  grader.pool().for_each(trials.size(), test);
  for (std::size_t k = 0; k < trials.size(); ++k) {
    if (grader.is_doubtful(trials[k].failure)) test(k);
  }
  return trials;
}

}  // namespace

bool judge(const Programs& programs, report::Format format, const BatchOptions& options) {
  std::vector<CommandLine> commands;
  std::vector<Score> scores;
  for (const std::string& line : programs.lines) {
    commands.push_back(split_words(line));
    scores.push_back({line});
  }
  if (!programs.words.empty()) {
    commands.push_back(programs.words);
    scores.push_back({fmt::format("{}", fmt::join(programs.words, " "))});
  }
  if (commands.empty()) throw UsageError("name a program, after -- or with --program");
  Grader grader(commands, programs.limits, options.threads);
  report::RecordWriter records(format);
  const bool are_valid = load_test_set(options, [&](std::span<const TestCase> cases) {
    show_status(fmt::format("judging cases {} to {}...", scores[0].cases + 1,
                            scores[0].cases + cases.size()));
    const std::vector<Trial> trials = test_all(grader, scores.size(), cases);
    if (grader.is_stopped()) throw std::runtime_error("interrupted");
    for (std::size_t k = 0; k < trials.size(); ++k) {
      Score& score = scores[k % scores.size()];
      const TestCase& one = cases[k / scores.size()];
      const Trial& trial = trials[k];
      score.add(trial, one);
      if (format == report::Format::text) continue;
      print(records.line({{"program", score.program},
                          {"path", one.path},
                          report::number("case", one.number),
                          {"verdict", std::string(verdict_of(trial.failure))},
                          report::number("cpu_seconds", trial.cpu_seconds, "{:.6f}"),
                          report::number("peak_bytes", trial.peak_bytes),
                          {"message", trial.reason}}));
    }
  });
  if (format == report::Format::text && scores[0].cases > 0) print(score_table(scores));
  return are_valid &&
         std::ranges::all_of(scores, [](const Score& one) { return one.passed == one.cases; });
}

}  // namespace gridbfs::batch::grading
