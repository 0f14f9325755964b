// What a file's contents say about it, where its name leaves that open. A file that cannot be read
// is none of these things.
#pragma once

#include "batch/dataset/input_shape.hpp"
#include "batch/dataset/open.hpp"

namespace gridbfs::batch {

enum class Contents : std::uint8_t {
  /// It is a valid input with no line of text, and has a case of N=2 or more. An answer such as
  /// "1 9" can pass for an input of N=1, but for no larger one.
  input,
  numbers,  ///< It holds nothing else, and is no such input.
  archive,
  unread,   ///< It is packed in a known way that is not read.
  damaged,  ///< It cannot be unpacked, or needs more memory than there is.
  other,
};

Contents contents_of(const FileRef& file);

/// Returns true if the file is a valid input of some puzzle, with a case of N `least_n` or more.
bool holds_input(const FileRef& file, int least_n = 1);

/// It compares the bytes as they are stored.
bool have_same_bytes(const FileRef& one, const FileRef& other);

bool holds_archive(const FileRef& file);

/// Returns true for a text that has words, and no line of values.
bool is_prose(const FileRef& file);

TextShape shape_of(const FileRef& file);

/// Returns true if the file, as it is stored, starts with bytes that no text has. A file of only
/// NUL bytes, as a power cut leaves it, is not binary.
bool is_binary(const FileRef& file);

}  // namespace gridbfs::batch
