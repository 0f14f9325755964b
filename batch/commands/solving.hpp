// The commands that solve: `batch` with its progress bar and summary, `solve` and `show`.
#pragma once

#include "batch/report/rows.hpp"

namespace gridbfs::batch::report {

struct Amount {
  std::size_t files = 0;
  std::size_t bytes = 0;
};

/// Returns a bar that is filled to this share of 1, such as "[####----------------]  20%".
std::string progress_bar(double share);

/// Returns that bar, and then "4000/10000 files  310k files/s  0:02 left", or less without a total.
/// It goes by bytes, so it moves within a long file too.
std::string progress_line(Amount done, std::optional<Amount> total, double seconds);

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
