// The compression and archive formats, and how each is detected.
#pragma once

#include <cstdint>
#include <string_view>

namespace gridbfs::batch {

enum class FileFormat : std::uint8_t {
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

inline bool is_unsupported(FileFormat format) { return format >= FileFormat::rar; }
inline bool is_archive(FileFormat format) {
  return format >= FileFormat::tar && !is_unsupported(format);
}
inline bool is_compressed_stream(FileFormat format) {
  return format != FileFormat::none && format < FileFormat::tar;
}
std::string_view unsupported_format_name(FileFormat format);

/// Detects the format by its signature (magic number), since extensions are often wrong.
FileFormat detect_format(std::string_view head);

/// Returns the name without a compression extension such as .gz.
std::string_view uncompressed_name(std::string_view name);
inline bool is_compressed_name(std::string_view name) { return uncompressed_name(name) != name; }

/// Returns true for a name such as a.zip, a.tgz or a.tar.gz.
bool is_archive_name(std::string_view name);
/// Returns true for the name of a split archive's part, such as a.z01, a.7z.001 or a.tgz.aa.
bool is_split_part_name(std::string_view name);
/// Returns the directory that an archive stands for, which is "tests" for tests.tar.gz.
std::string_view archive_stem(std::string_view name);

}  // namespace gridbfs::batch
