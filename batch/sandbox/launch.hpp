// How a user's program is started: its arguments, its environment, and the files that it can see.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace gridbfs::batch {

using CommandLine = std::vector<std::string>;

/// The initial contents of a run directory, as paths relative to the user's working directory.
struct InitialFiles {
  bool operator==(const InitialFiles&) const = default;

  std::vector<std::string> links;
  std::vector<std::string> copies;
};

struct Launch {
  CommandLine command;
  std::vector<std::string> environment{};  ///< each as NAME=value
  InitialFiles initial_files{};
};

/// Where and how all the programs of one gridbfs command run.
struct RunOptions {
  /// Normalizes both paths. Throws UsageError for a path that leaves the run directory.
  void normalize_paths();

  [[nodiscard]] bool has_own_directory() const {
    return !is_trusted || !input_file.empty() || !output_file.empty();
  }
  /// Returns the prefixes of the directories that hold the input and output files, outermost first.
  /// The first is empty, and stands for the run directory.
  [[nodiscard]] std::set<std::string> directories() const;

  bool is_trusted = false;
  std::string input_file;   ///< where a run also finds its case, if anywhere
  std::string output_file;  ///< where a run writes its answer, if not to standard output
};

/// Prepares the commands so that they work as typed, although they run in another directory.
std::vector<Launch> prepare_launches(const std::vector<CommandLine>& commands,
                                     const RunOptions& rules);

}  // namespace gridbfs::batch
