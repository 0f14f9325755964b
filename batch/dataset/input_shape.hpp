// Whether a text looks like an input. The test is looser than the parser, so that a typo cannot
// hide an input, and no answer in the contest format passes it.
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
  /// The first line that is not a comment has letters.
  bool has_title = false;
};

/// Reads the start of the source, and all of it only if the start is ambiguous. Throws FileError.
TextShape shape_of(ByteSource& source);

/// Returns how many lines the parser ignores, or nothing if the text is invalid. Throws FileError.
std::optional<std::size_t> ignored_lines_if_valid(ByteSource& source);

}  // namespace gridbfs::batch
