#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace gridbfs::text {

/// Where a reader's bytes come from.
class Source {
 public:
  Source() = default;
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;
  virtual ~Source() = default;

  /// Returns fewer than `count` bytes only at the end.
  virtual std::size_t read(char* to, std::size_t count) = 0;
  /// The whole length, where that is known.
  [[nodiscard]] virtual std::optional<std::size_t> size() const = 0;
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

}  // namespace gridbfs::text
