#include "batch/report/fields.hpp"

#include <iterator>

#include <fmt/format.h>

#include "kernels/text/characters.hpp"

namespace gridbfs::report {

using text::append_hex;
using text::for_each_character;
using text::is_control;
using text::is_plain;

void append_json(std::string& out, std::string_view text) {
  out += '"';
  if (is_plain(text)) {
    out += text;
  } else {
    for_each_character(text, [&](char32_t code, std::string_view bytes) {
      if (code == text::Character::kInvalid) {
        append_hex(out += '\\', bytes);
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
    if (code == text::Character::kInvalid || (is_control(code) && !quotable)) {
      append_hex(out, bytes);
    } else {
      out += code == '"' ? "\"\"" : bytes;
    }
  });
  out += '"';
}

}  // namespace gridbfs::report
