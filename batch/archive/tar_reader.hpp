#pragma once

#include "batch/archive/archive_reader.hpp"

namespace gridbfs::batch {

/// Returns true if the bytes start with a tar header. The oldest format (v7) has no signature.
bool is_tar_header(std::string_view bytes);

/// Reads the members of a tar, and of any tars concatenated to it, as by `cat a.tar b.tar`. The
/// methods throw FileError.
class TarReader {
 public:
  /// The source must outlive the reader.
  explicit TarReader(ByteSource& source);

  /// See ArchiveReader for these three methods.
  std::optional<ArchiveReader::Header> next();
  std::size_t read(char* to, std::size_t count) { return reader_->read(to, count); }
  [[nodiscard]] std::size_t position() const { return reader_->position(); }

 private:
  std::optional<std::size_t> find_next_tar(std::size_t end_of_members);
  bool is_stale(std::size_t offset);

  Cursor bytes_;
  std::size_t start_ = 0;          ///< of the current tar
  std::size_t skipped_bytes_ = 0;  ///< the bytes skipped after the end of a tar
  std::unique_ptr<ArchiveReader> reader_;
};

}  // namespace gridbfs::batch
