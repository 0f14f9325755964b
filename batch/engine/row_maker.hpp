#pragma once

#include "batch/engine/answer_files.hpp"
#include "batch/engine/row_builder.hpp"
#include "batch/reading/file_reader.hpp"

namespace gridbfs::batch {

/// What the rows of a file tell that is known only at its end. For a pipe it is what is known so
/// far.
struct FileFacts {
  text::Warnings warnings{};
  bool is_replaced = false;  ///< --force has replaced its answer file
};

/// Turns records into rows. It belongs to one thread.
class RowMaker {
 public:
  explicit RowMaker(const FileRules& rules) : rules_(rules) {}

  /// Adds a row for each case of the record.
  void add(const Entry& input, std::string_view record, const FileFacts& facts, Rows& rows);
  /// Adds the one row of a file that was refused.
  void refuse(const Entry& input, const Refusal& refusal, Rows& rows) const;

 private:
  void keep(const Row& row, Rows& rows) const;

  const FileRules& rules_;
  Row row_;  ///< its memory is reused
};

}  // namespace gridbfs::batch
