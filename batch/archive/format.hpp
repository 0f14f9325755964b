// The compression and archive formats, and how each is detected.
#pragma once

#include <cstdint>
#include <string_view>

namespace gridbfs::batch {

enum class Packing : std::uint8_t {
  none,
  // Compressed files
  gzip,
  zstd,
  xz,
  bzip2,
  // Compression methods of zip members, which have no signature
  deflate,
  zip_lzma,
  zip_ppmd,
  // Archives
  tar,
  zip,
  seven_zip,
  // Recognized, but unsupported
  rar,
  alz,
  egg,
  cab,
  lz4,
  lzip,
  lzma,
  lzop,
  compress,
};

inline bool is_unread(Packing format) { return format >= Packing::rar; }
inline bool is_archive(Packing format) { return format >= Packing::tar && !is_unread(format); }
inline bool holds_one_file(Packing format) {
  return format != Packing::none && format < Packing::tar;
}
std::string_view unsupported_format_name(Packing format);

/// Detects the format by its signature (magic number), since extensions are often wrong.
Packing packing_of(std::string_view head);

/// Returns the name without a compression extension such as .gz.
std::string_view unpacked_name(std::string_view name);
inline bool is_packed_name(std::string_view name) { return unpacked_name(name) != name; }

/// Returns true for a name such as a.zip, a.tgz or a.tar.gz.
bool is_archive_name(std::string_view name);
/// Returns true for the name of a split archive's part, such as a.z01, a.7z.001 or a.tgz.aa.
bool is_split_part_name(std::string_view name);
/// Returns the directory that an archive stands for, which is "tests" for tests.tar.gz.
std::string_view archive_stem(std::string_view name);

}  // namespace gridbfs::batch
