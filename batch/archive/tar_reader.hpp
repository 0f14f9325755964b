#pragma once

#include "batch/archive/archive_reader.hpp"

namespace gridbfs::batch {

/// Returns true if the bytes start with a tar's header. The oldest form has no signature.
bool is_tar_header(std::string_view bytes);

/// Reads the members of a tar, and of any others that follow it, as `cat a.tar b.tar` leaves them.
/// Its members throw FileError.
class TarReader {
 public:
  /// The source must outlive it.
  explicit TarReader(ByteSource& source);

  /// These are as in ArchiveReader.
  std::optional<ArchiveReader::Header> next();
  std::size_t read(char* to, std::size_t count) { return reader_->read(to, count); }
  [[nodiscard]] std::size_t position() const { return reader_->position(); }

 private:
  std::optional<std::size_t> find_next_tar(std::size_t end_of_members);
  bool is_stale(std::size_t place);

  Cursor bytes_;
  std::size_t start_ = 0;   ///< of the present tar
  std::size_t passed_ = 0;  ///< the bytes that have been passed over after a tar's end
  std::unique_ptr<ArchiveReader> reader_;
};

}  // namespace gridbfs::batch
