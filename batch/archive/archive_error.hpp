#pragma once

#include "batch/archive/format.hpp"
#include "batch/system/file.hpp"

namespace gridbfs::batch {

/// Says why a readable file cannot be decompressed or extracted. Its contents are unknown, so such
/// a file is never skipped as if it held no test. A reason states only what is known: calling an
/// intact file damaged would send its owner looking for corruption that is not there.
class Damage : public FileError {
 public:
  Damage(std::string_view path, std::string_view reason) : FileError(path, "extract", reason) {}

  /// One part of a split archive always looks malformed, so the split is reported instead.
  static Damage malformed(std::string_view path, std::string_view reason) {
    return is_split_part_name(path) ? split_part(path) : Damage(path, reason);
  }
  static Damage truncated(std::string_view path) { return malformed(path, "it is truncated"); }
  static Damage unknown(std::string_view path) {
    return malformed(path, "the cause is not known; try to extract it with another program");
  }
  static Damage no_archive(std::string_view path) { return {path, "it is not a zip, 7z or tar"}; }
  static Damage checksum(std::string_view path) { return {path, "its checksum is wrong"}; }
  static Damage memory(std::string_view path) { return {path, "there is not enough memory"}; }

  /// The remaining errors are for files that may well be intact.
  static Damage unread(std::string_view path, std::string_view reason) {
    return {path, fmt::format("{}; extract it first", reason)};
  }
  static Damage method(std::string_view path, std::string_view name) {
    return unread(path, fmt::format("its method is {}, which is not supported", name));
  }
  static Damage format(std::string_view path, Packing format) {
    return unread(path, fmt::format("{} is not supported", unsupported_format_name(format)));
  }
  static Damage password(std::string_view path) {
    return unread(path, "it is encrypted with a password");
  }
  static Damage split_part(std::string_view path) {
    return unread(path, "it is one part of a split archive");
  }
};

}  // namespace gridbfs::batch
