#include "kernels/text/fixed_width_scan.hpp"

#include <numeric>

namespace gridbfs::text {
namespace {

/// Generators that print "value, space" produce the last two line ends.
constexpr std::array<std::string_view, 4> kLineEnds{"\n", "\r\n", " \n", " \r\n"};

/// Long enough that restarting the pattern costs nothing, short enough to build for each new N.
constexpr std::size_t kMinPeriod = 1024;
constexpr std::size_t kWidestVector = 64;

/// Fills `pattern` with copies of its first `line_bytes`.
void repeat(std::uint8_t* pattern, std::size_t line_bytes, std::size_t size) {
  for (std::size_t done = line_bytes; done < size; done *= 2) {
    std::copy_n(pattern, std::min(done, size - done), pattern + done);
  }
}

}  // namespace

FixedWidthScanner::FixedWidthScanner(core::Isa isa)
    : scan_(core::builds_of<ScanLines>()[index_of(isa)]) {}

std::size_t FixedWidthScanner::prepare(const core::Syntax& syntax, std::size_t line_values,
                                       std::string_view text) {
  const std::size_t digits_end = 2 * line_values - 1;
  if (line_values < 2 || text.size() <= digits_end || !is_separator(text[1])) return 0;
  const char separator = text[1];
  text.remove_prefix(digits_end);
  for (const std::string_view line_end : kLineEnds) {
    if (text.front() != line_end.front() || !text.starts_with(line_end)) continue;
    if (&syntax != syntax_ || line_values != layout_.line_values ||
        line_end.data() != line_end_.data() || separator != separator_) {
      build_layout(syntax, line_values, separator, line_end);
    }
    return layout_.line_bytes;
  }
  return 0;
}

void FixedWidthScanner::build_layout(const core::Syntax& syntax, std::size_t line_values,
                                     char separator, std::string_view line_end) {
  const std::size_t line_bytes = 2 * line_values - 1 + line_end.size();
  // Short lines make a period of whole vectors, which has no partial vector at its end.
  const std::size_t whole_vectors = std::lcm(line_bytes, 2 * kWidestVector);
  const std::size_t unit = whole_vectors <= kMinPeriod ? whole_vectors : line_bytes;
  const std::size_t period = ((kMinPeriod - 1) / unit + 1) * unit;
  const std::size_t size = period + 2 * kWidestVector;
  pattern_.resize(2 * size);
  std::uint8_t* const low = pattern_.data();
  std::uint8_t* const span = low + size;

  // A marker lies above the other values; the gap below it is checked once the digits are decoded.
  const int highest = std::max(syntax.max_value, syntax.marker);
  std::fill_n(low, line_bytes, separator);
  std::fill_n(span, line_bytes, 0);
  for (std::size_t k = 0; k < line_values; ++k) {
    low[2 * k] = static_cast<std::uint8_t>('0' + syntax.min_value);
    span[2 * k] = static_cast<std::uint8_t>(highest - syntax.min_value);
  }
  std::ranges::copy(line_end, low + line_bytes - line_end.size());
  repeat(low, line_bytes, size);
  repeat(span, line_bytes, size);

  layout_ = {.line_values = line_values,
             .line_bytes = line_bytes,
             .low = low,
             .span = span,
             .period = period,
             .min_value = static_cast<std::uint8_t>(syntax.min_value),
             .max_value = static_cast<std::uint8_t>(syntax.max_value),
             .marker = syntax.marker};
  for (std::size_t k = 0; k < 16 / line_bytes * line_values; ++k) {
    const std::size_t offset = k / line_values * line_bytes + 2 * (k % line_values);
    layout_.digit_offsets[k] = static_cast<std::uint8_t>(offset);
  }
  syntax_ = &syntax;
  separator_ = separator;
  line_end_ = line_end;
}

}  // namespace gridbfs::text
