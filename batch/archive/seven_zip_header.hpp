// The header of a 7z, as 7zFormat.txt of 7-Zip lays it out.
//
// libarchive unpacks the members, but three things need the header itself. libarchive normalizes
// names, which extracting does not do. It does not tell a method that it lacks from damage. And it
// ignores checksums that are stored by folder, as Apache Commons Compress stores them.
#pragma once

#include <set>
#include <vector>

#include "batch/archive/cursor.hpp"

namespace gridbfs::batch {

/// What 7z calls a folder: consecutive members that are compressed as one stream.
struct SevenZipFolder {
  std::size_t size = 0;  ///< decompressed
  std::optional<std::uint32_t> crc{};
};

/// Tests the folders' checksums against the members' bytes.
class FolderChecksums {
 public:
  /// `path` is the archive's, for messages.
  FolderChecksums(std::span<const SevenZipFolder> folders, std::string_view path)
      : folders_(folders), path_(path) {}

  /// Takes the next bytes of the members. Throws Damage at the end of a folder that fails.
  void add(std::string_view bytes);

 private:
  std::span<const SevenZipFolder> folders_;  ///< from the current one on
  std::string_view path_;
  std::size_t size_ = 0;
  std::uint32_t crc_ = 0;
};

struct SevenZipHeader {
  /// Throws FileError if the archive has a method that libarchive may lack. It is called once that
  /// has failed.
  void blame_method(std::string_view path) const;

  std::vector<std::string> names;  ///< in UTF-8, in the order of the members
  std::set<std::string> methods;   ///< the bytes of each id
  std::vector<SevenZipFolder> folders;
};

/// The cursor must have an extent. Throws FileError.
SevenZipHeader read_seven_zip_header(Cursor& bytes);

}  // namespace gridbfs::batch
