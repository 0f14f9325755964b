// The first fast path, for fixed-width lines. Lines in the contest format have a fixed length, so
// every byte has a known role and a whole vector of them is checked by one subtraction and one
// comparison.
#pragma once

#include "kernels/core/puzzle.hpp"

namespace gridbfs::text {

/// What the vector code needs to know about a fixed-width line: single digits, one separator
/// between them, and a line end.
struct FixedWidthLayout {
  std::size_t line_values = 0;
  std::size_t line_bytes = 0;
  /// Byte k of the text is valid if `byte - low[k % period] <= span[k % period]`, unsigned. The
  /// period is a whole number of lines; the two arrays go on for two vectors past it.
  const std::uint8_t* low = nullptr;
  const std::uint8_t* span = nullptr;
  std::size_t period = 0;
  /// The offsets of the digits in the first few lines, if a line has at most 16 bytes.
  std::array<std::uint8_t, 16> digit_offsets{};
  std::uint8_t min_value = 0;
  std::uint8_t max_value = 0;
  int marker = core::Syntax::kNoMarker;
};

template <core::Isa>
struct ScanLines {
  /// Decodes `lines` lines into `values`, and returns the markers among them (0, 1 or more), or -1
  /// if any byte is invalid. Reads and writes up to 128 bytes past either range.
  static std::ptrdiff_t run(const FixedWidthLayout& layout, const char* text, std::size_t lines,
                            std::uint8_t* values);
};

class FixedWidthScanner {
 public:
  explicit FixedWidthScanner(core::Isa isa);

  static constexpr bool is_separator(char c) {
    return c == ' ' || c == '\t' || c == ',' || c == ';';
  }

  /// Prepares for lines with the same separator and line end as the first line of `text`. Returns
  /// the bytes in a line, or 0 if a quick test shows that the first line is not fixed-width.
  std::size_t prepare(const core::Syntax& syntax, std::size_t line_values, std::string_view text);

  /// Works as ScanLines::run does, for the prepared kind of line.
  std::ptrdiff_t scan(const char* text, std::size_t lines, std::uint8_t* values) const {
    return scan_(layout_, text, lines, values);
  }

 private:
  void build_layout(const core::Syntax& syntax, std::size_t line_values, char separator,
                    std::string_view line_end);

  decltype(&ScanLines<core::kBuiltIsas[0]>::run) scan_;
  FixedWidthLayout layout_;
  const core::Syntax* syntax_ = nullptr;
  char separator_ = 0;
  std::string_view line_end_;
  std::vector<std::uint8_t> pattern_;
};

}  // namespace gridbfs::text
