// Byte sources, and the sliding buffer through which every reader sees them.
#pragma once

#include <cassert>
#include <cstdint>
#include <optional>
#include <string_view>

#include "kernels/core/buffer.hpp"

namespace gridbfs::text {

/// An abstract input stream of bytes.
class Source {
 public:
  Source() = default;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  /// Returns fewer than `count` bytes only at the end.
  virtual std::size_t read(char* to, std::size_t count) = 0;
  /// Returns the whole length, where that is known.
  [[nodiscard]] virtual std::optional<std::size_t> size() const = 0;
  /// Returns the most bytes to read ahead of need.
  [[nodiscard]] virtual std::size_t read_ahead_limit() const { return SIZE_MAX; }
};

class MemorySource final : public Source {
 public:
  explicit MemorySource(std::string_view text) : text_(text) {}

  std::size_t read(char* to, std::size_t count) override {
    const std::size_t copied = text_.copy(to, count, offset_);
    offset_ += copied;
    return copied;
  }
  [[nodiscard]] std::optional<std::size_t> size() const override { return text_.size(); }

 private:
  std::string_view text_;
  std::size_t offset_ = 0;
};

/// A sliding view of a source as UTF-8, without its byte-order mark. It is small enough to stay in
/// cache, and a file of any length passes through it.
class Window {
 public:
  static constexpr std::size_t kCapacity = std::size_t{64} * 1024;
  static constexpr std::size_t kPadding = 256;  ///< readable bytes after the view, for vector loads

  /// Reads the first bytes, and detects a byte-order mark. The source must outlive its use.
  void open(Source& source);
  /// Opens a source that starts at `offset` in the middle of a UTF-8 text.
  void open_at(Source& source, std::size_t offset);

  [[nodiscard]] std::string_view view() const { return {next_, end_}; }
  void advance(std::size_t count) { next_ += count; }
  /// Returns the view, refilled to at least `count` bytes unless the text ends sooner.
  std::string_view ahead(std::size_t count) {
    assert(count <= kCapacity);
    if (view().size() < count && !ended_) refill(count);
    return view();
  }

  /// Returns true once the view holds all that is left.
  [[nodiscard]] bool ended() const { return ended_; }
  [[nodiscard]] bool is_utf16() const { return bom_.size() == 2; }
  [[nodiscard]] bool has_bom() const { return !bom_.empty(); }
  /// Returns where the view starts in the text. For UTF-16 it counts the decoded bytes.
  [[nodiscard]] std::size_t offset() const { return end_offset_ - view().size(); }
  [[nodiscard]] const Source& source() const { return *source_; }

 private:
  void refill(std::size_t count);
  void decode_utf16(char* from);

  Source* source_ = nullptr;
  core::Buffer text_;
  char* next_ = nullptr;
  char* end_ = nullptr;
  std::string_view bom_;        ///< the byte-order mark, which has two bytes for UTF-16
  std::size_t end_offset_ = 0;  ///< the offset of the view's end in the text
  bool ended_ = true;
};

}  // namespace gridbfs::text
