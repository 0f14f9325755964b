// Running somebody's program on one input, and leaving nothing of it behind.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace gridbfs::stress {

struct Limits {
  double seconds;
  std::size_t output_bytes;
  const std::atomic<bool>* stop;
};

struct Execution {
  enum class End : std::uint8_t { exited, signalled, timed_out, flooded, stopped };

  End end = End::exited;
  int code = 0;  ///< the exit status or the signal
  std::string output;
  std::string errors;  ///< the last of its standard error
};

/// Runs the command, without a shell, in a process group that is killed at the end. Throws
/// FileError if it cannot start.
Execution execute(const std::vector<std::string>& command, std::string_view input, Limits limits);

/// While it lives, descendants that leave their process group become this process's children, and
/// it kills every child at its end.
class OrphanCatcher {
 public:
  OrphanCatcher();
  OrphanCatcher(const OrphanCatcher&) = delete;
  OrphanCatcher& operator=(const OrphanCatcher&) = delete;
  ~OrphanCatcher();
};

}  // namespace gridbfs::stress
