#pragma once

#include <isa-l/igzip_lib.h>

#include "batch/archive/cursor.hpp"
#include "batch/archive/format.hpp"

namespace gridbfs::batch {

/// Decompresses gzip and deflate with ISA-L, which is over twice as fast as the zlib in libarchive.
/// libarchive 3.6 also ignores gzip's checksum.
class Inflater {
 public:
  /// The cursor must outlive the inflater.
  Inflater(Cursor& compressed, FileFormat format);

  /// Returns fewer than `count` bytes only at the end. Throws FileError.
  std::size_t read(char* to, std::size_t count);
  /// Returns how many compressed bytes have been consumed.
  [[nodiscard]] std::size_t position() const { return position_; }

 private:
  void read_gzip_header();
  void read_gzip_trailer();
  bool start_next_member();
  int feed(auto step);

  Cursor& compressed_;
  bool is_gzip_;
  bool ended_ = false;
  std::size_t position_ = 0;
  std::uint32_t crc_ = 0;  ///< of the current gzip member so far
  std::unique_ptr<inflate_state> state_ = std::make_unique_for_overwrite<inflate_state>();
};

}  // namespace gridbfs::batch
