// The central directory of a zip.
//
// No checksum covers a member's name, but a zip has each name twice: in the directory, and before
// the member's bytes. libarchive reads only the second, so one changed byte could hide a test. This
// holds the two against each other. It also lets any thread unpack any member.
#pragma once

#include "batch/archive/member_tree.hpp"

namespace gridbfs::batch {

/// Its members throw FileError.
class ZipDirectory {
 public:
  struct Record {
    std::string name;  ///< with slashes between its parts
    Member member;     ///< A link's target is its bytes.
  };

  ZipDirectory(std::string path, Extent bytes);

  /// Returns the number of members that it declares.
  [[nodiscard]] std::size_t declared() const { return declared_; }
  /// Returns the next member, or nothing at the end.
  std::optional<Record> next();

 private:
  void find_directory();
  std::string_view record_at(Cursor& cursor, std::size_t place, std::size_t count) const;
  Extent bytes_after_header(std::size_t place, std::string_view name, std::string_view unicode_name,
                            std::size_t size);
  void require(bool is_so, std::string_view otherwise) const;

  static constexpr std::size_t kReadBytes = std::size_t{16} << 10;

  Extent zip_;
  ExtentSource source_;
  Cursor directory_{source_, kReadBytes};
  Cursor headers_{source_, kReadBytes};
  std::size_t origin_ = 0;  ///< The places in its records count from here.
  std::size_t next_ = 0;    ///< the place of the next record
  std::size_t end_ = 0;     ///< of the records
  std::size_t declared_ = 0;
  std::size_t records_ = 0;
};

}  // namespace gridbfs::batch
