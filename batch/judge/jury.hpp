// Running people's programs on cases, in parallel, and judging them. `judge` and `stress` get their
// limits and their verdicts here.
#pragma once

#include <atomic>
#include <deque>
#include <string>
#include <vector>

#include "batch/judge/solved.hpp"
#include "batch/process/supervisor.hpp"
#include "batch/run/pool.hpp"

namespace gridbfs::judge {

enum class Failure : std::uint8_t {
  none,
  wrong_answer,
  malformed_output,
  crash,
  time_out,
  endless_output
};

/// "wrong answer".
std::string_view name_of(Failure failure);
/// "AC", "WA", "TLE" or "RE".
std::string_view verdict_of(Failure failure);

struct Trial {
  Failure failure = Failure::none;
  std::string reason;
  double cpu_seconds = 0;
  std::size_t peak_bytes = 0;
  std::string output;
  std::string errors;  ///< the last of its standard error
};

class Jury {
 public:
  /// Make it before any thread or large allocation, for it forks. `timeout` is in seconds of CPU.
  Jury(std::vector<process::CommandLine> programs, double timeout, int threads,
       const std::atomic<bool>& stop);

  /// Runs the program without a shell. Call it from the pool's threads, or with the pool idle.
  /// After a stop it means nothing. Throws FileError if the program cannot start.
  Trial test(std::size_t program, const Solved& problem);

  /// True for a time-out that may be the fault of the runs beside it. It counts only if it happens
  /// again with the pool idle.
  [[nodiscard]] bool is_doubtful(Failure failure) const {
    return failure == Failure::time_out && pool_.threads() > 1;
  }

  batch::Pool& pool() { return pool_; }
  [[nodiscard]] bool is_stopped() const { return stop_; }

 private:
  /// One thread's means to run a program. The input is a file, as a judge gives it: it can be
  /// mapped or sought in.
  struct Seat {
    explicit Seat(const std::vector<process::CommandLine>& programs);

    batch::Descriptor input;
    batch::Descriptor output;
    process::Helper supervisor;
  };

  std::vector<process::CommandLine> programs_;
  double timeout_;
  const std::atomic<bool>& stop_;
  batch::Pool pool_;
  std::deque<Seat> seats_;
};

}  // namespace gridbfs::judge
