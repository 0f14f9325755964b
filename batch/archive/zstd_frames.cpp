#include "batch/archive/zstd_frames.hpp"

#include <array>

#include "batch/archive/archive_error.hpp"
#include "batch/archive/cursor.hpp"
#include "batch/archive/field.hpp"

namespace gridbfs::batch {
namespace {

/// libarchive leaves the decoder at its default limit.
constexpr std::size_t kMostWindow = std::size_t{128} << 20;

/// Takes numbers from a file, one after another.
class FrameReader {
 public:
  explicit FrameReader(ByteSource& file) : bytes_(file, 64) {}

  /// Returns false if no frame starts here.
  bool skip_frame() {
    if (packing_of(bytes_.at(place, 4)) != Packing::zstd) return false;
    constexpr std::size_t kFrameMark = 0xFD2F'B528;
    if (take(4) == kFrameMark) {
      const bool has_checksum = skip_header();
      skip_blocks();
      if (has_checksum) take(4);
    } else {  // This frame is there to be skipped.
      const std::size_t size = take(4);
      place += size;
    }
    return true;
  }

  std::size_t place = 0;

 private:
  std::size_t take(std::size_t width) {
    const std::string_view number = bytes_.at(place, width);
    if (number.size() < width) throw Damage::cut(bytes_.path());
    place += width;
    return Field{0, width}.in(number);
  }

  /// Returns true if the frame ends in a checksum.
  bool skip_header() {
    const std::size_t flags = take(1);
    const bool is_one_segment = (flags & 0x20) != 0;
    std::size_t window = 0;
    if (!is_one_segment) {
      const std::size_t code = take(1);
      window = (8 + code % 8) << (7 + code / 8);
    }
    const std::array<std::size_t, 4> dictionary_widths{0, 1, 2, 4};
    if (take(dictionary_widths[flags % 4]) != 0)
      throw Damage::unread(bytes_.path(), "it needs a zstd dictionary");
    const std::array<std::size_t, 4> size_widths{is_one_segment ? 1U : 0U, 2, 4, 8};
    const std::size_t size = take(size_widths[flags >> 6]);
    if (is_one_segment) window = size;
    if (window > kMostWindow)
      throw Damage::unread(bytes_.path(),
                           "its window is over 128 MB (zstd --long), which is not read");
    return (flags & 4) != 0;
  }

  void skip_blocks() {
    constexpr std::size_t kOneByteRepeated = 1;
    for (bool is_last = false; !is_last;) {
      const std::size_t header = take(3);
      is_last = header % 2 == 1;
      place += header / 2 % 4 == kOneByteRepeated ? 1 : header / 8;
    }
  }

  Cursor bytes_;
};

}  // namespace

std::size_t end_of_zstd_frames(ByteSource& file) {
  FrameReader frames(file);
  for (bool has_more = true; has_more;) has_more = frames.skip_frame();
  return frames.place;
}

}  // namespace gridbfs::batch
