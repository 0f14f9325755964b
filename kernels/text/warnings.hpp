#pragma once

#include <vector>

#include "gridbfs/diagnostics.hpp"

namespace gridbfs::text {

/// The warnings about a text's ignored lines. All are counted, and the first few are kept.
class Warnings {
 public:
  /// `make()` returns the warning. It is called only if the warning is kept.
  void add(const auto& make) {
    ++count_;
    if (first_.size() > kMaxKept) return;
    first_.push_back(make());
    if (first_.size() > kMaxKept) first_.back().message = "more lines are ignored from here on";
  }

  /// Adds the warnings of a later part of the text.
  void append(const Warnings& later) {
    for (const Warning& warning : later.first_) add([&] { return warning; });
    count_ += later.count_ - later.first_.size();
  }

  /// Adds `lines` to every line number, for a reader that started in the middle of the text.
  void shift_line_numbers(std::size_t lines) {
    for (Warning& warning : first_) warning.where.line += lines;
  }

  void clear() {
    first_.clear();
    count_ = 0;
  }

  [[nodiscard]] const std::vector<Warning>& first() const { return first_; }
  [[nodiscard]] std::size_t count() const { return count_; }

 private:
  static constexpr std::size_t kMaxKept = 20;

  std::vector<Warning> first_;
  std::size_t count_ = 0;
};

}  // namespace gridbfs::text
