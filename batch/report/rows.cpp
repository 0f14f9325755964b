#include "batch/report/rows.hpp"

#include <fmt/format.h>

#include "batch/report/fields.hpp"
#include "kernels/output/escape.hpp"

namespace gridbfs::batch {
namespace {

void append(std::string& out, std::string_view before, std::integral auto number) {
  const fmt::format_int digits(number);
  out += before;
  out.append(digits.data(), digits.size());
}

void append_text(std::string& out, const Row& row) {
  output::append_printable(out, row.path);
  append(out, "  case ", row.case_number);
  if (row.answer) {
    (out += "  ") += row.puzzle;
    append(out, "  N=", row.n);
  }
  (out += "  ") += to_string(row.status);
  if (row.answer) append(out, "  ", *row.answer);
  if (row.goal) append(out, "  goal ", *row.goal);
  if (!row.message.empty()) output::append_printable(out += "  ", row.message);
}

void append_jsonl(std::string& out, const Row& row) {
  report::append_json(out += R"({"path":)", row.path);
  append(out, R"(,"case":)", row.case_number);
  if (row.answer) {
    (out += R"(,"puzzle":")") += row.puzzle;
    append(out, R"(","n":)", row.n);
    (out += R"(,"status":")") += to_string(row.status);
    append(out, R"(","answer":)", *row.answer);
  } else {
    out += R"(,"puzzle":null,"n":null,"status":"error","answer":null)";
  }
  if (row.goal) append(out, R"(,"goal":)", *row.goal);
  if (!row.message.empty()) report::append_json(out += R"(,"message":)", row.message);
  if (row.warnings > 0) append(out, R"(,"warnings":)", row.warnings);
  out += '}';
}

void append_csv(std::string& out, const Row& row) {
  report::append_csv(out, row.path);
  append(out, ",", row.case_number);
  ((out += ',') += row.puzzle) += ',';
  if (row.answer) append(out, "", row.n);
  ((out += ',') += to_string(row.status)) += ',';
  if (row.answer) append(out, "", *row.answer);
  out += ',';
  if (row.goal) append(out, "", *row.goal);
  report::append_csv(out += ',', row.message);
}

}  // namespace

std::string_view report_header(ReportFormat format) {
  return format == ReportFormat::csv ? "path,case,puzzle,n,status,answer,goal,message\n" : "";
}

void append_row(std::string& out, ReportFormat format, const Row& row) {
  switch (format) {
    case ReportFormat::text:
      append_text(out, row);
      break;
    case ReportFormat::jsonl:
      append_jsonl(out, row);
      break;
    case ReportFormat::csv:
      append_csv(out, row);
      break;
  }
  out += '\n';
}

}  // namespace gridbfs::batch
