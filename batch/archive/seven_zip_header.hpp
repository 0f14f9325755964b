// The header of a 7z, as specified in 7-Zip's 7zFormat.txt.
//
// libarchive extracts the members, but three things need the header itself. libarchive normalizes
// names, which 7-Zip does not do. It does not distinguish an unsupported method from corruption.
// And it ignores checksums that are stored per folder, as Apache Commons Compress stores them.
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

/// Verifies the folders' checksums against the members' bytes.
class FolderChecksums {
 public:
  /// `path` is the archive's, for messages.
  FolderChecksums(std::span<const SevenZipFolder> folders, std::string_view path)
      : folders_(folders), path_(path) {}

  /// Takes the members' next bytes. Throws ArchiveError at the end of a folder whose CRC is wrong.
  void add(std::string_view bytes);

 private:
  std::span<const SevenZipFolder> folders_;  ///< from the current one on
  std::string_view path_;
  std::size_t size_ = 0;
  std::uint32_t crc_ = 0;
};

struct SevenZipHeader {
  /// Throws FileError if the archive uses a method that libarchive may lack. Call it after
  /// libarchive has failed, to name the likely cause.
  void throw_if_unsupported_method(std::string_view path) const;

  std::vector<std::string> names;  ///< in UTF-8, in the order of the members
  std::set<std::string> methods;   ///< the bytes of each id
  std::vector<SevenZipFolder> folders;
};

/// The cursor must have an extent. Throws FileError.
SevenZipHeader read_seven_zip_header(Cursor& bytes);

}  // namespace gridbfs::batch
