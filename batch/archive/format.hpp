// The ways in which files are packed, and how each is known.
#pragma once

#include <cstdint>
#include <string_view>

namespace gridbfs::batch {

enum class Packing : std::uint8_t {
  none,
  // These hold one file.
  gzip,
  zstd,
  xz,
  bzip2,
  // These are methods of a zip's members, and have no signature.
  deflate,
  zip_lzma,
  zip_ppmd,
  // These are archives.
  tar,
  zip,
  seven_zip,
  // These are known, and not read.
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

inline bool is_unread(Packing packing) { return packing >= Packing::rar; }
inline bool is_archive(Packing packing) { return packing >= Packing::tar && !is_unread(packing); }
inline bool holds_one_file(Packing packing) {
  return packing != Packing::none && packing < Packing::tar;
}
std::string_view name_of_unread(Packing packing);

/// Tells by a file's first bytes, since names are often wrong.
Packing packing_of(std::string_view head);

/// Returns the name without an ending such as .gz, if it has one.
std::string_view unpacked_name(std::string_view name);
inline bool is_packed_name(std::string_view name) { return unpacked_name(name) != name; }

/// Returns true for a name such as a.zip, a.tgz or a.tar.gz.
bool is_archive_name(std::string_view name);
/// Returns true for the name of a split archive's part, such as a.z01, a.7z.001 or a.tgz.aa.
bool is_part_name(std::string_view name);
/// Returns the folder that an archive stands for, which is "tests" for tests.tar.gz.
std::string_view archive_stem(std::string_view name);

}  // namespace gridbfs::batch
