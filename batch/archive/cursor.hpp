#pragma once

#include "batch/system/source.hpp"

namespace gridbfs::batch {

/// Buffered access to a source by offset, with few system calls if the offsets are close together.
/// In a stream, an offset may go back by at most `kLookBack` bytes.
class Cursor {
 public:
  static constexpr std::size_t kLookBack = std::size_t{12} << 10;

  /// The source must outlive the cursor.
  explicit Cursor(ByteSource& source, std::size_t read_bytes = std::size_t{64} << 10)
      : source_(source), extent_(source.extent()), read_bytes_(read_bytes) {}

  /// Returns at least `min_size` bytes from `offset` on, unless the source ends first. They are
  /// valid until the next call. Throws FileError.
  std::string_view from(std::size_t offset, std::size_t min_size = 1);
  /// Returns exactly `count` bytes, or fewer if the source ends.
  std::string_view at(std::size_t offset, std::size_t count) {
    return from(offset, count).substr(0, count);
  }
  /// Returns the offset of the first nonzero byte from `offset` on, or else the end.
  std::size_t skip_zeros(std::size_t offset);

  /// Returns nothing for a stream.
  [[nodiscard]] const std::optional<Extent>& extent() const { return extent_; }
  [[nodiscard]] const std::string& path() const { return source_.path(); }

 private:
  void load(const Extent& part, std::size_t offset);
  bool refill();

  ByteSource& source_;
  std::optional<Extent> extent_;
  std::size_t read_bytes_;
  std::unique_ptr<char[]> block_;
  std::size_t capacity_ = 0;
  std::size_t start_ = 0;  ///< The block holds `size_` bytes from this offset.
  std::size_t size_ = 0;
};

}  // namespace gridbfs::batch
