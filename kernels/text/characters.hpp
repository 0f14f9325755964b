#pragma once

#include <cstddef>
#include <string_view>

#include <utf8.h>

namespace gridbfs::text {

/// Unlike std::isdigit, it takes any char and ignores the locale.
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

struct Character {
  static constexpr char32_t kInvalid = 0xFFFFFFFF;

  char32_t code;           ///< kInvalid for a byte that begins no valid UTF-8
  std::string_view bytes;  ///< at least one
};

/// `text` must not be empty.
inline Character first_character(std::string_view text) {
  const char* at = text.data();
  if (utf8::find_invalid(at, at + text.substr(0, 4).size()) == at) {
    return {Character::kInvalid, text.substr(0, 1)};
  }
  const char32_t code = utf8::unchecked::next(at);
  return {code, {text.data(), at}};
}

}  // namespace gridbfs::text
