// batch/commands does the work of the commands, each in the file of its name; batch/cli parses
// their options and sets the exit status. This header declares the commands that solve: `batch`,
// `solve` and `show`. See grading.hpp and timing.hpp for the others.
#pragma once

#include "batch/report/rows.hpp"

namespace gridbfs::batch::report {

/// Runs the batch, and writes its report to `path`, or to standard output if that is empty.
BatchSummary report_batch(BatchOptions options, Format format, const std::string& path,
                          bool only_failures);

/// Prints the answers as a submission would. Returns false, with an error message, on bad input.
bool print_answers(const BatchOptions& options, const std::string& path);

/// Draws a case on the terminal, or as SVG into `options.out`. Case 0 is the first, with a note if
/// there are more. Returns false, and prints the error, if the input is bad.
bool show_case(const BatchOptions& options, const std::string& path, int case_number);

/// Throws UsageError if `path` is a test file, or has the extension of another image format.
void require_svg_path(std::string_view option, const std::string& path);

}  // namespace gridbfs::batch::report
