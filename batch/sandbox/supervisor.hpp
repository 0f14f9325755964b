// The supervisor runs a user's program, and cleans up all its processes and files. It is a separate
// process for two reasons. As a child subreaper it adopts the program's orphans, so all its
// descendants belong to the program and may be killed. And it stays small: Linux counts the memory
// of the forking process towards the program's peak.
#pragma once

#include "batch/sandbox/run_directory.hpp"
#include "batch/sandbox/subprocess.hpp"

namespace gridbfs::batch {

struct Request {
  std::size_t program;
  double cpu_seconds;
  double wall_seconds;  ///< excluding the time spent waiting for a CPU
  std::size_t output_bytes;
  std::size_t memory_bytes;
};

/// Why a program never ran.
struct StartError {
  enum class Step : std::uint8_t { directory, sandbox, program };

  Step step = Step::program;
  int code = 0;  ///< an errno, or 0 if the program did run
};

struct Outcome {
  static constexpr std::size_t kShown = 2000;
  enum class End : std::uint8_t {
    exited,
    out_of_cpu,
    out_of_wall_time,
    out_of_memory,
    too_much_output,
    stopped
  };

  End end = End::exited;
  StartError start_error;
  int status = 0;              ///< as `wait` gives it
  double cpu_seconds = 0;      ///< of all its processes
  std::size_t peak_bytes = 0;  ///< of the largest one
  FixedString<kShown> errors;  ///< the tail of its standard error
  FixedString<300> cause;      ///< the line of its standard error that best explains a crash
  OutputFile output_file = OutputFile::valid;
  FixedString<300> written;  ///< as RunDirectory::written_files gives them
};

/// Answers each Request with an Outcome until the channel closes. The programs read the file
/// `input`, and what they print, or leave in their output file, is written to the file `output`.
void supervise(const Channel& channel, const std::vector<Launch>& programs, const RunOptions& rules,
               int input, int output);

}  // namespace gridbfs::batch
