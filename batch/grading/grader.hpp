// batch/grading tests other people's solutions and test sets. This header runs programs on cases,
// in parallel and in the sandbox, and gives the verdicts for `judge` and `stress`. The others hold
// the built-in test suites, the known mistakes, the search for a failing input, and its diagnosis.
#pragma once

#include <deque>

#include "batch/grading/suite.hpp"
#include "batch/parallel/pool.hpp"
#include "batch/sandbox/supervisor.hpp"

namespace gridbfs::batch::grading {

enum class Failure : std::uint8_t {
  none,
  wrong_answer,
  malformed_output,
  crash,
  time_out,
  out_of_memory,
  endless_output
};

/// Returns words such as "wrong answer".
std::string_view name_of(Failure failure);
/// Returns "AC", "WA", "TLE", "MLE" or "RE".
std::string_view verdict_of(Failure failure);

/// The first and the last number of an output.
using FirstAndLast = std::pair<std::int64_t, std::int64_t>;

/// The result of running one program on one case.
struct RunResult {
  [[nodiscard]] bool gave_no_answer() const {
    return failure == Failure::crash || failure == Failure::malformed_output;
  }

  Failure failure = Failure::none;
  std::string reason;
  bool has_hint = false;   ///< The reason names a flag that may help.
  bool has_cause = false;  ///< The reason quotes the error message of a crash.
  double cpu_seconds = 0;
  std::size_t peak_bytes = 0;
  std::optional<FirstAndLast> first_and_last;  ///< of a wrong or malformed output
  std::string output;
  std::size_t output_hash = 0;  ///< still valid after `output` is freed
  std::string errors;           ///< the tail of standard error
};

/// An input, and a program's result on it.
struct TestRun {
  core::OwnedGrid input;
  RunResult result;
  std::size_t index = 0;  ///< of the input, among those that a FailureFinder was given
};

/// The programs under test, and their limits.
struct Programs {
  std::vector<std::string> lines;  ///< the values of --program, split into words later
  CommandLine words;               ///< the command after --, if any
  double cpu_seconds = 2;
  int memory_mb = 2048;
  RunOptions rules;
};

/// One program cannot be started. Others still may.
struct CannotStart : RunError {
  using RunError::RunError;
};

class Grader {
 public:
  /// Forks, so construct it before any thread or large allocation. From then on, Ctrl-C stops it.
  Grader(const Programs& programs, int threads);

  /// Runs the program without a shell. Call it from the pool's threads, or with the pool idle.
  /// After an interrupt the result is meaningless. Throws CannotStart, or std::runtime_error if no
  /// program can be started.
  RunResult test(std::size_t program, const SolvedInput& test_case);

  /// Returns true for a time-out that concurrent runs may have caused. Such a time-out counts only
  /// if it happens again with the pool idle.
  [[nodiscard]] bool needs_rerun(Failure failure) {
    return failure == Failure::time_out && pool_.threads() > 1;
  }

  /// Returns the programs as the user wrote them.
  [[nodiscard]] const std::vector<std::string>& names() const { return programs_.lines; }
  [[nodiscard]] const RunOptions& rules() const { return programs_.rules; }
  Pool& pool() { return pool_; }
  [[nodiscard]] bool is_stopped() const { return stop_; }

 private:
  /// One thread's supervisor process and its files. The input is a file and not a pipe, as on an
  /// online judge, so a program can mmap it or seek in it.
  struct Runner {
    Runner(const std::vector<Launch>& programs, const RunOptions& rules);

    Descriptor input;
    Descriptor output;
    Subprocess supervisor;
  };

  [[noreturn]] void throw_start_error(std::size_t program, StartError error) const;

  Programs programs_;  ///< `lines` also holds the command after --
  std::vector<CommandLine> commands_;
  const std::atomic<bool>& stop_;
  Pool pool_;
  std::deque<Runner> runners_;
};

}  // namespace gridbfs::batch::grading
