#include "kernels/text/lines.hpp"

#include <utility>

#include "kernels/text/characters.hpp"

namespace gridbfs::text {
namespace {

constexpr std::size_t kKeptWarnings = 20;
/// Twice the largest case, written on one line.
constexpr std::size_t kLongestLine = 200'000'000;

/// A longer line is lexed in stretches of about this many bytes.
constexpr std::size_t kStretch = Window::kCapacity;

/// Returns a character as the lexer sees it: a digit, ' ' for a separator, '[' for one that may
/// also surround labels, 'a' for a letter, and otherwise some mark.
constexpr char fold(char32_t code) {
  const auto in = [&](char32_t low, char32_t high) { return code >= low && code <= high; };
  const auto among = [&](std::u32string_view all) { return all.find(code) != all.npos; };
  if (in(0xFF01, 0xFF5E)) code -= 0xFF01 - '!';  // full-width forms
  if (among(U" \t\f\v,;\"\u00A0\u202F\u205F\u2060\u3000\uFEFF") || in(0x2000, 0x200D)) return ' ';
  if (among(U"[]'‘’“”")) return '[';
  if (code < 0xC0) return in('a', 'z') || in('A', 'Z') ? 'a' : static_cast<char>(code);
  return in(0x2000, 0x2BFF) || in(0x3000, 0x303F) ? '?' : 'a';  // punctuation and symbols
}

/// Appends a folded character for each column.
void fold(std::string_view text, std::string& folded) {
  static constexpr auto kAscii = [] {
    std::array<char, 128> all{};
    for (char32_t code = 0; code < 128; ++code) all[code] = fold(code);
    return all;
  }();
  folded.resize(folded.size() + text.size());
  char* to = folded.data() + folded.size() - text.size();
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
}

/// Adds the values of the tokens in `folded`, which follows the character `before`.
void add_tokens(std::string_view folded, char before, Line& line) {
  std::vector<std::uint8_t>& values = line.values;
  for (const char c : folded) {
    const bool starts = separates(std::exchange(before, c));
    if (separates(c)) continue;
    const std::uint8_t own = is_digit(c) ? c - '0' : Line::kWord;
    if (starts) values.push_back(own);
    if (!starts) values.back() = std::max({values.back(), own, Line::kLongNumber});
    if (values.size() == 1 && is_digit(c)) line.n = std::min(10 * line.n + own, kLongestLine);
  }
}

/// Does the same for a stretch that is all digits and one separator in turn, or returns false. The
/// compiler makes vector code of the loop.
bool add_pairs(std::string_view text, Line& line) {
  const char separator = text[1];
  if (text.size() % 2 != 0 || fold(separator) != ' ') return false;
  const std::size_t count = text.size() / 2;
  line.values.resize(line.values.size() + count);
  std::uint8_t* const values = &line.values[line.values.size() - count];
  std::uint8_t odd = 0;
  for (std::size_t k = 0; k < count; ++k) {
    const std::uint8_t value = text[2 * k] - '0';
    odd |= static_cast<std::uint8_t>(value > 9) |
           static_cast<std::uint8_t>(text[2 * k + 1] ^ separator);
    values[k] = value;
  }
  if (odd != 0) line.values.resize(line.values.size() - count);
  return odd == 0;
}

/// Works as `any_of` does. A loop without an exit becomes vector code for a long line, and it costs
/// a short one less than a call of `memchr`.
bool any_byte(const auto& bytes, auto test) {
  std::uint8_t found = 0;
  for (const unsigned char byte : bytes) found |= static_cast<std::uint8_t>(test(byte));
  return found != 0;
}

/// Returns where a comment starts, or npos.
std::size_t start_of_comment(std::string_view text) {
  if (!any_byte(text, [](char c) { return c == '#' || c == '/'; })) return text.npos;
  return std::min(text.find('#'), text.find("//"));
}

/// Returns the text up to its first line end or other control character.
std::string_view printable_start(std::string_view text, bool is_in_long_line) {
  const auto is_text = [](unsigned char c) {
    return c >= ' ' ? c != 0x7F : c == '\t' || c == '\f' || c == '\v';
  };
  const auto is_control = [](unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7F; };
  if (is_in_long_line && !any_byte(text, is_control)) return text;
  return {text.begin(), std::ranges::find_if_not(text, is_text)};
}

/// Returns a place near the end of the text that is just after a space or a comma, so that a
/// stretch holds whole tokens. If there is none, it is the start of the last character.
std::size_t end_of_stretch(std::string_view text) {
  std::size_t end = text.find_last_of(" \t,;", text.size() - 2) + 1;
  if (end + kStretch / 2 > text.size()) return end;
  for (end = text.size() - 1; end + 4 > text.size() && (text[end] & 0xC0) == 0x80;) --end;
  return end;
}

/// Returns where a token starts in the text that was kept, and in the whole line.
std::pair<std::size_t, std::size_t> find_token(const Line& line, std::size_t token) {
  std::size_t omitted = 0;
  auto next = line.omissions.begin();
  for (std::size_t at = 0;; ++at) {
    for (; next != line.omissions.end() && next->before == at; ++next) {
      token -= std::min(token, next->tokens);
      omitted += next->columns;
    }
    if (at == line.folded.size() || (!separates(line.folded[at]) &&
                                     (at == 0 || separates(line.folded[at - 1])) && token-- == 0))
      return {at, at + omitted};
  }
}

/// Returns true if the line starts with a word or a bracket, or half of its tokens are words.
bool reads_as_prose(const Line& line) {
  const std::size_t words = std::ranges::count(line.values, Line::kWord);
  return line.first_word() == 0 || 2 * words >= line.values.size() ||
         line.folded[line.folded.find_first_not_of(' ')] == '[';
}

Line::Kind classify(Line& line) {
  using enum Line::Kind;
  const std::string& all = line.folded;
  const std::size_t tokens = line.values.size();
  const bool has_word = any_byte(line.values, [](int value) { return value == Line::kWord; });
  if (!has_word && tokens != 1) return tokens == 0 ? end : row;
  if (!has_word) return all.find('[') == all.npos ? number : label;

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
  const bool is_marked_row = digits >= 2 && joined == 0 && letters <= 1 && !is_pair;
  // A title may start with a number too, but it has more letters than short numbers.
  const bool is_row_with_note =
      line.first_word() > 0 && digits > 2 * joined + std::max<std::size_t>(letters, 1);
  if (is_marked_row || is_row_with_note) {
    line.is_doubtful = reads_as_prose(line);
    return line.is_doubtful ? text : row;
  }
  return tokens == 1 && letters == 0 ? label : text;
}

}  // namespace

std::size_t Line::find(int value, std::size_t from) const {
  const std::string_view all(reinterpret_cast<const char*>(values.data()), values.size());
  return std::min(all.find(static_cast<char>(value), from), all.size());
}

Location Line::place(std::size_t token) const {
  return {line, find_token(*this, token).second + 1};
}

std::string Line::quoted(std::size_t token) const {
  const std::size_t first = find_token(*this, token).first;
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
  is_plain = true;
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

void Lines::pop() {
  Line& line = ring_[head_++ % ring_.size()];
  --held;
  if (line.values.capacity() > kStretch) line = {};  // no budget counts its memory
}

/// Lexes the line's content up to `end`. A message can point only at one of the first three tokens
/// of a value, so a long line keeps the text of just those stretches that may hold such a token.
void Lines::lex(Line& line, std::size_t end) {
  const std::size_t columns = line.folded.size();
  const std::size_t tokens = line.values.size();
  const bool ends_line = end == line.content.size();
  const std::string_view rest = std::string_view(line.content).substr(lexed_bytes_);
  const std::size_t comment = line.has_comment ? 0 : start_of_comment(rest);
  line.has_comment = comment != rest.npos;
  if (line.has_comment) line.content.resize(end = lexed_bytes_ + comment);
  const std::string_view text = rest.substr(0, end - lexed_bytes_);
  const bool is_pairs =
      tokens > 0 && separates(before_) && text.size() > 1 && add_pairs(text, line);
  // A token may reach in from the stretch before.
  const std::size_t first_token = tokens - (separates(before_) ? 0 : 1);
  if (!is_pairs) {
    fold(text, line.folded);
    add_tokens(std::string_view(line.folded).substr(columns), before_, line);
    if (!text.empty()) before_ = line.folded.back();
  }
  bool is_kept = ends_line;
  for (int value = 0; value <= Line::kWord && !ends_line; ++value) {
    if (stretches_with_[value] == 3 || line.find(value, first_token) == line.values.size())
      continue;
    ++stretches_with_[value];
    is_kept = true;
  }
  if (is_kept) {
    if (is_pairs) fold(text, line.folded);
    lexed_bytes_ = end;
    return;
  }
  line.omissions.push_back({columns, line.values.size() - tokens,
                            is_pairs ? text.size() : line.folded.size() - columns});
  line.folded.resize(columns);
  line.content.erase(lexed_bytes_, end - lexed_bytes_);
}

/// Reads and lexes one line. Returns false if the text ends with it.
bool Lines::fetch(Line& line) {
  line.line = 1 + lexed + scanned;
  line.content.clear();
  line.folded.clear();
  line.omissions.clear();
  line.n = lexed_bytes_ = 0;
  before_ = ' ';
  line.has_comment = false;
  stretches_with_ = {};
  for (std::size_t bytes = 0; !window.ahead(4).empty();) {
    const std::string_view text = printable_start(window.view(), bytes > 0);
    line.content += text;
    window.advance(text.size());
    bytes += text.size();
    if (bytes > kLongestLine) throw InputError({line.line, 1}, "this line is longer than any case");
    if (window.view().empty()) {
      if (line.content.size() <= lexed_bytes_ + kStretch) continue;
      line.values.reserve(std::min(window.source().size().value_or(0), kLongestLine / 2) / 2 +
                          kStretch);
      lex(line, end_of_stretch(line.content));
      continue;
    }
    const std::string_view end = window.ahead(4);
    window.advance(end.starts_with("\r\n") ? 2 : 1);
    is_plain = is_plain && end[0] == '\n' &&
               !any_byte(line.content, [](char c) { return c != ' ' && !is_digit(c); });
    if (end[0] == '\x1A' && end.size() < 4 && end.find_first_not_of("\r\n", 1) == end.npos)
      continue;
    lex(line, line.content.size());
    if (end[0] == '\n' || end[0] == '\r') return ++lexed, true;
    throw InputError(line.place(kLongestLine),
                     fmt::format("binary data (byte 0x{:02x}); expected text in UTF-8, or in "
                                 "UTF-16 with a byte-order mark",
                                 int{end[0]}));
  }
  lex(line, line.content.size());
  return false;
}

void Lines::read(Line& line) {
  line.after_comment = line.is_doubtful = false;
  line.values.clear();
  for (bool goes_on = true; goes_on && line.values.empty();) {
    goes_on = fetch(line);
    if (line.has_comment && line.values.empty()) warn(line, "a comment");
    line.after_comment |= line.has_comment && line.values.empty();
  }
  line.kind = classify(line);
}

}  // namespace gridbfs::text
