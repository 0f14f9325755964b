#pragma once

#include "batch/sandbox/launch.hpp"
#include "batch/system/file.hpp"

namespace gridbfs::batch {

/// What a run has left at the path of its output file.
enum class OutputFile : std::uint8_t { valid, missing, link, irregular, too_large };

/// The working directory, in TMPDIR, of consecutive runs. Each run finds it clean, and under a new
/// name. It is rebuilt only if the last run has changed it, since creating its links can take
/// longer than a run.
class RunDirectory {
 public:
  /// A trusted program could hide its changes, so its directory is never reused.
  explicit RunDirectory(RunOptions rules) : rules_(std::move(rules)) {}
  RunDirectory(const RunDirectory&) = delete;
  ~RunDirectory() { remove(); }

  /// Returns the absolute path. `input` is the file that holds the case. Throws FileError.
  const std::string& prepare(const InitialFiles& initial_files, int input);

  // Call the next two methods only after all processes of the run have exited.

  /// Copies the output file to `to`, unless it exceeds `max_bytes`. Throws FileError.
  [[nodiscard]] OutputFile take_output(int to, std::size_t max_bytes) const;
  /// Returns the paths of the first few files that the run has written, a line each.
  [[nodiscard]] std::string written_files() const;

 private:
  [[nodiscard]] bool is_untouched() const;
  void make(const InitialFiles& initial_files);
  void rename();
  void write_input(int input) const;
  void remove();

  RunOptions rules_;
  std::string path_;  ///< empty while there is none
  InitialFiles initial_files_;
};

}  // namespace gridbfs::batch
