// Whether a text looks like an input. The test is looser than the parser, so that a typo cannot
// hide an input, and no answer in the contest format passes it. These functions throw FileError.
#pragma once

#include "batch/system/source.hpp"

namespace gridbfs::batch {

struct TextShape {
  /// One of these holds:
  ///  - a number stands alone on a line, and two rows of mostly single digits follow;
  ///  - the first case is on one line, with an N of 2 or more and as many values as N demands;
  ///  - the text is a valid input, and has several lines.
  bool looks_like_input = false;
  /// It has two such rows. Without the number, this may be an input that has lost its size line.
  bool has_rows = false;
};

/// Reads the start of the source, and all of it only if the start is ambiguous. Unless it
/// `may_have_title`, letters on the first line that is no comment rule an input out.
TextShape shape_of(ByteSource& source, bool may_have_title = true);

/// Returns true for the start of a report of gridbfs, which --fields can fill with single digits.
bool is_report(std::string_view head);

/// Returns true for a text that has no line of values, and for a report.
bool is_note(ByteSource& source);

/// Returns how many lines the parser ignores, or nothing if the text is invalid.
std::optional<std::size_t> ignored_lines_if_valid(ByteSource& source);

}  // namespace gridbfs::batch
