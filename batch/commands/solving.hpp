// The commands that solve: `batch` with its progress bar and summary, `solve` and `show`.
#pragma once

#include "batch/report/rows.hpp"

namespace gridbfs::batch::report {

/// Runs the batch, and writes its report to `path`, or to standard output if that is empty.
BatchSummary report_batch(BatchOptions options, Format format, const std::string& path,
                          bool only_failures = false);

/// Prints the answers as a submission would. Returns false, and says why, if the input is bad.
bool print_answers(const BatchOptions& options, const std::string& path);

/// Draws a case on the terminal, or as SVG into `options.out`. Case 0 is the first, with a note if
/// there are more. Returns false, and says why, if the input is bad.
bool show_case(const BatchOptions& options, const std::string& path, int case_number);

/// Throws UsageError if `path` holds a test, or its ending promises another kind of
/// picture.
void require_svg_path(std::string_view option, const std::string& path);

}  // namespace gridbfs::batch::report
