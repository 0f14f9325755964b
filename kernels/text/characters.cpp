#include "kernels/text/characters.hpp"

#include <iterator>

namespace gridbfs::text {
namespace {

/// Spaces other than the plain one, and characters without width.
bool is_invisible(char32_t code) {
  return code == 0xA0 || code == 0xAD || (code >= 0x2000 && code <= 0x200F) || code == 0x202F ||
         (code >= 0x205F && code <= 0x2064) || code == 0x2800 || code == 0x3000 || code == 0x3164 ||
         (code >= 0xFE00 && code <= 0xFE0F) || code == 0xFEFF;
}

}  // namespace

bool is_control(char32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

bool is_plain(std::string_view text) {
  unsigned special = 0;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    special |= static_cast<unsigned>(byte < 0x20) | static_cast<unsigned>(byte > 0x7E) |
               static_cast<unsigned>(c == '"') | static_cast<unsigned>(c == '\\');
  }
  return special == 0;
}

void append_hex(std::string& out, std::string_view bytes) {
  for (const char c : bytes) {
    fmt::format_to(std::back_inserter(out), "\\x{:02x}", static_cast<unsigned char>(c));
  }
}

void append_printable(std::string& out, std::string_view text) {
  if (is_plain(text)) {
    out += text;
    return;
  }
  for_each_character(text, [&](char32_t code, std::string_view bytes) {
    if (code == Character::kInvalid || is_control(code)) {
      append_hex(out, bytes);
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

std::string quoted(std::string_view text) {
  constexpr std::size_t kLongest = 24;
  std::string out = "'";
  for_each_character(text.substr(0, kLongest), [&](char32_t code, std::string_view bytes) {
    out += is_invisible(code) ? fmt::format("\\u{:04X}", static_cast<unsigned>(code))
                              : printable(bytes);
  });
  return out + (text.size() > kLongest ? "...'" : "'");
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  for (; !text.empty(); text.remove_prefix(std::min(parts.back().size() + 1, text.size())))
    parts.emplace_back(text.substr(0, text.find(separator)));
  return parts;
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
