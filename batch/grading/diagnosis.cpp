#include "batch/grading/diagnosis.hpp"

#include <cerrno>
#include <csignal>
#include <filesystem>
#include <ranges>

#include <sys/wait.h>
#include <unistd.h>

#include "batch/system/file.hpp"

namespace gridbfs::batch::grading {
namespace {

constexpr std::string_view kWhiteSpace = " \t\n\v\f\r";

std::string_view first_words(std::string_view text, std::size_t count) {
  std::size_t end = 0;
  for (std::size_t k = 0; k < count; ++k)
    end = text.find_first_of(kWhiteSpace, text.find_first_not_of(kWhiteSpace, end));
  return text.substr(0, end);
}

std::string_view last_words(std::string_view text, std::size_t count) {
  std::string_view before = text;
  for (std::size_t k = 0; k < count; ++k) {
    before = before.substr(0, before.find_last_not_of(kWhiteSpace) + 1);
    before = before.substr(0, before.find_last_of(kWhiteSpace) + 1);
  }
  return text.substr(before.size());
}

bool mentions(std::string_view errors, auto... words) {
  return ((errors.find(words) != errors.npos) || ...);
}

/// Returns the sandbox rule that a program seems to have run into, or nothing.
std::string_view violated_sandbox_rule(int status, std::string_view errors,
                                       std::span<const std::string> written) {
  // A shell reports its child's signal as the exit status 128 + signal.
  const bool got_sigsys =
      WIFSIGNALED(status) ? WTERMSIG(status) == SIGSYS : WEXITSTATUS(status) == 128 + SIGSYS;
  if (got_sigsys) return "a 32-bit program cannot be sandboxed, so it does not run";
  if (!mentions(errors, "ermission denied", "not permitted", "EACCES", "EPERM", "AccessDenied"))
    return {};
  if (mentions(errors, "SemLock", "sem_open", "shm_open", "/dev/shm", "shared_memory"))
    return "a run cannot use the semaphores and shared memory of /dev/shm, as multiprocessing "
           "does,";
  // On a file that the run wrote itself, the sandbox denies only changes of mode and times.
  const std::string_view last_line = errors.substr(errors.rfind('\n') + 1);
  for (const std::string& path : written) {
    for (const std::string& word : text::split(last_line, ' ')) {
      const std::string name = '/' + word.substr(0, word.find_last_not_of(":'\"") + 1);
      if (name.ends_with('/' + path) || name.ends_with('\'' + path))
        return "a run cannot change a file's mode or times, so it cannot start what it has "
               "compiled,";
    }
  }
  return "a run may write only in its own directory, and open no socket,";
}

std::string_view likely_cause(const RunResult& result) {
  if (mentions(result.errors, "No such file", "no such file", "NotFound", "not found",
               "Cannot find", "Could not find"))
    return "a file that it needs is missing. Check the command, and read standard input, or name "
           "the file with --input-file";
  if (result.has_cause) return "the error that it reports";
  if (result.failure == Failure::crash)
    return "it cannot start, it opens a file in place of standard input (see --input-file), or it "
           "exits with a status other than 0";
  return "it uses files in place of standard input and output (see --input-file and "
         "--output-file), or it prints something other than the answer";
}

}  // namespace

std::string explain_start_error(const std::string& command, int error) {
  std::string generic_message = FileError(command, "start", error).what();
  if ((error != ENOENT && error != EACCES) || !id_of(command)) return generic_message;
  if (std::filesystem::is_directory(command))
    return fmt::format(
        "cannot start {0}, which is a directory; name the program in it, as in {1}a.out", command,
        as_prefix(command));
  const bool has_slash = contains(command, '/');
  const std::string path = has_slash ? command : "./" + command;
  if (::access(command.c_str(), X_OK) != 0)
    return fmt::format(
        "cannot start {0}, which is not executable; put its interpreter first, as in 'python3 "
        "{0}', or run 'chmod +x {0}' and write {1}",
        command, path);
  if (!has_slash)
    return fmt::format("cannot start {}, which is a file here and no command; write {}", command,
                       path);
  if (error == EACCES) return generic_message;
  return fmt::format(
      "cannot start {0}: the interpreter that its first line names is missing, or that line ends "
      "in CRLF; put the interpreter first, as in 'python3 {0}'",
      command);
}

std::string suggest_flag(const Outcome& outcome, std::string_view output, const RunOptions& rules) {
  const std::string errors = fmt::format("{}\n{}", outcome.errors.view(), outcome.cause.view());
  const std::vector<std::string> written = text::split(outcome.written.view(), '\n');
  const bool gave_nothing = output.find_first_not_of(kWhiteSpace) == output.npos;
  const bool names_output =
      rules.output_file.empty() && mentions(errors, "output.", ".out'", "out.txt", ".OUT");
  const std::string_view output_hint =
      names_output ? "; --output-file PATH lets it write its answer to a file" : "";
  if (const auto rule = violated_sandbox_rule(outcome.status, errors, written);
      !rule.empty() && !rules.is_trusted)
    return fmt::format("; {} unless you give --trust{}", rule, output_hint);

  const bool lacks_file =
      mentions(errors, "o such file", "FileNotFound", "NoSuchFile", "ENOENT", "input.txt");
  if (lacks_file && names_output && !mentions(errors, "input.txt")) return std::string(output_hint);
  if (lacks_file && rules.input_file.empty() && mentions(errors, ".txt", ".in", ".inp", ".INP"))
    return "; --input-file PATH gives a program its case as a file too";
  if (outcome.status == 0 && gave_nothing && !written.empty() &&
      !contains(written, rules.output_file))
    return fmt::format("; it has written {0}, which --output-file {0} would judge",
                       written.front());
  return lacks_file && !rules.is_trusted
             ? "; a run has a directory of its own, unless you give --trust"
             : "";
}

std::string suggest_file_flags(const RunOptions& rules) {
  return fmt::format("if it reads {}, name that with --input-file{}",
                     rules.input_file.empty() ? "a file such as res/input.txt"
                                              : "another file than " + printable(rules.input_file),
                     rules.output_file.empty() ? ", and if it writes one, with --output-file" : "");
}

bool has_debugging_output(const SolvedInput& problem, std::string_view output) {
  const std::size_t words = 1 + problem.expected().path.size();
  const auto is_right = [&](std::string_view part) {
    return text::is_accepted(problem.puzzle(), problem.grid(), problem.expected(), part);
  };
  return is_right(last_words(output, words)) || is_right(first_words(output, words));
}

std::string diagnose_setup(std::span<const TestRun> runs) {
  constexpr std::size_t kMinRuns = 10;
  if (runs.size() < kMinRuns) return {};
  const RunResult& failed = runs.back().result;
  const bool fails_all = std::ranges::none_of(
      runs, [](const TestRun& run) { return run.result.failure == Failure::none; });
  const bool ignores_input = std::ranges::all_of(
      runs, [&](const TestRun& run) { return run.result.output_hash == failed.output_hash; });
  if (!fails_all && !ignores_input) return {};
  return fmt::format(
      "it fails on {} ({} inputs tried)\nlikely cause: {}",
      fails_all ? "everything" : "nearly everything, with one output for every input", runs.size(),
      likely_cause(failed));
}

std::vector<const Mistake*> matching_mistakes(const core::Puzzle& puzzle,
                                              std::span<const TestRun> runs, MatchBy match_by) {
  std::vector<std::pair<SolvedInput, const RunResult*>> evidence;
  for (const TestRun& run : runs)
    evidence.emplace_back(SolvedInput(puzzle, run.input.view()), &run.result);
  // Small cases rule out most variants, and cheaply.
  std::ranges::sort(evidence, {}, [](const auto& run) { return run.first.grid().n; });
  std::vector<const Mistake*> matches;
  for (const Mistake& mistake : mistakes_of(puzzle)) {
    const auto fits = [&](int variant) {
      return std::ranges::all_of(evidence, [&](const auto& run) {
        const auto& [problem, result] = run;
        const Answer answer = mistake.solve(problem.grid(), variant);
        if (problem.accepts(answer)) return result->failure == Failure::none;
        if (match_by == MatchBy::same_failures) return result->failure != Failure::none;
        return result->first_and_last ==
               FirstAndLast(answer.value, answer.path.empty() ? answer.value : answer.path.back());
      });
    };
    if (std::ranges::any_of(std::views::iota(0, mistake.variants), fits))
      matches.push_back(&mistake);
  }
  if (matches.size() > 1) std::erase_if(matches, std::mem_fn(&Mistake::is_last_resort));
  return matches;
}

std::string known_mistake(const core::Puzzle& puzzle, std::span<const TestRun> runs,
                          bool has_whole_suite) {
  if (const auto matches = matching_mistakes(puzzle, runs, MatchBy::same_outputs);
      matches.size() == 1)
    return fmt::format("its outputs are those of a known mistake, {}: {}", matches[0]->name,
                       matches[0]->description);
  if (const auto matches = matching_mistakes(puzzle, runs, MatchBy::same_failures);
      matches.size() == 1 && has_whole_suite)
    return fmt::format(
        "it looks like {} ({}), since it fails on just the suite's cases that expose that mistake",
        matches[0]->name, matches[0]->description);
  return {};
}

}  // namespace gridbfs::batch::grading
