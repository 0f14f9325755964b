// How somebody's program is started: its words, its variables, and the files that it finds.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace gridbfs::batch {

using CommandLine = std::vector<std::string>;

/// What a run's directory starts with. These are paths below the caller's directory.
struct Furnishing {
  bool operator==(const Furnishing&) const = default;

  std::vector<std::string> links;
  std::vector<std::string> copies;
};

struct Launch {
  CommandLine command;
  std::vector<std::string> environment{};  ///< each as NAME=value
  Furnishing furnishing{};
};

/// Where and how all the programs of a call run.
struct RunRules {
  /// Puts both paths into their plain form. Throws UsageError for one that leaves the directory.
  void settle_paths();

  [[nodiscard]] bool has_own_directory() const {
    return !is_trusted || !input_file.empty() || !output_file.empty();
  }
  /// Returns the prefixes of the folders that hold the two files, the outer ones first. The first
  /// is empty, and stands for the run's directory.
  [[nodiscard]] std::set<std::string> folders() const;

  bool is_trusted = false;
  std::string input_file;   ///< the path at which a run also finds its case, if any
  std::string output_file;  ///< the path at which it leaves its answer, if it does not print that
};

/// Prepares the commands so that they work as typed, although they run in another directory.
std::vector<Launch> prepare_launches(const std::vector<CommandLine>& commands,
                                     const RunRules& rules);

}  // namespace gridbfs::batch
