// The reader's fast path: it hands clean lines to the vector scan, which only ever says yes or no.
#include <algorithm>

#include "kernels/text/case_reader.hpp"
#include "kernels/text/characters.hpp"

namespace gridbfs::text {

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
  body.count = total;
  body.markers = markers;
  return true;
}

}  // namespace gridbfs::text
