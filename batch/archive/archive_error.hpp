#pragma once

#include "batch/archive/format.hpp"
#include "batch/system/file.hpp"

namespace gridbfs::batch {

/// Says why a readable file cannot be decompressed or extracted. Its contents are unknown, so such
/// a file is never skipped as if it held no test. A reason states only what is known: calling an
/// intact file damaged would send its owner looking for corruption that is not there.
class ArchiveError : public FileError {
 public:
  ArchiveError(std::string_view path, std::string_view reason)
      : FileError(path, "extract", reason) {}

  /// One part of a split archive always looks malformed, so the split is reported instead.
  static ArchiveError malformed(std::string_view path, std::string_view reason) {
    return is_split_part_name(path) ? split_part(path) : ArchiveError(path, reason);
  }
  static ArchiveError truncated(std::string_view path) {
    return malformed(path, "it is truncated");
  }
  static ArchiveError unknown(std::string_view path) {
    return malformed(path, "the cause is not known; try to extract it with another program");
  }
  static ArchiveError no_archive(std::string_view path) {
    return {path, "it is not a zip, 7z or tar"};
  }
  static ArchiveError checksum(std::string_view path) { return {path, "its checksum is wrong"}; }
  static ArchiveError memory(std::string_view path) { return {path, "there is not enough memory"}; }

  /// The remaining errors are for files that may well be intact.
  static ArchiveError unsupported(std::string_view path, std::string_view reason) {
    return {path, fmt::format("{}; extract it first", reason)};
  }
  static ArchiveError method(std::string_view path, std::string_view name) {
    return unsupported(path, fmt::format("its method is {}, which is not supported", name));
  }
  static ArchiveError format(std::string_view path, FileFormat format) {
    return unsupported(path, fmt::format("{} is not supported", unsupported_format_name(format)));
  }
  static ArchiveError password(std::string_view path) {
    return unsupported(path, "it is encrypted with a password");
  }
  static ArchiveError split_part(std::string_view path) {
    return unsupported(path, "it is one part of a split archive");
  }
};

}  // namespace gridbfs::batch
