// The datasets of the end-to-end benchmarks, and the commands that are timed on them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bench/forms.hpp"
#include "bench/manifest.hpp"

namespace gridbfs::bench {

enum class Task : std::uint8_t { solve, cold, check, out, validate, fields };

/// How the cases are stored: a file each in one directory, a directory each, one file, or a pipe.
enum class Layout : std::uint8_t { flat, tree, one_file, pipe };

struct DatasetSpec {
  std::string name;
  const char* label;
  const char* source;  ///< the dataset of the manifest that gives the cases
  Task task = Task::solve;
  Layout layout = Layout::flat;
  std::size_t scale = 1;  ///< multiplies the manifest's count
  const Form* form = kForms.data();
  std::string archive;  ///< the extension of the archive that holds the directory, if any
};

/// A temporary directory of cases, generated on first use.
class Dataset {
 public:
  using Command = std::vector<std::string>;

  explicit Dataset(DatasetSpec spec);
  Dataset(const Dataset&) = delete;
  Dataset& operator=(const Dataset&) = delete;
  ~Dataset();

  [[nodiscard]] const DatasetSpec& spec() const { return spec_; }
  [[nodiscard]] std::size_t cases() const {
    return source_.families.size() * source_.count * spec_.scale;
  }
  /// Generates the files, unless that has been done, and returns their directory.
  std::string generated_directory();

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
  ManifestEntry source_;
  std::string root_;
};

/// Runs a command with its standard output redirected to a file. Exits if the command fails.
void run_quietly(Dataset::Command command, const std::string& output = "/dev/null");

}  // namespace gridbfs::bench
