// Starting a reader in the middle of a text, for parallel parsing.
#include "kernels/text/case_reader.hpp"

namespace gridbfs::text {
namespace {

/// Moves to just after the next line end. Returns false if that is not before `end`.
bool skip_to_next_line(Window& window, std::size_t end) {
  for (std::string_view text = window.ahead(1); !text.empty() && window.offset() < end;
       text = window.ahead(1)) {
    const std::size_t found = std::min(text.find('\n'), text.substr(0, text.find('\n')).find('\r'));
    window.advance(std::min(found, text.size()));
    if (found == text.npos) continue;
    window.advance(window.ahead(2).starts_with("\r\n") ? 2 : 1);
    return window.offset() < end;
  }
  return false;
}

/// Skips lines that hold multiples of `width` values, with the SIMD scan.
void skip_rows(Lexer& lines, std::size_t width, std::size_t end, core::Buffer& memory) {
  if (!lines.scanner || lines.peeked > 0) return;
  auto* const values = memory.reserve<std::uint8_t>(Window::kCapacity);
  while (lines.window.offset() < end) {
    const std::string_view text = lines.window.ahead(Window::kCapacity / 8);
    const Scanned scanned =
        lines.scanner->lines(text.data(), text.size(), width, text.size(), values);
    if (scanned.bytes == 0) return;
    lines.skip(scanned.bytes, scanned.lines);
  }
}

}  // namespace

void CaseReader::start(const Position& position) {
  lexer_.start(position.line);
  candidates_ = position.puzzle != nullptr ? std::span(position.puzzle, 1) : puzzles_;
  count_ = position.count;
  cases_ = position.cases;
  answers_ = position.answers;
  is_found_ = false;
  has_extra_row_ = false;
  has_labelled_sizes_ = false;
  was_one_line_ = false;
  scanned_.reset();
  fixed_width_retry_line_ = 0;
  spaced_retry_line_ = 0;
}

Position CaseReader::position() {
  Position position{lexer_.window.offset(), lexer_.next_line, cases_, answers_, count_, puzzle()};
  if (scanned_) {
    position.offset = scanned_offset_;
    position.line -= 1 + scanned_->needed / scanned_->width;
  } else if (is_found_) {
    position.offset = lexer_.peek().offset;
    position.line = lexer_.peek().line;
  }
  return position;
}

void CaseReader::resume(Source& source, const Position& position) {
  start(position);
  lexer_.window.open_at(source, position.offset);
  is_found_ = true;
}

bool CaseReader::guess_position(Source& source, const core::Puzzle& puzzle, std::size_t offset,
                                std::size_t end) {
  start({.cases = kUnknownCaseCount, .puzzle = &puzzle});
  lexer_.window.open_at(source, offset);
  if (!skip_to_next_line(lexer_.window, end)) return false;
  while (lexer_.peek().kind != Line::Kind::end && lexer_.peek().offset < end) {
    const Line& line = lexer_.peek();
    const bool is_size = line.kind == Line::Kind::number || line.kind == Line::Kind::label;
    const bool has_rows = is_size && lexer_.peek(1).kind == Line::Kind::row && !has_labels(line);
    is_found_ = has_rows ? !whole_case(lexer_.peek(1)) : whole_case(line).has_value();
    if (is_found_) {
      lexer_.warn_about_comments();
      lexer_.warnings.clear();
      return true;
    }
    const std::size_t width =
        line.kind == Line::Kind::row ? CaseBody(puzzle, line.values.size()).width : 0;
    lexer_.pop();
    if (width > 1) skip_rows(lexer_, width, end, scanned_values_);
  }
  return false;
}

}  // namespace gridbfs::text
