// The rows of a report: one line of text, JSON or CSV for each case.
#pragma once

#include <fmt/format.h>

#include "batch/engine/engine.hpp"

namespace gridbfs::batch::report {

enum class Format : std::uint8_t { text, jsonl, csv };

/// Any name other than "jsonl" and "csv" is text.
inline Format format_named(std::string_view name) {
  if (name == "jsonl") return Format::jsonl;
  return name == "csv" ? Format::csv : Format::text;
}

/// Returns the format that a path's extension selects: .jsonl, .csv, or text for any other.
Format format_of_file(std::string_view path);

/// Returns the CSV header line, or nothing for the other formats.
std::string header_of(Format format, Fields fields);

/// Appends the row's line. A batch has millions of rows, so this is written for speed.
void append_row(std::string& out, Format format, Fields fields, const Row& row);

/// Escapes `text` as a JSON string for jsonl, and otherwise as a CSV field.
std::string field(Format format, std::string_view text);

}  // namespace gridbfs::batch::report
