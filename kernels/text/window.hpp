#pragma once

#include "kernels/core/buffer.hpp"
#include "kernels/text/source.hpp"

namespace gridbfs::text {

/// A sliding view of a source as UTF-8, without its byte-order mark. It is small enough to stay in
/// cache, and a file of any length passes through it.
class Window {
 public:
  static constexpr std::size_t kCapacity = std::size_t{64} * 1024;
  static constexpr std::size_t kPadding = 256;  ///< readable bytes after the view, for vector loads

  /// Reads the first piece. The source must outlive its use.
  void open(Source& source);

  [[nodiscard]] std::string_view view() const { return {next_, end_}; }
  void advance(std::size_t count) { next_ += count; }
  /// The view, first made `count` (at most kCapacity) bytes long unless the text ends sooner.
  std::string_view ahead(std::size_t count) {
    if (view().size() < count && !ended_) refill();
    return view();
  }

  /// True once the view holds all that is left.
  [[nodiscard]] bool ended() const { return ended_; }
  [[nodiscard]] bool had_mark() const { return !mark_.empty(); }
  [[nodiscard]] const Source& source() const { return *source_; }

 private:
  void refill();
  void decode_utf16(char* from);

  Source* source_ = nullptr;
  core::Buffer text_;
  char* next_ = nullptr;
  char* end_ = nullptr;
  std::string_view mark_;  ///< of two bytes for UTF-16
  bool ended_ = true;
};

}  // namespace gridbfs::text
