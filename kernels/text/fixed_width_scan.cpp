#include "kernels/text/fixed_width_scan.hpp"

#include <numeric>

namespace gridbfs::text {
namespace {

/// Generators that print "value, space" leave the last two.
constexpr std::array<std::string_view, 4> kEndings{"\n", "\r\n", " \n", " \r\n"};

/// Long enough that restarting the pattern costs nothing, short enough to build for each new N.
constexpr std::size_t kLeastPeriod = 1024;
constexpr std::size_t kWidestVector = 64;

/// Fills `pattern` with copies of its first `line_bytes`.
void repeat(std::uint8_t* pattern, std::size_t line_bytes, std::size_t size) {
  for (std::size_t done = line_bytes; done < size; done *= 2) {
    std::copy_n(pattern, std::min(done, size - done), pattern + done);
  }
}

}  // namespace

CleanScanner::CleanScanner(core::Isa isa) : scan_(core::builds_of<ScanLines>()[index_of(isa)]) {}

std::size_t CleanScanner::prepare(const core::Syntax& syntax, std::size_t line_values,
                                  std::string_view text) {
  const std::size_t digits_end = 2 * line_values - 1;
  if (line_values < 2 || text.size() <= digits_end || !is_separator(text[1])) return 0;
  const char separator = text[1];
  text.remove_prefix(digits_end);
  for (const std::string_view ending : kEndings) {
    if (text.front() != ending.front() || !text.starts_with(ending)) continue;
    if (&syntax != syntax_ || line_values != layout_.line_values ||
        ending.data() != ending_.data() || separator != separator_) {
      lay_out(syntax, line_values, separator, ending);
    }
    return layout_.line_bytes;
  }
  return 0;
}

void CleanScanner::lay_out(const core::Syntax& syntax, std::size_t line_values, char separator,
                           std::string_view ending) {
  const std::size_t line_bytes = 2 * line_values - 1 + ending.size();
  // Short lines make a period of whole vectors, which has no ragged end.
  const std::size_t whole_vectors = std::lcm(line_bytes, 2 * kWidestVector);
  const std::size_t unit = whole_vectors <= kLeastPeriod ? whole_vectors : line_bytes;
  const std::size_t period = ((kLeastPeriod - 1) / unit + 1) * unit;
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
  std::ranges::copy(ending, low + line_bytes - ending.size());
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
    const std::size_t place = k / line_values * line_bytes + 2 * (k % line_values);
    layout_.digit_places[k] = static_cast<std::uint8_t>(place);
  }
  syntax_ = &syntax;
  separator_ = separator;
  ending_ = ending;
}

}  // namespace gridbfs::text
