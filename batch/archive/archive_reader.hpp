// The wrapper around libarchive.
#pragma once

#include "batch/archive/cursor.hpp"
#include "batch/archive/format.hpp"

struct archive;

namespace gridbfs::batch {

enum class MemberKind : std::uint8_t { file, directory, symbolic_link, hard_link, special };

/// Reads the members of a tar or a 7z sequentially. A zip member, and an xz or bzip2 file, each
/// read as an archive of one member. The methods throw FileError.
class ArchiveReader {
 public:
  /// The strings are valid until the next header is read.
  struct Header {
    std::string_view name;
    MemberKind kind;
    std::string_view target;  ///< of a link
    std::size_t size;
    bool is_sparse;
  };

  /// Reads `prefix`, and then the cursor's bytes from `start` on. The cursor must outlive the
  /// reader. If the cursor has an extent, unread members are skipped by seeking. A 7z requires an
  /// extent.
  ArchiveReader(Cursor& bytes, FileFormat format, std::size_t start = 0, std::string prefix = {});

  /// Returns the next member's header, or nothing at the end.
  std::optional<Header> next();
  /// Reads the current member, if any. Returns fewer than `count` bytes only at the member's end.
  std::size_t read(char* to, std::size_t count);
  /// Skips the rest of the current member, if there is one.
  void skip();

  /// Returns the offset up to which the cursor's bytes are consumed. After a tar header, that is
  /// where the member's data starts.
  [[nodiscard]] std::size_t position() const;

 private:
  struct Free {
    void operator()(archive* reader) const;
  };

  void enable_format();
  std::string_view next_block();
  std::int64_t seek(std::int64_t distance, int whence);
  [[noreturn]] void fail() const;

  Cursor& bytes_;
  FileFormat format_;
  std::size_t start_;
  std::string prefix_;
  bool has_sent_prefix_;
  std::size_t offset_;  ///< of the next bytes for libarchive
  bool reached_eof_ = false;
  bool has_member_ = false;
  bool has_data_ = false;        ///< libarchive has not yet reported the member's end.
  std::size_t sparse_left_ = 0;  ///< the unread bytes of the member, if it has holes
  std::exception_ptr failure_;   ///< Exceptions must not unwind through libarchive's C code.
  std::unique_ptr<archive, Free> reader_;
};

}  // namespace gridbfs::batch
