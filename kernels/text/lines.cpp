#include "kernels/text/lines.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "kernels/text/characters.hpp"

namespace gridbfs::text {
namespace {

constexpr std::size_t kKeptWarnings = 20;
/// Twice the largest case, written on one line.
constexpr std::size_t kLongestLine = 200'000'000;

constexpr bool separates(char folded) { return folded == ' ' || folded == '['; }

/// A character as the lexer sees it: a digit, ' ' for a separator, '[' for one that may also
/// surround labels, 'a' for a letter, and otherwise some mark.
constexpr char fold(char32_t code) {
  const auto in = [&](char32_t low, char32_t high) { return code >= low && code <= high; };
  const auto among = [&](std::u32string_view all) { return all.find(code) != all.npos; };
  if (in(0xFF01, 0xFF5E)) code -= 0xFF01 - '!';  // full-width forms
  if (among(U" \t\f\v,;\"\u00A0\u202F\u205F\u2060\u3000\uFEFF") || in(0x2000, 0x200D)) return ' ';
  if (among(U"[]'‘’“”")) return '[';
  if (code < 0xC0) return in('a', 'z') || in('A', 'Z') ? 'a' : static_cast<char>(code);
  return in(0x2000, 0x2BFF) || in(0x3000, 0x303F) ? '?' : 'a';  // punctuation and symbols
}

/// A folded character for each column, up to the comment. Returns true if there is one.
bool fold(std::string_view text, std::string& folded) {
  static constexpr auto kAscii = [] {
    std::array<char, 128> all{};
    for (char32_t code = 0; code < 128; ++code) all[code] = fold(code);
    return all;
  }();
  const std::size_t comment = std::min(text.find('#'), text.find("//"));
  text = text.substr(0, comment);
  folded.resize(text.size());
  char* to = folded.data();
  for (std::size_t length = 1; !text.empty(); text.remove_prefix(std::exchange(length, 1))) {
    const auto byte = static_cast<unsigned char>(text[0]);
    if (byte < 128 || byte == 0xA0) {  // the second is Latin-1's no-break space
      *to++ = byte < 128 ? kAscii[byte] : ' ';
    } else {
      const Character character = first_character(text);
      *to++ = fold(character.code);
      length = character.bytes.size();
    }
  }
  folded.resize(to - folded.data());
  return comment != text.npos;
}

void split(Line& line) {
  line.n = 0;
  for (char before = ' '; const char c : line.folded) {
    const bool starts = separates(std::exchange(before, c));
    if (separates(c)) continue;
    const std::uint8_t own = is_digit(c) ? c - '0' : Line::kWord;
    if (starts) line.values.push_back(own);
    if (!starts) line.values.back() = std::max({line.values.back(), own, Line::kLongNumber});
    if (line.values.size() == 1 && is_digit(c)) line.n = std::min(10 * line.n + own, kLongestLine);
  }
}

Line::Kind classify(const Line& line) {
  using enum Line::Kind;
  const std::string& all = line.folded;
  const std::size_t tokens = line.values.size();
  if (line.first_word() == tokens && tokens != 1) return tokens == 0 ? end : row;
  if (line.first_word() == tokens) return all.find('[') == all.npos ? number : label;

  const std::size_t letters = std::ranges::count(all, 'a');
  const std::size_t digits = std::ranges::count_if(all, is_digit);
  std::size_t joined = 0;  // the digits that follow another
  for (std::size_t at = 1; at < all.size(); ++at)
    joined += is_digit(all[at - 1]) && is_digit(all[at]) ? 1 : 0;
  if (digits > 2 * joined + 20) return row;  // no sentence has so many
  if (digits == 0 || (letters > 0 && all.find(':') != all.npos)) return text;
  // Single digits with any punctuation are a row, as in |0|1|0| but not 1/5. One letter may be a
  // slip of the hand.
  const bool is_pair = std::max(digits, tokens) == 2 &&
                       (letters > 0 || (tokens == 1 && all.find_first_of("./-:") != all.npos));
  if (digits >= 2 && joined == 0 && letters <= 1 && !is_pair) return row;
  // A title may start with a number too, but it has more letters than short numbers.
  if (line.first_word() > 0 && digits > 2 * joined + std::max<std::size_t>(letters, 1)) return row;
  return tokens == 1 && letters == 0 ? label : text;
}

}  // namespace

Location Line::place(std::size_t token) const {
  std::size_t at = 0;
  while (at < folded.size() &&
         (separates(folded[at]) || (at > 0 && !separates(folded[at - 1])) || token-- > 0))
    ++at;
  return {line, at + 1};
}

std::string Line::quoted(std::size_t token) const {
  const std::size_t first = place(token).column - 1;
  const std::size_t last = std::min(folded.find_first_of(" [", first), folded.size());
  std::string bytes;
  std::size_t column = 0;
  for_each_character(content, [&](char32_t /*code*/, std::string_view one) {
    if (column >= first && column < last) bytes += one;
    ++column;
  });
  return text::quoted(bytes);
}

void Lines::open(Source& source) {
  window.open(source);
  held = lexed = scanned = warning_count = 0;
  warnings.clear();
}

void Lines::warn(const Line& line, std::string_view what) {
  ++warning_count;
  // Comments are met while looking ahead, so they can come early.
  const auto later = std::ranges::find_if(
      warnings, [&](const Warning& one) { return one.where.line > line.line; });
  if (later == warnings.end() && warnings.size() > kKeptWarnings) return;
  const std::string start = line.values.empty() ? "" : " (" + line.quoted() + ')';
  warnings.insert(later, {line.place(), fmt::format("ignored {}{}", what, start)});
  if (warnings.size() <= kKeptWarnings) return;
  warnings.resize(kKeptWarnings + 1);
  warnings.back().message = "more lines are ignored from here on";
}

/// Takes the bytes of one line. Returns false if the text ends with it.
bool Lines::fetch(Line& line) {
  line.line = 1 + lexed + scanned;
  line.content.clear();
  for (std::string_view text = window.ahead(4); !text.empty(); text = window.ahead(4)) {
    const auto is_plain = [](unsigned char c) {
      return c >= ' ' ? c != 0x7F : c == '\t' || c == '\f' || c == '\v';
    };
    const std::size_t length = std::ranges::find_if_not(text, is_plain) - text.begin();
    line.content += text.substr(0, length);
    window.advance(length);
    if (line.content.size() > kLongestLine)
      throw InputError({line.line, 1}, "this line is longer than any case");
    if (length == text.size()) continue;
    text = window.ahead(4);
    window.advance(text.starts_with("\r\n") ? 2 : 1);
    if (text[0] == '\n' || text[0] == '\r') return ++lexed, true;
    if (text[0] == '\x1A' && text.size() < 4 && text.find_first_not_of("\r\n", 1) == text.npos)
      continue;
    fold(line.content, line.folded);
    throw InputError(line.place(kLongestLine),
                     fmt::format("binary data (byte 0x{:02x}); expected text in UTF-8, or in "
                                 "UTF-16 with a byte-order mark",
                                 int{text[0]}));
  }
  return false;
}

void Lines::read(Line& line) {
  line.after_comment = false;
  line.values.clear();
  for (bool goes_on = true; goes_on && line.values.empty();) {
    goes_on = fetch(line);
    const bool has_comment = fold(line.content, line.folded);
    split(line);
    if (has_comment && line.values.empty()) warn(line, "a comment");
    line.after_comment |= has_comment && line.values.empty();
  }
  line.kind = classify(line);
}

}  // namespace gridbfs::text
