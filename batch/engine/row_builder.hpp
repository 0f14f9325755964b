// Turns solved cases into rows, by way of a record: a block of cases and their verdicts, serialized
// into a string. A record outlives the workspace that it was solved in, and can be spilled to disk.
#pragma once

#include "batch/engine/answer_files.hpp"

namespace gridbfs::batch {

/// Starts a record with the results of these cases. Their case numbers need not be known yet.
void begin_record(std::string& record, const SolvedCases& cases, Fields fields);
/// Completes the record once the case numbers are known. `verdicts` has one for each case, or none.
void end_record(std::string& record, const SolvedCases& cases,
                std::span<const CaseVerdict> verdicts);

/// What a file's rows need that is known only at the file's end. For a pipe, the state so far.
struct FileOutcome {
  text::Warnings warnings{};
  bool is_replaced = false;  ///< --force has replaced the answer file
};

/// Appends rows to a Rows, and counts them. Each thread needs its own instance.
class RowBuilder {
 public:
  /// Each row is built in `scratch`, so that its memory is reused.
  RowBuilder(const BatchSettings& settings, Row& scratch) : settings_(settings), row_(scratch) {}

  /// Adds a row for each case of the record.
  void add_cases(const Entry& input, std::string_view record, const FileOutcome& outcome,
                 Rows& rows);
  /// Adds the single row of a file that was rejected.
  void add_error(const Entry& input, const ReadError& error, Rows& rows) const;

 private:
  void add_row(const Row& row, Rows& rows) const;

  const BatchSettings& settings_;
  Row& row_;
};

}  // namespace gridbfs::batch
