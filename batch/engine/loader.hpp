// The cases of files, for the commands that do not solve them through the engine.
#pragma once

#include "batch/reading/file_reader.hpp"

namespace gridbfs::batch {

/// Consecutive cases of one file.
struct LoadedCases {
  const std::string& path;
  const core::Puzzle& puzzle;
  std::span<const core::Grid> grids;  ///< They have no padding, so a kernel needs copies.
  std::size_t first_number;           ///< counted from 1 in the file
  double read_seconds;
  double parse_seconds;
};
using TakeCases = std::function<void(const LoadedCases&)>;

/// Reads the inputs under the paths in bounded memory, and hands over their cases in order. It
/// passes over the file that standard output goes to, and says the warnings, the faults and what
/// was skipped. Of the summary, it fills in the files, the failures and what was skipped.
BatchSummary load_cases(BatchOptions options, const TakeCases& take);

void say_warning(std::string_view path, const Warning& warning);
void say_warnings(std::string_view path, const text::Warnings& warnings);
/// Returns a clause such as "skipped a.md, b.py and 3 more", or "".
std::string skipped_files(const BatchSummary& summary);
void say_skipped(const BatchSummary& summary);
/// For a command that reads one file, returns what is wrong with its text. Any other cause of the
/// refusal is thrown again.
std::string fault_or_rethrow(const Refusal& refusal);

}  // namespace gridbfs::batch
