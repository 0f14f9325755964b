#include "batch/engine/row_maker.hpp"

namespace gridbfs::batch {

void RowMaker::add(const Entry& input, std::string_view record, const FileFacts& facts,
                   Rows& rows) {
  row_.path.assign(input.prefix).append(input.name);
  row_.warnings = facts.warnings.count();
  if (ends_file(record)) {
    for (const Warning& warning : facts.warnings.first())
      rows.warnings.push_back({rows.kept.size(), row_.path, warning});
    rows.counts.warnings += facts.warnings.count();
    ++rows.counts.files;
  }
  const auto take = [&] {
    if (row_.status == Status::mismatch && facts.is_replaced) {
      row_.message += "; replaced";
      row_.failed = false;
      ++rows.counts.replaced;
    }
    keep(row_, rows);
  };
  read_record(record, row_, std::ref(take));
}

void RowMaker::refuse(const Entry& input, const Refusal& refusal, Rows& rows) const {
  keep({.path = input.path(),
        .case_number = refusal.case_number,
        .status = Status::error,
        .failed = true,
        .message = refusal.message,
        .where = refusal.where},
       rows);
  ++rows.counts.files;
  if (refusal.kind == ErrorKind::bad_input) ++rows.counts.bad_inputs;
  if (refusal.kind == ErrorKind::orphan) ++rows.counts.orphan_answers;
  if (refusal.kind == ErrorKind::temporary_file) ++rows.counts.write_failures;
}

void RowMaker::keep(const Row& row, Rows& rows) const {
  rows.counts.cases += row.answer ? 1 : 0;
  rows.counts.failures += row.failed ? 1 : 0;
  rows.counts.wrong_answers += row.failed && row.status == Status::mismatch ? 1 : 0;
  rows.counts.missing_answers += row.status == Status::missing ? 1 : 0;
  rows.counts.matched += row.status == Status::match ? 1 : 0;
  if (rules_.format) rules_.format(rows.text, row);
  const bool is_repeated = row.failed && rows.kept.size() < kRepeatedFailures &&
                           (rows.kept.empty() || rows.kept.back().message != row.message);
  if (rules_.format && !is_repeated) return;
  rows.kept.push_back(row);
  rows.kept_bytes += sizeof row + row.path.size() + row.message.size() + row.values.size() +
                     sizeof(std::uint32_t) * row.route.size();
}

}  // namespace gridbfs::batch
