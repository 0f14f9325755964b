#include "batch/report/rows.hpp"

#include <array>
#include <charconv>
#include <cstring>
#include <iterator>

#include <fmt/compile.h>

#include "batch/discovery/names.hpp"
#include "kernels/text/characters.hpp"
#include "kernels/text/contest_format.hpp"

namespace gridbfs::batch::report {
namespace {

void append_number(std::string& out, std::string_view before, std::integral auto number) {
  const fmt::format_int digits(number);
  out += before;
  out.append(digits.data(), digits.size());
}

/// Appends a few numbers and short names at once, which is faster than one by one.
void append_short(std::string& out, const auto& format, const auto&... values) {
  std::array<char, 192> text;
  out.append(text.data(), fmt::format_to(text.data(), format, values...) - text.data());
}

void append_list(std::string& out, const std::vector<std::uint8_t>& digits, char separator) {
  const std::size_t start = out.size();
  out.resize(start + 2 * digits.size());
  char* at = &out[start];
  for (const std::uint8_t digit : digits) {
    *at++ = static_cast<char>('0' + digit);
    *at++ = separator;
  }
  if (!digits.empty()) out.pop_back();
}

/// A shark's route is hundreds of small numbers, whose lengths no branch can predict. So they come
/// from a lookup table, whose entries hold the digits and, in the last byte, their count.
void append_list(std::string& out, const std::vector<std::uint32_t>& numbers, char separator) {
  constexpr std::size_t kLongest = 10;
  static const auto small = [] {
    std::array<std::array<char, 4>, 1000> all{};
    for (std::size_t k = 0; k < all.size(); ++k)
      all[k][3] = static_cast<char>(fmt::format_to(all[k].data(), "{}", k) - all[k].data());
    return all;
  }();
  const std::size_t start = out.size();
  out.resize(start + (kLongest + 1) * numbers.size());
  char* at = &out[start];
  for (const std::uint32_t number : numbers) {
    if (number < small.size()) {
      std::memcpy(at, small[number].data(), 4);
      at += small[number][3];
    } else {
      at = std::to_chars(at, at + kLongest, number).ptr;
    }
    *at++ = separator;
  }
  out.resize(at - out.data() - (numbers.empty() ? 0 : 1));
}

/// Appends a tiles path. `out` must not be empty.
void append_labels(std::string& out, const std::vector<std::uint32_t>& labels, char separator) {
  // The first label's separator lands on the last character of `out`, which is then restored.
  const std::size_t last = out.size() - 1;
  const char opening = out[last];
  out.resize(out.size() + text::kLongestLabel * labels.size());
  const char* const end = text::write_labels(&out[last], labels, separator);
  out.resize(end - out.data());
  out[last] = opening;
}

/// Appends a JSON string with its quotes. An invalid byte becomes the four characters \xNN.
void append_json(std::string& out, std::string_view text) {
  out += '"';
  if (text::is_plain(text)) {
    out += text;
  } else {
    text::for_each_character(text, [&](char32_t code, std::string_view bytes) {
      if (code == text::Character::kInvalid) {
        text::append_hex(out += '\\', bytes);
      } else if (text::is_control(code)) {
        fmt::format_to(std::back_inserter(out), "\\u{:04x}", static_cast<unsigned>(code));
      } else {
        if (code == '"' || code == '\\') out += '\\';
        out += bytes;
      }
    });
  }
  out += '"';
}

/// Appends a CSV field, quoted where needed. A leading =, +, - or @, which a spreadsheet would run
/// as a formula (CSV injection), gets an apostrophe before it.
void append_csv(std::string& out, std::string_view text) {
  const bool formula = text.substr(0, 1).find_first_of("=+-@\t\r") == 0;
  if (!formula && text::is_plain(text) && text.find(',') == std::string_view::npos) {
    out += text;
    return;
  }
  out += formula ? "\"'" : "\"";
  text::for_each_character(text, [&](char32_t code, std::string_view bytes) {
    const bool quotable = code == '\n' || code == '\r' || code == '\t';
    if (code == text::Character::kInvalid || (text::is_control(code) && !quotable)) {
      text::append_hex(out, bytes);
    } else {
      out += code == '"' ? "\"\"" : bytes;
    }
  });
  out += '"';
}

/// `append_items(separator)` appends the field's numbers.
void append_field(std::string& out, Format format, std::string_view name, const Row& row,
                  bool is_empty, auto append_items) {
  if (format == Format::csv) {
    out += ',';
    append_items(' ');
  } else if (format == Format::text) {
    if (is_empty) return;
    ((out += "  ") += name) += ' ';
    append_items(' ');
  } else {
    ((out += ",\"") += name) += row.answer ? "\":[" : "\":null";
    append_items(',');
    if (row.answer) out += ']';
  }
}

void append_text(std::string& out, const Row& row) {
  text::append_printable(out, row.path);
  if (row.answer) {
    append_short(out, FMT_COMPILE("  case {}  {}  N={}  {}  {}"), row.case_number, row.puzzle,
                 row.n, to_string(row.status), *row.answer);
  } else {
    append_short(out, FMT_COMPILE("  case {}  {}"), row.case_number, to_string(row.status));
  }
  if (row.goal) append_number(out, "  goal ", *row.goal);
  if (row.message.empty()) return;
  out += "  ";
  // An error's message starts with the path and the position, and the row has the path already.
  std::string_view message = row.message;
  const Location where = row.where.value_or(Location());
  const std::string position = fmt::format("{}:{}:{}: ", row.path, where.line, where.column);
  if (message.starts_with(position)) {
    append_short(out, FMT_COMPILE("line {}, column {}: "), where.line, where.column);
    message.remove_prefix(position.size());
  } else if (message.starts_with(row.path + ": ")) {
    message.remove_prefix(row.path.size() + 2);
  }
  text::append_printable(out, message);
}

void append_jsonl(std::string& out, const Row& row) {
  append_json(out += R"({"path":)", row.path);
  if (row.answer) {
    append_short(out, FMT_COMPILE(R"(,"case":{},"puzzle":"{}","n":{},"status":"{}","answer":{})"),
                 row.case_number, row.puzzle, row.n, to_string(row.status), *row.answer);
  } else {
    append_number(out, R"(,"case":)", row.case_number);
    out += R"(,"puzzle":null,"n":null,"status":"error","answer":null)";
  }
  if (row.goal) append_number(out, R"(,"goal":)", *row.goal);
  if (!row.message.empty()) append_json(out += R"(,"message":)", row.message);
  if (row.warnings > 0) append_number(out, R"(,"warnings":)", row.warnings);
}

void append_csv_row(std::string& out, const Row& row) {
  append_csv(out, row.path);
  append_number(out, ",", row.case_number);
  ((out += ',') += row.puzzle) += ',';
  if (row.answer) append_number(out, "", row.n);
  ((out += ',') += to_string(row.status)) += ',';
  if (row.answer) append_number(out, "", *row.answer);
  out += ',';
  if (row.goal) append_number(out, "", *row.goal);
  append_csv(out += ',', row.message);
}

}  // namespace

Format format_of_file(std::string_view path) {
  const std::size_t dot = path.rfind('.');
  return dot == path.npos ? Format::text : format_named(lower_case(path.substr(dot + 1)));
}

std::string header_of(Format format, Fields fields) {
  if (format != Format::csv) return {};
  return fmt::format("path,case,puzzle,n,status,answer,goal,message{}{}\n",
                     fields.values ? ",values" : "", fields.route ? ",route" : "");
}

void append_row(std::string& out, Format format, Fields fields, const Row& row) {
  if (format == Format::text) append_text(out, row);
  if (format == Format::jsonl) append_jsonl(out, row);
  if (format == Format::csv) append_csv_row(out, row);
  const auto append_values = [&](char separator) { append_list(out, row.values, separator); };
  const auto append_route = [&](char separator) {
    if (row.goal && !row.route.empty()) return append_labels(out, row.route, separator);
    append_list(out, row.route, separator);
  };
  if (fields.values) append_field(out, format, "values", row, row.values.empty(), append_values);
  if (fields.route) append_field(out, format, "route", row, row.route.empty(), append_route);
  if (format == Format::jsonl) out += '}';
  out += '\n';
}

std::string field(Format format, std::string_view text) {
  std::string out;
  (format == Format::jsonl ? append_json : append_csv)(out, text);
  return out;
}

}  // namespace gridbfs::batch::report
