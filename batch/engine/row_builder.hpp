// A record holds all that the rows of consecutive cases need. It is a string of bytes, so it
// outlasts the workspace, and can wait in a file.
#pragma once

#include "batch/engine/mark.hpp"
#include "batch/engine/rows.hpp"
#include "batch/engine/workspace.hpp"

namespace gridbfs::batch {

/// Starts a record with the results of these cases. Any thread may, before their numbers are known.
void begin_record(std::string& record, const SolvedCases& cases, Fields fields);
/// Completes it, once they are. `marks` has one for each case, or is empty.
void end_record(std::string& record, const SolvedCases& cases, std::span<const Mark> marks);

/// Returns true if the record has the last cases of its file.
bool ends_file(std::string_view record);
/// Fills the row with each case in turn, and calls `take`. It leaves the path and the warnings
/// alone.
void read_record(std::string_view record, Row& row, const std::function<void()>& take);

}  // namespace gridbfs::batch
