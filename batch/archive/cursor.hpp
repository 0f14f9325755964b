#pragma once

#include "batch/system/source.hpp"

namespace gridbfs::batch {

/// Gives the bytes of a source by their place, with few system calls if the places lie close
/// together. If the source is a stream, the places must go forward, but for `kLookBack` bytes.
class Cursor {
 public:
  static constexpr std::size_t kLookBack = std::size_t{12} << 10;

  /// The source must outlive it.
  explicit Cursor(ByteSource& source, std::size_t read_bytes = std::size_t{64} << 10)
      : source_(source), extent_(source.extent()), read_bytes_(read_bytes) {}

  /// Returns some of the bytes from `place` on, and at least `least` unless the source ends. They
  /// last until the next call. Throws FileError.
  std::string_view from(std::size_t place, std::size_t least = 1);
  /// Returns just `count` bytes, or fewer if the source ends.
  std::string_view at(std::size_t place, std::size_t count) {
    return from(place, count).substr(0, count);
  }
  /// Returns the first place from `place` on that holds no zero, or else the end.
  std::size_t skip_zeros(std::size_t place);

  /// Returns nothing for a stream.
  [[nodiscard]] const std::optional<Extent>& extent() const { return extent_; }
  [[nodiscard]] const std::string& path() const { return source_.path(); }

 private:
  void load(const Extent& part, std::size_t place);
  bool read_on();

  ByteSource& source_;
  std::optional<Extent> extent_;
  std::size_t read_bytes_;
  std::unique_ptr<char[]> block_;
  std::size_t capacity_ = 0;
  std::size_t start_ = 0;  ///< The block holds `size_` bytes from this place.
  std::size_t size_ = 0;
};

}  // namespace gridbfs::batch
