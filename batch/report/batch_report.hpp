// What `batch` shows: its rows, a progress bar and a summary.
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
BatchSummary report_batch(BatchOptions options, Format format, const std::string& path);

}  // namespace gridbfs::batch::report
