// The datasets of the end-to-end benchmarks, and the commands that are timed on them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bench/forms.hpp"

namespace gridbfs::bench {

enum class Task : std::uint8_t { solve, cold, check, out, validate, fields };

/// How the cases are stored: a file each in one directory, a directory each, one file, or a pipe.
enum class Layout : std::uint8_t { flat, tree, one_file, pipe };

struct DatasetSpec {
  std::string name;  ///< starts with the puzzle's name
  const char* label;
  std::size_t cases;
  std::size_t families;  ///< how many families to cycle through, from `first_family` on
  Task task = Task::solve;
  Layout layout = Layout::flat;
  std::size_t first_family = 0;
  const Form* form = kForms.data();
  std::string archive;  ///< the extension of the archive that holds the directory, if any
};

/// A temporary directory of cases at the contest's largest size, generated on first use.
class Dataset {
 public:
  using Command = std::vector<std::string>;

  explicit Dataset(DatasetSpec spec);
  Dataset(const Dataset&) = delete;
  Dataset& operator=(const Dataset&) = delete;
  ~Dataset();

  [[nodiscard]] const DatasetSpec& spec() const { return spec_; }

  /// Returns the command by which gridbfs does the task.
  Command solve_command(int threads);
  /// Returns the command that only reads, or reads and writes, the same files.
  Command read_only_command(int threads);
  /// Returns the command that extracts the archive with tar or unzip, and solves the directory.
  Command extract_first_command(int threads);

  /// Removes the last run's output, and evicts the files from the page cache for Task::cold.
  void reset() const;

 private:
  void make();
  void write_case(std::size_t k) const;
  void create_archive() const;
  [[nodiscard]] std::vector<std::int64_t> answers(std::string_view kernel) const;

  [[nodiscard]] std::string directory() const { return root_ + "/cases"; }
  [[nodiscard]] std::string out() const { return root_ + "/out"; }
  [[nodiscard]] std::string input() const { return directory() + spec_.archive; }

  DatasetSpec spec_;
  const core::Puzzle& puzzle_;
  std::string root_;
};

/// Runs a command and discards its output. Exits if the command fails.
void run_quietly(Dataset::Command command);

}  // namespace gridbfs::bench
