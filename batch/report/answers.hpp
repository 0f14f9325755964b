// What `solve` and `show` give for one file.
#pragma once

#include "gridbfs/batch.hpp"

namespace gridbfs::batch::report {

/// Prints the answers as a submission would. Returns false, and says why, if the input is bad.
bool print_answers(const BatchOptions& options, const std::string& path);

/// Draws a case on the terminal, or as SVG into `options.out`. Case 0 is the first, with a note if
/// there are more. Returns false, and says why, if the input is bad.
bool show_case(const BatchOptions& options, const std::string& path, int case_number);

/// Throws UsageError if `path` holds a puzzle input, or its ending promises another kind of
/// picture.
void require_svg_path(std::string_view option, const std::string& path);

}  // namespace gridbfs::batch::report
