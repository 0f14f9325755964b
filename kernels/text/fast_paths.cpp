// The reader offers lines to the two SIMD scans, which only accept or decline. Lines that both
// decline go through the lexer, so that only the scalar code reports errors.
#include "kernels/text/case_reader.hpp"
#include "kernels/text/characters.hpp"

namespace gridbfs::text {

/// The usual small case: its size and all its lines are fixed-width and in the window.
bool CaseReader::scan_fixed_width_case() {
  if (!scanner_ || lexer_.peeked > 0 || (count_ > 0 && cases_ == count_)) return false;
  std::string_view text = lexer_.window.view();
  std::uint64_t n = 0;
  std::size_t head = 0;
  for (; head < std::min<std::size_t>(text.size(), 4) && is_digit(text[head]); ++head)
    n = 10 * n + (text[head] - '0');
  for (const char c : {' ', '\r'}) head += text.substr(head).starts_with(c) ? 1 : 0;
  if (!text.substr(head).starts_with('\n')) return false;
  ++head;
  text.remove_prefix(head);
  for (const core::Puzzle& puzzle : candidates_) {
    const CaseBody body(puzzle, n);
    if (body.n == 0 || 2 * body.needed > text.size()) continue;
    const std::size_t lines = body.needed / body.width;
    const std::size_t bytes = lines * scanner_->prepare(puzzle.syntax, body.width, text);
    if (bytes == 0 || bytes > text.size()) continue;
    auto* const values = scanned_values_.reserve<std::uint8_t>(body.needed + core::kGridPadding);
    if (std::cmp_not_equal(scanner_->scan(text.data(), lines, values), puzzle.syntax.markers()))
      continue;
    scanned_offset_ = lexer_.window.offset();
    lexer_.skip(head + bytes, 1 + lines);
    lexer_.is_plain &= text[1] == ' ';
    scanned_ = body;
    return true;
  }
  return false;
}

/// Takes as many lines as the window holds, if they are all fixed-width.
bool CaseReader::scan_fixed_width_lines(CaseBody& body, core::GridList& grids) {
  if (!scanner_ || lexer_.peeked > 0 || body.n == 0 || lexer_.next_line < fixed_width_retry_line_)
    return false;
  const core::Syntax& syntax = body.puzzle->syntax;
  const std::string_view text = lexer_.window.ahead(2 * body.width + 2);
  const std::size_t line_bytes = scanner_->prepare(syntax, body.width, text);
  if (line_bytes == 0) return false;
  const std::size_t lines =
      std::min(text.size() / line_bytes, (body.needed - body.count) / body.width);
  const std::size_t total = body.count + lines * body.width;
  const std::ptrdiff_t found =
      scanner_->scan(text.data(), lines, reserve_values(body, lines * body.width, grids));
  const std::size_t markers = body.markers + static_cast<std::size_t>(found);
  if (found < 0 || markers > syntax.markers() ||
      (total == body.needed && markers < syntax.markers())) {
    fixed_width_retry_line_ = lexer_.next_line + lines;
    return false;
  }
  lexer_.skip(lines * line_bytes, lines);
  lexer_.is_plain &= text[1] == ' ';
  body.count = total;
  body.markers = markers;
  return true;
}

/// Takes the lines of the window up to the first that holds anything but values and separators.
bool CaseReader::scan_spaced_lines(CaseBody& body, core::GridList& grids) {
  if (!lexer_.scanner || lexer_.peeked > 0 || body.n == 0 || lexer_.next_line < spaced_retry_line_)
    return false;
  const std::string_view text = lexer_.window.ahead(Window::kCapacity / 8);
  const std::size_t most = std::min(body.needed - body.count, text.size());
  std::uint8_t* const values = reserve_values(body, most, grids);
  const Scanned scanned = lexer_.scanner->lines(text.data(), text.size(), body.width, most, values);
  if (scanned.values == 0) return false;
  CaseBody longer = body;
  if (!longer.add({values, scanned.values})) {
    spaced_retry_line_ = lexer_.next_line + scanned.lines;
    return false;
  }
  lexer_.skip(scanned.bytes, scanned.lines);
  lexer_.is_plain = false;
  body = longer;
  return true;
}

/// Reserves space for `more` of the case's values. Space for the whole case is allocated at once
/// only if the file is long enough to hold them.
std::uint8_t* CaseReader::reserve_values(const CaseBody& body, std::size_t more,
                                         core::GridList& grids) const {
  const Window& window = lexer_.window;
  const bool takes_all = body.count < Window::kCapacity && !window.ended() &&
                         window.source().size().value_or(0) >= 2 * body.needed;
  return grids.reserve(takes_all ? body.needed : body.count + more, body.count) + body.count;
}

}  // namespace gridbfs::text
