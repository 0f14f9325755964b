#include "batch/archive/zstd_decoder.hpp"

#include <new>

#include <zstd_errors.h>

#include "batch/archive/archive_error.hpp"

namespace gridbfs::batch {

ZstdDecoder::ZstdDecoder(Cursor& compressed)
    : compressed_(compressed), stream_(::ZSTD_createDStream(), &::ZSTD_freeDStream) {
  if (!stream_) throw std::bad_alloc();
}

std::size_t ZstdDecoder::read(char* to, std::size_t count) {
  throw_if_failed();  // libzstd must not be called again after an error.
  ZSTD_outBuffer output{to, count, 0};
  while (output.pos < count && !ended_) {
    const std::string_view bytes = compressed_.from(position_);
    ZSTD_inBuffer input{bytes.data(), bytes.size(), 0};
    const std::size_t written_before = output.pos;
    status_ = ::ZSTD_decompressStream(stream_.get(), &output, &input);
    throw_if_failed();
    position_ += input.pos;
    const bool is_frame_complete = status_ == 0;
    if (is_frame_complete) {
      ended_ = detect_format(compressed_.at(position_, 4)) != FileFormat::zstd;
    } else if (bytes.empty() && output.pos == written_before) {
      throw ArchiveError::truncated(compressed_.path());
    }
  }
  return output.pos;
}

void ZstdDecoder::throw_if_failed() const {
  const std::string& path = compressed_.path();
  switch (::ZSTD_getErrorCode(status_)) {
    case ZSTD_error_no_error:
      return;
    case ZSTD_error_checksum_wrong:
      throw ArchiveError::checksum(path);
    case ZSTD_error_memory_allocation:
      throw ArchiveError::memory(path);
    case ZSTD_error_dictionary_wrong:
      throw ArchiveError::unsupported(path, "it needs a zstd dictionary");
    case ZSTD_error_frameParameter_windowTooLarge:  // over libzstd's default limit
      throw ArchiveError::unsupported(
          path, "its window is over 128 MB (zstd --long), which is not supported");
    default:
      throw ArchiveError::unknown(path);
  }
}

}  // namespace gridbfs::batch
