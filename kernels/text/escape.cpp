#include "kernels/text/escape.hpp"

#include <iterator>

#include <fmt/format.h>

namespace gridbfs::text {
namespace {

bool is_control(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

/// True for the usual text, which every format takes as it is.
bool is_plain(std::string_view text) {
  unsigned special = 0;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    special |= static_cast<unsigned>(byte < 0x20) | static_cast<unsigned>(byte > 0x7E) |
               static_cast<unsigned>(c == '"') | static_cast<unsigned>(c == '\\');
  }
  return special == 0;
}

void append_hex(std::string& out, std::string_view prefix, std::string_view bytes) {
  for (const char c : bytes) {
    fmt::format_to(std::back_inserter(out), "{}{:02x}", prefix, static_cast<unsigned char>(c));
  }
}

/// Calls `visit(code, bytes)` for each character.
void for_each_character(std::string_view text, auto visit) {
  while (!text.empty()) {
    const Character character = first_character(text);
    visit(character.code, text.substr(0, character.size));
    text.remove_prefix(character.size);
  }
}

}  // namespace

Character first_character(std::string_view text) {
  constexpr Character kBad{Character::kInvalid, 1};
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80) return {lead, 1};
  const std::size_t size = 2U + (lead >= 0xE0 ? 1 : 0) + (lead >= 0xF0 ? 1 : 0);
  if (lead < 0xC2 || lead > 0xF4 || text.size() < size) return kBad;
  char32_t code = lead & (0x7FU >> size);
  for (const char c : text.substr(1, size - 1)) {
    if ((c & 0xC0) != 0x80) return kBad;
    code = (code << 6) | (static_cast<unsigned char>(c) & 0x3FU);
  }
  const bool overlong = (size == 3 && code < 0x800) || (size == 4 && code < 0x10000);
  if (overlong || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return kBad;
  return {code, size};
}

void append_printable(std::string& out, std::string_view text) {
  if (is_plain(text)) {
    out += text;
    return;
  }
  for_each_character(text, [&](char32_t code, std::string_view bytes) {
    if (code == Character::kInvalid || is_control(code)) {
      append_hex(out, "\\x", bytes);
    } else {
      out += bytes;
    }
  });
}

std::string printable(std::string_view text) {
  std::string out;
  append_printable(out, text);
  return out;
}

void append_json(std::string& out, std::string_view text) {
  out += '"';
  if (is_plain(text)) {
    out += text;
  } else {
    for_each_character(text, [&](char32_t code, std::string_view bytes) {
      if (code == Character::kInvalid) {
        append_hex(out, "\\\\x", bytes);
      } else if (is_control(code)) {
        fmt::format_to(std::back_inserter(out), "\\u{:04x}", static_cast<unsigned>(code));
      } else {
        if (code == '"' || code == '\\') out += '\\';
        out += bytes;
      }
    });
  }
  out += '"';
}

void append_csv(std::string& out, std::string_view text) {
  const bool formula = text.substr(0, 1).find_first_of("=+-@\t\r") == 0;
  if (!formula && is_plain(text) && text.find(',') == std::string_view::npos) {
    out += text;
    return;
  }
  out += formula ? "\"'" : "\"";
  for_each_character(text, [&](char32_t code, std::string_view bytes) {
    const bool quotable = code == '\n' || code == '\r' || code == '\t';
    if (code == Character::kInvalid || (is_control(code) && !quotable)) {
      append_hex(out, "\\x", bytes);
    } else {
      out += code == '"' ? "\"\"" : bytes;
    }
  });
  out += '"';
}

std::string xml_text(std::string_view text) {
  std::string out;
  for (const char c : printable(text)) {
    if (c == '&' || c == '<' || c == '>' || c == '"') {
      fmt::format_to(std::back_inserter(out), "&#{};", static_cast<int>(c));
    } else {
      out += c;
    }
  }
  return out;
}

}  // namespace gridbfs::text
