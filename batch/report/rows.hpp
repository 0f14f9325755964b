// Results as programs read them: a line of JSON or CSV for each.
#pragma once

#include <fmt/format.h>

#include "batch/run/runner.hpp"

namespace gridbfs::batch::report {

enum class Format : std::uint8_t { text, jsonl, csv };

/// Any other name than "jsonl" and "csv" is text.
inline Format format_named(std::string_view name) {
  if (name == "jsonl") return Format::jsonl;
  return name == "csv" ? Format::csv : Format::text;
}

/// Returns what stands before the first row.
std::string header_of(Format format, Fields fields);

/// Appends the row's line. A batch has millions of rows, so this is written for speed.
void append_row(std::string& out, Format format, Fields fields, const Row& row);

/// Appends a JSON string with its quotes. An invalid byte becomes the four characters \xNN.
void append_json(std::string& out, std::string_view text);

/// Appends a CSV field, quoted where needed. A leading =, +, - or @, which a spreadsheet would run
/// as a formula, gets an apostrophe before it.
void append_csv(std::string& out, std::string_view text);

/// Writes records that all have the same keys, as JSONL or as CSV with a header.
class RecordWriter {
 public:
  struct Field {
    std::string_view key;
    std::string value;
    bool is_text = true;  ///< otherwise it is a number or a truth value, and written as it is
  };

  explicit RecordWriter(Format format) : format_(format) {}

  /// Returns the record's line, and before the first one the header.
  std::string line(const std::vector<Field>& fields);

 private:
  Format format_;
  bool is_first_ = true;
};

template <class Number>
RecordWriter::Field number(std::string_view key, Number value,
                           fmt::format_string<Number> form = "{}") {
  return {key, fmt::format(form, std::move(value)), false};
}

}  // namespace gridbfs::batch::report
