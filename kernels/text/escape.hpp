// File names and file contents are arbitrary bytes. These keep them text wherever they are shown.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace gridbfs::text {

struct Character {
  static constexpr char32_t kInvalid = 0xFFFFFFFF;

  char32_t code;     ///< kInvalid for a byte that begins no valid UTF-8
  std::size_t size;  ///< in bytes, at least 1
};

/// `text` must not be empty.
Character first_character(std::string_view text);

/// For a terminal: control characters, direction overrides and invalid bytes become \xNN.
void append_printable(std::string& out, std::string_view text);
std::string printable(std::string_view text);

/// A JSON string with its quotes. An invalid byte becomes the four characters \xNN.
void append_json(std::string& out, std::string_view text);

/// A CSV field, quoted where needed. A leading =, +, - or @, which a spreadsheet would run as a
/// formula, gets an apostrophe before it.
void append_csv(std::string& out, std::string_view text);

/// Printable, and safe in XML text and attributes.
std::string xml_text(std::string_view text);

}  // namespace gridbfs::text
