// The project's use of libarchive.
#pragma once

#include "batch/archive/cursor.hpp"
#include "batch/archive/format.hpp"

struct archive;

namespace gridbfs::batch {

enum class MemberKind : std::uint8_t { file, folder, symbolic_link, hard_link, special };

/// Reads the members of a tar or a 7z in turn. A zip's member, and a file that is packed with zstd,
/// xz or bzip2, each read as an archive of one member. Its members throw FileError.
class ArchiveReader {
 public:
  /// The texts last until the next header is read.
  struct Header {
    std::string_view name;
    MemberKind kind;
    std::string_view target;  ///< of a link
    std::size_t size;
    bool is_sparse;
  };

  /// It reads `lead`, and then the cursor's bytes from `start` on. The cursor must outlive it. If
  /// that has an extent, members that are not read are skipped quickly. A 7z needs one.
  ArchiveReader(Cursor& bytes, Packing packing, std::size_t start = 0, std::string lead = {});

  /// Returns the next member's header, or nothing at the end.
  std::optional<Header> next();
  /// Reads that member. It returns fewer than `count` bytes only at the member's end.
  std::size_t read(char* to, std::size_t count);
  /// Passes over what is left of that member, if there is one.
  void skip();

  /// Returns how far the cursor's bytes have been used. After a tar's header, that is where the
  /// member's bytes start.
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
  Packing packing_;
  std::size_t start_;
  std::string lead_;
  bool has_given_lead_;
  std::size_t offset_;  ///< of the next bytes for libarchive
  bool has_met_end_ = false;
  bool has_member_ = false;
  bool has_data_ = false;        ///< libarchive has not told of the member's end yet.
  std::size_t sparse_left_ = 0;  ///< the unread bytes of the member, if it has holes
  std::exception_ptr failure_;   ///< No exception may pass through a library in C.
  std::unique_ptr<archive, Free> reader_;
};

}  // namespace gridbfs::batch
