// The central directory of a zip.
//
// No checksum covers a member's name, but a zip has each name twice: in the central directory and
// in the local header. libarchive reads only the second, so one corrupt byte could hide a test.
// This reader compares the two. It also lets any thread decompress any member.
#pragma once

#include "batch/archive/member_tree.hpp"

namespace gridbfs::batch {

/// The methods throw FileError.
class ZipDirectory {
 public:
  struct Record {
    std::string name;  ///< with slashes as separators
    Member member;     ///< A link's target is stored as its contents.
  };

  ZipDirectory(std::string path, Extent bytes);

  /// Returns the number of members that the end record declares.
  [[nodiscard]] std::size_t declared() const { return declared_; }
  /// Returns the next member, or nothing at the end.
  std::optional<Record> next();

 private:
  void find_directory();
  std::string_view record_at(Cursor& cursor, std::size_t offset, std::size_t count) const;
  Extent bytes_after_header(std::size_t offset, std::string_view name,
                            std::string_view unicode_name, std::size_t size);
  void require(bool condition, std::string_view reason) const;

  static constexpr std::size_t kReadBytes = std::size_t{16} << 10;

  Extent zip_;
  ExtentSource source_;
  Cursor directory_{source_, kReadBytes};
  Cursor headers_{source_, kReadBytes};
  std::size_t origin_ = 0;  ///< The offsets in the records are relative to this one.
  std::size_t next_ = 0;    ///< the offset of the next record
  std::size_t end_ = 0;     ///< of the records
  std::size_t declared_ = 0;
  std::size_t records_ = 0;
};

}  // namespace gridbfs::batch
