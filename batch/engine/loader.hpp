// Input files for the commands that do not solve them through the engine, and the messages about
// inputs that all commands print.
#pragma once

#include "batch/parallel/pool.hpp"
#include "batch/reading/file_reader.hpp"

namespace gridbfs::batch {

class Walk;

/// Counts one input file, and prints its error unless that is null.
using ReportFile = std::function<void(const ReadError* error)>;

/// Has `read_files` go through a walk of the paths, and report each file on the main thread. The
/// walk skips the file that standard output goes to. Prints the warnings and what was skipped.
/// The summary has the files, the failures and what was skipped.
BatchSummary walk_inputs(BatchOptions options, Pool& pool,
                         const std::function<void(Walk&, const ReportFile&)>& read_files);

/// Consecutive cases of one file.
struct LoadedCases {
  const std::string& path;
  const core::Puzzle& puzzle;
  std::span<const core::Grid> grids;  ///< without padding, so a kernel needs copies
  std::size_t first_number;           ///< counted from 1 in the file
  double read_seconds;
  double parse_seconds;
};
using TakeCases = std::function<void(const LoadedCases&)>;

/// Reads the inputs of `walk_inputs` in bounded memory, and passes their cases to `take` in order.
/// An invalid file gives no cases, but a long pipe may give those before its error.
BatchSummary load_cases(BatchOptions options, const TakeCases& take);

void say_warning(std::string_view path, const Warning& warning);
void say_warnings(std::string_view path, const text::Warnings& warnings);
/// Returns a clause such as "skipped a.md, b.py and 3 more", or "".
std::string skipped_files(const BatchSummary& summary);
/// For a command that reads one file: returns the message of an error in the file's text, and
/// rethrows the exception behind any other error.
std::string message_or_rethrow(const ReadError& error);

}  // namespace gridbfs::batch
