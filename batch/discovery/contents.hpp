// What a file's contents say about it, where its name leaves that open.
#pragma once

#include "batch/discovery/input_shape.hpp"
#include "batch/discovery/names.hpp"
#include "batch/reading/open.hpp"

namespace gridbfs::batch {

enum class Contents : std::uint8_t {
  input,    ///< The file looks like an input, or cannot be read and so may be one.
  numbers,  ///< The file holds only numbers, and does not look like an input.
  archive,
  unsupported,  ///< It is compressed or archived in a known format that is not read.
  other,
};

/// `stored` has the bytes of the file called `name`. Throws FileError, and std::bad_alloc.
Contents contents_of(std::unique_ptr<ByteSource> stored, std::string_view name, NameHint hint);

// A file that cannot be read gives false here, or an empty shape.

TextShape shape_of(const FileRef& file);
bool is_valid_input(const FileRef& file);
bool holds_archive(const FileRef& file);
/// It compares the bytes as they are stored.
bool have_same_bytes(const FileRef& one, const FileRef& other);
/// Returns true if the file, as it is stored, starts with bytes that no text has. A file of only
/// NUL bytes, as a power cut leaves it, is not binary.
bool is_binary(const FileRef& file);

/// Returns true if the file holds only numbers, or cannot be read and so may.
bool may_be_answer(const FileRef& file);

}  // namespace gridbfs::batch
