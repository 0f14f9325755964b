#include "kernels/text/lines.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "kernels/text/ascii.hpp"
#include "kernels/text/escape.hpp"

namespace gridbfs::text {
namespace {

constexpr char kControlZ = 0x1A;
constexpr std::uint64_t kSaturated = 1'000'000'000'000'000;

/// Spaces, and what a spreadsheet puts between and around its cells.
constexpr bool is_separator(char c) {
  return c == ' ' || c == '\t' || c == ',' || c == ';' || c == '"' || c == '\f' || c == '\v';
}

/// No-break, typographic and ideographic spaces, and the mark left where two files were joined.
constexpr bool is_wide_space(char32_t code) {
  return code == 0xA0 || (code >= 0x2000 && code <= 0x200A) || code == 0x202F || code == 0x205F ||
         code == 0x3000 || code == 0xFEFF;
}

void record_digit(Line& line, int digit, std::size_t column) {
  const std::uint32_t bit = 1U << digit;
  if ((line.repeated & bit) != 0) return;
  line.column[digit][(line.digits & bit) != 0 ? 1 : 0] = column;
  line.repeated |= line.digits & bit;
  line.digits |= bit;
}

}  // namespace

std::string Token::quoted() const {
  const std::string_view kept(spelling.data(), std::min(length, kKept));
  return fmt::format("'{}{}'", printable(kept), length > kKept ? "..." : "");
}

void Lines::open(Source& source, std::size_t max_tokens) {
  window_.open(source);
  max_tokens_ = max_tokens;
  head_ = held_ = skipped_ = 0;
  number_ = column_ = 1;
  at_end_ = false;
}

void Lines::read_line(Line& line) {
  do {
    if (const std::optional<Token> word = read_tokens(line)) {
      if (line.note_count++ < Line::kKeptNotes) line.notes.push_back({line.number, *word});
      line.values.clear();
    } else if (line.is_end() && at_end_) {
      return;
    }
  } while (line.is_end());
}

/// A few digits and a line end: the only line of a clean file that is lexed.
bool Lines::read_clean_size(Line& line) {
  const std::string_view text = window_.view();
  if (text.size() < 6) return false;
  std::size_t length = 0;
  std::uint64_t value = 0;
  for (; length < 4 && is_digit(text[length]); ++length) value = 10 * value + (text[length] - '0');
  const std::size_t newline = length + (text[length] == '\r' ? 1 : 0);
  if (length == 0 || text[newline] != '\n') return false;
  line.first.kind = Token::Kind::whole;
  line.first.column = 1;
  line.first.length = length;
  line.first.value = value;
  std::copy_n(text.data(), 4, line.first.spelling.data());
  line.number = number_;
  line.end_column = length + 1;
  line.values.clear();
  line.values.push_back(static_cast<std::uint8_t>(value));
  line.odd.reset();
  line.digits = line.repeated = 0;
  skip(1, newline + 1);
  return true;
}

std::optional<Token> Lines::read_tokens(Line& line) {
  line.number = number_;
  line.values.clear();
  line.odd.reset();
  line.digits = line.repeated = 0;
  std::optional<Token> first_word;
  std::size_t words = 0;
  for (;;) {
    // Most of any file is a digit and then a separator.
    const std::string_view text = window_.view();
    std::size_t at = 0;
    if (!line.values.empty()) {
      for (; at + 1 < text.size() && is_digit(text[at]) && is_separator(text[at + 1]); at += 2) {
        record_digit(line, text[at] - '0', column_ + at);
        line.values.push_back(static_cast<std::uint8_t>(text[at] - '0'));
      }
    }
    window_.advance(at);
    column_ += at;
    if (line.values.size() > max_tokens_) {
      throw InputError({number_, column_}, "this line holds more values than any case");
    }

    std::size_t size = 0;
    const Break next = classify(size);
    if (next != Break::none) {
      window_.advance(size);
      line.end_column = column_;
      if (next == Break::space) {
        ++column_;
        continue;
      }
      if (next == Break::line) {
        ++number_;
        column_ = 1;
      }
      at_end_ = next == Break::end;
      break;
    }

    Token later;
    Token& token = line.values.empty() ? line.first : later;
    read_token(token);
    if (token.kind == Token::Kind::word && words++ == 0) first_word = token;
    if (!line.values.empty() && token.is_digit()) {
      record_digit(line, static_cast<int>(token.value), token.column);
    } else if (!line.values.empty() && !line.odd) {
      line.odd = token;
    }
    line.values.push_back(static_cast<std::uint8_t>(token.value));
  }
  // A title may start with a number ("16236 baby shark"), but a line that starts with one and is
  // mostly numbers is damaged data, and must not be passed over.
  if (words == 0) return std::nullopt;
  const bool prose = line.first.kind == Token::Kind::word || 2 * words >= line.values.size();
  return prose ? first_word : std::nullopt;
}

void Lines::read_token(Token& token) {
  token.column = column_;
  token.length = 0;
  token.value = 0;
  std::size_t digits = 0;
  std::size_t marks = 0;  // a leading sign, a decimal point
  bool ends_in_digit = false;
  for (std::size_t size = 0; classify(size) == Break::none; ++column_) {
    const std::string_view bytes = window_.view().substr(0, size);
    const char c = bytes.front();
    ends_in_digit = is_digit(c);
    if (ends_in_digit) {
      ++digits;
      token.value = std::min(10 * token.value + static_cast<std::uint64_t>(c - '0'), kSaturated);
    } else if (c == '.' || (token.length == 0 && (c == '-' || c == '+'))) {
      ++marks;
    }
    for (const char byte : bytes) {
      if (token.length < Token::kKept) token.spelling[token.length] = byte;
      ++token.length;
    }
    window_.advance(size);
  }
  token.kind = Token::Kind::word;
  if (ends_in_digit && digits + marks == token.length) {
    token.kind = marks == 0 ? Token::Kind::whole : Token::Kind::numeric;
  }
}

Lines::Break Lines::classify(std::size_t& size) {
  const std::string_view text = window_.ahead(4);
  size = std::min<std::size_t>(text.size(), 1);
  if (text.empty()) return Break::end;
  const char c = text.front();
  if (is_digit(c)) return Break::none;
  if (c == '\n' || c == '\r') {
    if (text.starts_with("\r\n")) size = 2;
    return Break::line;
  }
  if (is_separator(c)) return Break::space;
  if (c == kControlZ && text.size() < 4 && text.find_first_not_of("\r\n", 1) == text.npos) {
    return Break::space;
  }
  const Character character = first_character(text);
  if (character.code < 0x20 || character.code == 0x7F) {
    throw InputError(
        {number_, column_},
        fmt::format("binary data (byte 0x{:02x}); expected text in UTF-8, or in UTF-16 "
                    "with a byte-order mark",
                    static_cast<unsigned>(character.code)));
  }
  size = character.size;
  const bool latin1_space = c == '\xA0';
  return latin1_space || is_wide_space(character.code) ? Break::space : Break::none;
}

}  // namespace gridbfs::text
