// File names and file contents are arbitrary bytes. These keep them text wherever they are shown.
#pragma once

#include <string>
#include <string_view>

#include "kernels/text/characters.hpp"

namespace gridbfs::output {

/// Calls `visit(code, bytes)` for each character.
void for_each_character(std::string_view text, auto visit) {
  while (!text.empty()) {
    const auto [code, bytes] = text::first_character(text);
    visit(code, bytes);
    text.remove_prefix(bytes.size());
  }
}

/// Direction overrides count as control characters.
bool is_control(char32_t code);
/// True for the usual text, which every format takes as it is.
bool is_plain(std::string_view text);
/// Each byte as \xNN.
void append_hex(std::string& out, std::string_view bytes);

/// For a terminal: control characters and invalid bytes become \xNN.
void append_printable(std::string& out, std::string_view text);
std::string printable(std::string_view text);

/// For a message about a piece of text: its start, in quotes, with invisible characters as \uNNNN.
std::string quoted(std::string_view text);

/// Printable, and safe in XML text and attributes.
std::string xml_text(std::string_view text);

}  // namespace gridbfs::output
