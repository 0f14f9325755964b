// Arbitrary bytes as one field of a report.
#pragma once

#include <string>
#include <string_view>

namespace gridbfs::report {

/// A JSON string with its quotes. An invalid byte becomes the four characters \xNN.
void append_json(std::string& out, std::string_view text);

/// A CSV field, quoted where needed. A leading =, +, - or @, which a spreadsheet would run as a
/// formula, gets an apostrophe before it.
void append_csv(std::string& out, std::string_view text);

}  // namespace gridbfs::report
