#include "batch/grading/grader.hpp"

#include <cerrno>
#include <sstream>

#include <sys/mman.h>
#include <unistd.h>

#include "batch/grading/diagnosis.hpp"
#include "batch/system/interrupts.hpp"
#include "batch/system/source.hpp"
#include "batch/system/terminal.hpp"

namespace gridbfs::batch::grading {
namespace {

using End = Outcome::End;

/// The output limit is this many bytes, plus 32 for each label of the right answer.
constexpr std::size_t kBaseOutputLimit = std::size_t{4} << 20;

/// A program that only waits uses no CPU time, so there is also a looser wall-clock limit.
double wall_limit(double cpu_limit) { return 2 * cpu_limit + 1; }

Descriptor memory_file() {
  Descriptor file(::memfd_create("gridbfs", MFD_CLOEXEC));
  if (!file) throw FileError("a file in memory", "make", errno);
  return file;
}

void overwrite(const Descriptor& file, std::string_view text) {
  if (::ftruncate(file.get(), 0) != 0) throw FileError("a file in memory", "write", errno);
  ::lseek(file.get(), 0, SEEK_SET);
  write_all(file.get(), text, "a file in memory");
  ::lseek(file.get(), 0, SEEK_SET);
}

std::string written_to(const Descriptor& file) {
  std::string text(::lseek(file.get(), 0, SEEK_CUR), '\0');
  if (::pread(file.get(), text.data(), text.size(), 0) != std::ssize(text))
    throw FileError("a file in memory", "read", errno);
  return text;
}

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

/// Judges the output of a program that exited normally.
void judge_output(const SolvedInput& test_case, RunResult& result) {
  Verdict verdict = test_case.judge(result.output);
  if (verdict.accepted()) return;
  const bool is_wrong = verdict.kind == Verdict::Kind::wrong;
  result.failure = is_wrong ? Failure::wrong_answer : Failure::malformed_output;
  result.reason = std::move(verdict.reason);
  std::istringstream output(result.output);
  for (std::int64_t number = 0; output >> number;)
    result.first_and_last = {result.first_and_last ? result.first_and_last->first : number, number};
  if (has_debugging_output(test_case, result.output))
    result.reason += "; the right answer is there, but debugging output belongs on standard error";
}

std::string describe(OutputFile state, const std::string& path) {
  if (state == OutputFile::missing) return "it has written no file " + path;
  if (state == OutputFile::link) return path + " is a link, and not a file that it has written";
  return path + " is not a file that can be read";
}

/// The name and the verdict of each Failure, in the order of the enum.
constexpr auto kFailures = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"accepted", "AC"},
    {"wrong answer", "WA"},
    {"malformed output", "WA"},
    {"crash", "RE"},
    {"time-out", "TLE"},
    {"out of memory", "MLE"},
    {"endless output", "WA"},
});

}  // namespace

std::string_view name_of(Failure failure) { return kFailures[static_cast<int>(failure)].first; }
std::string_view verdict_of(Failure failure) { return kFailures[static_cast<int>(failure)].second; }

Grader::Runner::Runner(const std::vector<Launch>& programs, const RunOptions& rules)
    : input(memory_file()), output(memory_file()), supervisor([&](const Channel& channel) {
        supervise(channel, programs, rules, input.get(), output.get());
      }) {}

Grader::Grader(const Programs& programs, int threads)
    : programs_(programs), stop_(catch_interrupts()), pool_(threads) {
  for (const std::string& line : programs.lines) commands_.push_back(split_words(line));
  if (!programs.words.empty()) {
    commands_.push_back(programs.words);
    programs_.lines.push_back(fmt::format("{}", fmt::join(programs.words, " ")));
  }
  if (commands_.empty()) throw UsageError("name a program, after -- or with --program");
  programs_.rules.normalize_paths();
  const std::vector<Launch> launches = prepare_launches(commands_, rules());
  while (runners_.size() < pool_.threads()) runners_.emplace_back(launches, rules());
}

void Grader::throw_start_error(std::size_t program, StartError error) const {
  if (error.step == StartError::Step::directory)
    throw FileError(temporary_directory(), "make a directory for a run here (see TMPDIR)",
                    error.code);
  if (error.step == StartError::Step::sandbox) {
    throw RunError(
        "this Linux kernel cannot sandbox a program ({}), so none was run. That takes Landlock, of "
        "Linux 5.13 or later, and seccomp. With --trust, programs run with all your rights",
        std::generic_category().message(error.code));
  }
  throw CannotStart("{}", explain_start_error(commands_[program].front(), error.code));
}

RunResult Grader::test(std::size_t program, const SolvedInput& test_case) {
  Runner& runner = runners_[Pool::thread_index()];
  if (stop_) return {};
  overwrite(runner.input, test_case.input_text());
  overwrite(runner.output, {});
  const std::size_t max_output = kBaseOutputLimit + 32 * test_case.expected().path.size();
  const Channel& channel = runner.supervisor.channel();
  const double cpu_limit = programs_.cpu_seconds;
  const std::size_t max_memory = std::size_t{1 << 20} * programs_.memory_mb;
  channel.send(Request{program, cpu_limit, wall_limit(cpu_limit), max_output, max_memory});
  const auto outcome = channel.receive<Outcome>([&] { return is_stopped(); });
  if (stop_) return {};
  if (!outcome) throw std::runtime_error("the process that watches the program was killed");
  if (outcome->start_error.code != 0) throw_start_error(program, outcome->start_error);

  RunResult result{.cpu_seconds = outcome->cpu_seconds,
                   .peak_bytes = outcome->peak_bytes,
                   .output = written_to(runner.output),
                   .errors = std::string(outcome->errors.view())};
  result.output_hash = std::hash<std::string>()(result.output);
  const auto fail = [&](Failure failure, std::string reason) {
    result.failure = failure;
    result.reason = std::move(reason);
  };
  if (outcome->end == End::out_of_cpu) {
    fail(Failure::time_out, fmt::format("more than {:g} s of CPU time", cpu_limit));
  } else if (outcome->end == End::out_of_wall_time) {
    fail(Failure::time_out, fmt::format("still running after {:g} s", wall_limit(cpu_limit)));
  } else if (outcome->end == End::out_of_memory) {
    fail(Failure::out_of_memory, fmt::format("more than {} MB of memory", programs_.memory_mb));
  } else if (outcome->end == End::too_much_output ||
             outcome->output_file == OutputFile::too_large) {
    fail(Failure::endless_output, fmt::format("more than {} MB of output", max_output >> 20));
  } else if (outcome->status != 0) {
    const std::string cause(outcome->cause.view());
    fail(Failure::crash,
         describe_wait_status(outcome->status) + (cause.empty() ? "" : ": " + cause));
    result.has_cause = !cause.empty();
  } else if (outcome->output_file != OutputFile::valid) {
    fail(Failure::malformed_output, describe(outcome->output_file, rules().output_file));
  } else {
    judge_output(test_case, result);
  }
  if (result.gave_no_answer()) {
    const std::string hint = suggest_flag(*outcome, result.output, rules());
    result.reason += hint;
    result.has_hint = !hint.empty();
  }
  return result;
}

}  // namespace gridbfs::batch::grading
