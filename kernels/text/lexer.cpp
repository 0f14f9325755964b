#include "kernels/text/lexer.hpp"

#include <algorithm>

#include "kernels/text/characters.hpp"
#include "kernels/text/tokenizer.hpp"

namespace gridbfs::text {
namespace {

/// The largest case fits on such a line with four bytes for each value, and some to spare.
constexpr std::size_t kMaxLineBytes = 250'000'000;
/// No budget counts the memory of a line that has been popped, so only this much is kept for reuse.
constexpr std::size_t kKeptValues = std::size_t{1} << 20;
/// No character is longer than this.
constexpr std::size_t kLookAhead = 4;

bool ends_line(unsigned char c) {
  return c < ' ' ? c != '\t' && c != '\f' && c != '\v' : c == 0x7F;
}

bool is_space_or_digit(char c) { return c == ' ' || is_digit(c); }

bool starts_comment(std::string_view text) { return text[0] == '#' || text.starts_with("//"); }

/// Returns true for the last bytes of a text, if they are only a part of a full-width digit.
bool is_cut_digit(std::string_view rest) { return rest == "\xEF" || rest == "\xEF\xBC"; }

}  // namespace

void Lexer::start(std::size_t line) {
  head_ = 0;
  peeked = 0;
  next_line = line;
  lexed = 0;
  is_plain = true;
  warnings.clear();
}

void Lexer::warn_about_comments() {
  assert(peeked > 0);
  Warnings& comments = ring_[head_ % ring_.size()].comments;
  warnings.append(comments);
  comments.clear();
}

void Lexer::pop() {
  warn_about_comments();
  Line& line = ring_[head_ % ring_.size()].line;
  ++head_;
  --peeked;
  if (line.values.capacity() > kKeptValues) line = {};
}

void Lexer::ignore(std::string_view what) {
  const Line& line = peek();
  warn_about_comments();
  warnings.add([&] {
    return Warning{line.location(), fmt::format("ignored {} ({})", what, line.quoted())};
  });
  pop();
}

void Lexer::read(Slot& slot) {
  Line& line = slot.line;
  slot.comments.clear();
  for (;;) {
    line.line = next_line;
    line.offset = window.offset();
    Terminator terminator = read_content(line);
    if (terminator == Terminator::comment) {
      terminator = read_comment(line);
      if (line.values.empty())
        slot.comments.add([&] { return Warning{line.location(), "ignored a comment"}; });
    }
    if (!line.values.empty() || terminator == Terminator::end_of_text) return;
  }
}

[[gnu::flatten]] Lexer::Terminator Lexer::read_content(Line& line) {
  Tokenizer tokenizer(line);
  std::string_view text = window.ahead(kLookAhead);
  for (; !text.empty() && !ends_line(text[0]) && !starts_comment(text);
       text = window.ahead(kLookAhead)) {
    require_bounded(line);
    if (line.char_counts.letters == 0 && is_cut_digit(text))
      throw InputError({line.line, line.columns + 1}, "the text is cut off inside a character");
    std::size_t taken = scanner ? tokenizer.take_many(text, *scanner) : 0;
    is_plain = is_plain && taken == 0;
    if (taken == 0) taken = tokenizer.take_short_run(text);
    if (taken == 0) taken = tokenizer.take_character(text);
    is_plain = is_plain && std::ranges::all_of(text.substr(0, taken), is_space_or_digit);
    window.advance(taken);
  }
  tokenizer.finish();
  return !text.empty() && starts_comment(text) ? Terminator::comment : take_line_end(line);
}

Lexer::Terminator Lexer::read_comment(const Line& line) {
  is_plain = false;
  for (std::string_view text = window.ahead(1); !text.empty() && !ends_line(text[0]);
       text = window.ahead(1)) {
    require_bounded(line);
    window.advance(std::ranges::find_if(text, ends_line) - text.begin());
  }
  return take_line_end(line);
}

Lexer::Terminator Lexer::take_line_end(const Line& line) {
  const std::string_view text = window.ahead(kLookAhead);
  if (text.empty()) return Terminator::end_of_text;
  is_plain = is_plain && text[0] == '\n';
  if (text[0] == '\x1A' && text.size() < kLookAhead &&
      text.find_first_not_of("\r\n", 1) == text.npos) {
    window.advance(1);  // a final Ctrl-Z, the DOS end-of-file marker
    return take_line_end(line);
  }
  if (text[0] != '\n' && text[0] != '\r') {
    throw InputError(line.location(line.values.size()),
                     fmt::format("binary data (byte 0x{:02x}); expected text in UTF-8, or in "
                                 "UTF-16 with a byte-order mark",
                                 int{text[0]}));
  }
  window.advance(text.starts_with("\r\n") ? 2 : 1);
  ++next_line;
  ++lexed;
  return Terminator::line_end;
}

void Lexer::require_bounded(const Line& line) const {
  if (window.offset() - line.offset > kMaxLineBytes)
    throw InputError({line.line, 1}, "this line is longer than any case");
}

}  // namespace gridbfs::text
