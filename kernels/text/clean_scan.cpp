// The reader's fast path hands clean lines to the vector scan, which only ever says yes or no.
#include "kernels/text/clean_scan.hpp"

#include <numeric>

#include "kernels/text/case_reader.hpp"
#include "kernels/text/characters.hpp"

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

/// The usual small case: its size and all its lines are clean and in the window.
bool CaseReader::scan_clean_case() {
  if (!scanner_ || lines_.held > 0 || (count_ > 0 && cases_ == count_)) return false;
  std::string_view text = lines_.window.view();
  std::uint64_t n = 0;
  std::size_t head = 0;
  for (; head < std::min<std::size_t>(text.size(), 4) && is_digit(text[head]); ++head)
    n = 10 * n + (text[head] - '0');
  for (const char c : {' ', '\r'}) head += text.substr(head).starts_with(c) ? 1 : 0;
  if (!text.substr(head).starts_with('\n')) return false;
  text.remove_prefix(++head);
  for (const core::Puzzle& puzzle : candidates_) {
    const Body body(puzzle, n);
    if (body.n == 0 || 2 * body.needed > text.size()) continue;
    const std::size_t lines = body.needed / body.width;
    const std::size_t bytes = lines * scanner_->prepare(puzzle.syntax, body.width, text);
    if (bytes == 0 || bytes > text.size()) continue;
    auto* const values = scanned_values_.reserve<std::uint8_t>(body.needed + core::kGridPadding);
    if (std::cmp_not_equal(scanner_->scan(text.data(), lines, values), puzzle.syntax.markers()))
      continue;
    lines_.window.advance(head + bytes);
    lines_.scanned += 1 + lines;
    lines_.is_plain &= text[1] == ' ';
    scanned_ = body;
    return true;
  }
  return false;
}

/// Takes as many lines as the window holds, if they are all clean.
bool CaseReader::read_clean_lines(Body& body, core::GridList& grids) {
  if (!scanner_ || lines_.held > 0 || body.n == 0 || lines_.lexed < slow_until_) return false;
  const core::Syntax& syntax = body.puzzle->syntax;
  Window& window = lines_.window;
  const std::string_view text = window.ahead(2 * body.width + 2);
  const std::size_t line_bytes = scanner_->prepare(syntax, body.width, text);
  if (line_bytes == 0) return false;
  const std::size_t lines =
      std::min(text.size() / line_bytes, (body.needed - body.count) / body.width);
  const std::size_t total = body.count + lines * body.width;

  // Memory for the whole case is taken at once only if the file is long enough to hold it.
  const bool fits = body.count < Window::kCapacity && !window.ended() &&
                    window.source().size().value_or(0) >= 2 * body.needed;
  std::uint8_t* const values = grids.reserve(fits ? body.needed : total, body.count);
  const std::ptrdiff_t found = scanner_->scan(text.data(), lines, values + body.count);
  const std::size_t markers = body.markers + static_cast<std::size_t>(found);
  if (found < 0 || markers > syntax.markers() ||
      (total == body.needed && markers < syntax.markers())) {
    slow_until_ = lines_.lexed + lines;  // the lexer finds the place, or reads the odd line
    return false;
  }
  window.advance(lines * line_bytes);
  lines_.scanned += lines;
  lines_.is_plain &= text[1] == ' ';
  body.count = total;
  body.markers = markers;
  return true;
}

}  // namespace gridbfs::text
