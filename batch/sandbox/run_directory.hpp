#pragma once

#include "batch/sandbox/launch.hpp"
#include "batch/system/file.hpp"

namespace gridbfs::batch {

/// What a run has left at the path of its output file.
enum class OutputFile : std::uint8_t { sound, missing, link, irregular, too_large };

/// The directory in TMPDIR in which one run after another takes place. Each run finds it new, and
/// under a new name. It is made anew only if the last run has changed it, since making its links
/// can take longer than a run.
class RunDirectory {
 public:
  /// A trusted program could hide its changes, so its directory is never used again.
  explicit RunDirectory(RunRules rules) : rules_(std::move(rules)) {}
  RunDirectory(const RunDirectory&) = delete;
  ~RunDirectory() { remove(); }

  /// Returns the absolute path. `input` is the file that holds the case. Throws FileError.
  const std::string& prepare(const Furnishing& furnishing, int input);

  // The rest tell what a run has left, once all its processes have ended.

  /// Copies the output file to `to`, unless it has more than `most` bytes. Throws FileError.
  [[nodiscard]] OutputFile take_output(int to, std::size_t most) const;
  /// Returns the paths of the first few files that the run has written, a line each.
  [[nodiscard]] std::string written_files() const;

 private:
  [[nodiscard]] bool is_untouched() const;
  void make(const Furnishing& furnishing);
  void rename();
  void write_input(int input) const;
  void remove();

  RunRules rules_;
  std::string path_;  ///< empty while there is none
  Furnishing furnishing_;
};

}  // namespace gridbfs::batch
