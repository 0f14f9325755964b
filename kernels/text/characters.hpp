// UTF-8 decoding and escaping. File names and file contents are arbitrary bytes, and these
// functions make them safe to display.
#pragma once

#include <cassert>
#include <concepts>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utf8.h>

namespace gridbfs::text {

/// Unlike std::isdigit, it takes any char and ignores the locale.
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

struct Character {
  static constexpr char32_t kInvalid = 0xFFFFFFFF;

  char32_t code;           ///< kInvalid for a byte that begins no valid UTF-8
  std::string_view bytes;  ///< at least one
};

inline Character first_character(std::string_view text) {
  assert(!text.empty());
  const char* at = text.data();
  if (utf8::find_invalid(at, at + text.substr(0, 4).size()) == at) {
    return {Character::kInvalid, text.substr(0, 1)};
  }
  const char32_t code = utf8::unchecked::next(at);
  return {code, {text.data(), at}};
}

/// Calls `visit(code, bytes)` for each character.
void for_each_character(std::string_view text, auto visit) {
  while (!text.empty()) {
    const auto [code, bytes] = first_character(text);
    visit(code, bytes);
    text.remove_prefix(bytes.size());
  }
}

/// Bidirectional overrides count as control characters.
bool is_control(char32_t code);
/// Returns true for plain ASCII without quotes or backslashes, which every format takes as it is.
bool is_plain(std::string_view text);
/// Appends each byte as \xNN.
void append_hex(std::string& out, std::string_view bytes);

/// Both functions escape text for a terminal: control characters and invalid bytes become \xNN.
void append_printable(std::string& out, std::string_view text);
std::string printable(std::string_view text);

/// Returns the start of the text in quotes, for a message, with invisible characters as \uNNNN.
std::string quoted(std::string_view text);

/// Returns `printable(text)`, escaped for XML text and attributes.
std::string xml_text(std::string_view text);

/// Returns the parts between the separators. A separator at the end starts no part.
std::vector<std::string> split(std::string_view text, char separator);

/// Returns a count with its noun, such as "1 meal" or "2 meals".
std::string counted(std::integral auto count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace gridbfs::text
