// Running people's programs on cases, in parallel, and judging them. `judge` and `stress` get their
// limits and their verdicts here.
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
using Ends = std::pair<std::int64_t, std::int64_t>;

struct Trial {
  Failure failure = Failure::none;
  std::string reason;
  bool has_hint = false;  ///< The reason names a flag that may help.
  double cpu_seconds = 0;
  std::size_t peak_bytes = 0;
  std::optional<Ends> ends;  ///< of a wrong or malformed output
  std::string output;
  std::size_t output_hash = 0;  ///< It stays when the output is dropped.
  std::string errors;           ///< the last of its standard error
};

/// Somebody's programs, and their limits.
struct Programs {
  std::vector<std::string> lines;  ///< each is split into words
  CommandLine words;               ///< one more program, if it is not empty
  double cpu_seconds = 2;
  int memory_mb = 2048;
  RunRules rules;
};

/// One program cannot be started. Others still may.
struct CannotStart : RunError {
  using RunError::RunError;
};

class Grader {
 public:
  /// Make it before any thread or large allocation, for it forks. From then on, Ctrl-C stops it.
  Grader(const Programs& programs, int threads);

  /// Runs the program without a shell. Call it from the pool's threads, or with the pool idle.
  /// After a stop it means nothing. Throws CannotStart, or std::runtime_error if no program can.
  Trial test(std::size_t program, const Solved& problem);

  /// Returns true for a time-out that may be the fault of the runs beside it. It counts only if it
  /// happens again with the pool idle.
  [[nodiscard]] bool is_doubtful(Failure failure) {
    return failure == Failure::time_out && pool_.threads() > 1;
  }

  /// Returns the programs as the user wrote them.
  [[nodiscard]] const std::vector<std::string>& names() const { return programs_.lines; }
  [[nodiscard]] const RunRules& rules() const { return programs_.rules; }
  Pool& pool() { return pool_; }
  [[nodiscard]] bool is_stopped() const { return stop_; }

 private:
  /// Each thread runs programs with one of these. The input is a file, as a judge gives it: it can
  /// be mapped or sought in.
  struct Runner {
    Runner(const std::vector<Launch>& programs, const RunRules& rules);

    Descriptor input;
    Descriptor output;
    Subprocess supervisor;
  };

  [[noreturn]] void refuse_to_start(std::size_t program, StartError error) const;

  Programs programs_;  ///< every one of them has a line
  std::vector<CommandLine> commands_;
  const std::atomic<bool>& stop_;
  Pool pool_;
  std::deque<Runner> runners_;
};

}  // namespace gridbfs::batch::grading
