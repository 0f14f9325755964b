#pragma once

#include <zstd.h>

#include "batch/archive/cursor.hpp"

namespace gridbfs::batch {

/// Decompresses consecutive zstd frames with libzstd, and stops where no further frame starts.
/// libarchive would take whatever follows for another frame, even the zeros that bsdtar pads with.
class ZstdDecoder {
 public:
  /// The cursor must outlive the decoder.
  explicit ZstdDecoder(Cursor& compressed);

  /// Returns fewer than `count` bytes only at the end. Throws FileError.
  std::size_t read(char* to, std::size_t count);
  /// Returns how many compressed bytes have been consumed.
  [[nodiscard]] std::size_t position() const { return position_; }

 private:
  void throw_if_failed() const;

  Cursor& compressed_;
  std::unique_ptr<ZSTD_DStream, decltype(&::ZSTD_freeDStream)> stream_;
  std::size_t status_ = 0;  ///< the last result of ZSTD_decompressStream
  std::size_t position_ = 0;
  bool ended_ = false;
};

}  // namespace gridbfs::batch
