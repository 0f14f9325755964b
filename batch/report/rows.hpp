#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "batch/run/fields.hpp"
#include "gridbfs/batch.hpp"

namespace gridbfs::batch {

enum class ReportFormat : std::uint8_t { text, jsonl, csv };

/// Any other name than "jsonl" and "csv" is text.
inline ReportFormat report_format(std::string_view name) {
  if (name == "jsonl") return ReportFormat::jsonl;
  return name == "csv" ? ReportFormat::csv : ReportFormat::text;
}

/// What stands before the first row.
std::string report_header(ReportFormat format, Fields fields);

/// Appends the row's line. Rows are formatted on one thread, so this allocates nothing.
void append_row(std::string& out, ReportFormat format, Fields fields, const Row& row);

}  // namespace gridbfs::batch
