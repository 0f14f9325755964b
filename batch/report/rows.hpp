#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "gridbfs/batch.hpp"

namespace gridbfs::batch {

enum class ReportFormat : std::uint8_t { text, jsonl, csv };

/// What stands before the first row.
std::string_view report_header(ReportFormat format);

/// Appends the row's line. Rows are formatted on one thread, so this allocates nothing.
void append_row(std::string& out, ReportFormat format, const Row& row);

}  // namespace gridbfs::batch
