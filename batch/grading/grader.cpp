#include "batch/grading/grader.hpp"

#include <cerrno>

#include <sys/mman.h>
#include <unistd.h>

#include "batch/system/terminal.hpp"

namespace gridbfs::batch::grading {
namespace {

using End = Outcome::End;

/// Output counts as endless past this much, and 32 bytes for each label of the right answer.
constexpr std::size_t kSpareOutput = std::size_t{4} << 20;

/// A program that only waits uses no CPU time, so the clock has a looser limit.
double clock_limit(double cpu_limit) { return 2 * cpu_limit + 1; }

Descriptor memory_file() {
  Descriptor file(::memfd_create("gridbfs", MFD_CLOEXEC));
  if (!file) throw FileError("a file in memory", "make", errno);
  return file;
}

void refill(const Descriptor& file, std::string_view text) {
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

}  // namespace

std::string_view name_of(Failure failure) {
  constexpr std::array<std::string_view, 6> kNames{"accepted", "wrong answer", "malformed output",
                                                   "crash",    "time-out",     "endless output"};
  return kNames[static_cast<std::size_t>(failure)];
}

std::string_view verdict_of(Failure failure) {
  constexpr std::array<std::string_view, 6> kVerdicts{"AC", "WA", "WA", "RE", "TLE", "WA"};
  return kVerdicts[static_cast<std::size_t>(failure)];
}

Grader::Runner::Runner(const std::vector<CommandLine>& programs)
    : input(memory_file()), output(memory_file()), supervisor([&](const Channel& channel) {
        supervise(channel, programs, input.get(), output.get());
      }) {}

Grader::Grader(std::vector<CommandLine> programs, const Limits& limits, int threads)
    : programs_(std::move(programs)), limits_(limits), stop_(catch_interrupts()), pool_(threads) {
  while (runners_.size() < pool_.threads()) runners_.emplace_back(programs_);
}

Trial Grader::test(std::size_t program, const Solved& problem) {
  Runner& runner = runners_[Pool::thread_index()];
  if (stop_) return {};
  refill(runner.input, problem.input_text());
  refill(runner.output, {});
  const std::size_t most_output = kSpareOutput + 32 * problem.right().path.size();
  const Channel& channel = runner.supervisor.channel();
  channel.send(
      Request{program, limits_.cpu_seconds, clock_limit(limits_.cpu_seconds), most_output});
  const auto outcome = channel.receive<Outcome>([&] { return is_stopped(); });
  if (stop_) return {};
  if (!outcome) throw std::runtime_error("the process that watches the program was killed");
  if (outcome->start_error != 0)
    throw FileError(programs_[program].front(), "start", outcome->start_error);

  Trial trial{.cpu_seconds = outcome->cpu_seconds,
              .peak_bytes = outcome->peak_bytes,
              .output = written_to(runner.output),
              .errors = std::string(outcome->errors.view())};
  const auto fail = [&](Failure failure, std::string reason) {
    trial.failure = failure;
    trial.reason = std::move(reason);
  };
  if (outcome->end == End::out_of_cpu) {
    fail(Failure::time_out, fmt::format("more than {:g} s of CPU time", limits_.cpu_seconds));
  } else if (outcome->end == End::out_of_clock) {
    fail(Failure::time_out,
         fmt::format("still running after {:g} s", clock_limit(limits_.cpu_seconds)));
  } else if (outcome->end == End::flooded) {
    fail(Failure::endless_output, fmt::format("more than {} MB of output", most_output >> 20));
  } else if (outcome->status != 0) {
    fail(Failure::crash, describe_end(outcome->status));
  } else if (Verdict verdict = problem.judge(trial.output); !verdict.accepted()) {
    const bool is_wrong = verdict.kind == Verdict::Kind::wrong;
    fail(is_wrong ? Failure::wrong_answer : Failure::malformed_output, std::move(verdict.reason));
  }
  return trial;
}

}  // namespace gridbfs::batch::grading
