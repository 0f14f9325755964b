#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "gridbfs/diagnostics.hpp"
#include "kernels/text/window.hpp"

namespace gridbfs::checker {

/// The checker's reader: somebody's output as integers between white space. Like a judge, it does
/// not care where the lines break.
class NumberReader {
 public:
  /// Starts on another text; the reader's memory is reused.
  void open(text::Source& source);

  /// The next integer. Nothing if something else stands there; `malformed` then says what.
  std::optional<std::int64_t> next();
  /// The next integers, for as long as they are plain: from 1 to eight digits, and followed by
  /// white space. Returns how many. It may stop sooner, and `next` then goes on.
  std::size_t take_plain(std::span<std::uint32_t> values);
  /// The verdict after `next` gave nothing, where `expected` was wanted.
  [[nodiscard]] Verdict malformed(std::string_view expected) const;
  /// Takes the integers that are left, or only those on this line, and returns how many.
  std::size_t take_rest(bool of_line);
  [[nodiscard]] std::size_t line() const { return line_; }
  [[nodiscard]] bool is_at_end();
  /// Accepted if only white space is left.
  Verdict finish();

 private:
  void skip_space();

  text::Window window_;
  std::size_t line_ = 1;
  std::string found_;
};

}  // namespace gridbfs::checker
