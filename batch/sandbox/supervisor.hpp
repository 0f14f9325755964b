// The subprocess that runs somebody's program, and leaves nothing of it behind. It is a process of
// its own for two reasons. It adopts whatever the program's children abandon, so everything below
// it is the program's and may be ended. And it stays small: Linux counts the memory of the process
// that forked towards the program's peak.
#pragma once

#include "batch/sandbox/run_directory.hpp"
#include "batch/sandbox/subprocess.hpp"

namespace gridbfs::batch {

struct Request {
  std::size_t program;
  double cpu_seconds;
  double clock_seconds;  ///< without the time that it waits for a CPU
  std::size_t output_bytes;
  std::size_t memory_bytes;
};

/// Why a program never ran.
struct StartError {
  enum class Step : std::uint8_t { directory, confinement, program };

  Step step = Step::program;
  int code = 0;  ///< an errno, or 0 if it did run
};

struct Outcome {
  static constexpr std::size_t kShown = 2000;
  enum class End : std::uint8_t {
    by_itself,
    out_of_cpu,
    out_of_clock,
    out_of_memory,
    flooded,
    stopped
  };

  End end = End::by_itself;
  StartError start_error;
  int status = 0;              ///< as `wait` gives it
  double cpu_seconds = 0;      ///< of all its processes
  std::size_t peak_bytes = 0;  ///< of the largest one
  Text<kShown> errors;         ///< the last of its standard error
  Text<300> cause;             ///< the line of its standard error that best explains a crash
  OutputFile output_file = OutputFile::sound;
  Text<300> written;  ///< as RunDirectory::written_files gives them
};

/// Answers each Request with an Outcome until the channel closes. The programs read the file
/// `input`, and what they print, or leave in their output file, is written to the file `output`.
void supervise(const Channel& channel, const std::vector<Launch>& programs, const RunRules& rules,
               int input, int output);

}  // namespace gridbfs::batch
