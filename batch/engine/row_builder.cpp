// A record's layout is its cases, then their verdicts if they have any, and then a Trailer. A
// verdict is a status byte, followed for a failure by the length of its message and the message.
#include "batch/engine/row_builder.hpp"

#include "batch/system/bytes.hpp"

namespace gridbfs::batch {
namespace {

/// The fixed part of a case. The values and the route follow, and the last two members count them.
struct StoredCase {
  std::int64_t answer;
  std::uint32_t goal;
  int n;
  std::uint32_t values;
  std::uint32_t route;
};

/// Returns true if two bytes will do for each number of a route, which about halves a record.
bool has_short_labels(int n) { return n * n <= UINT16_MAX; }

void append_route(std::string& record, int n, std::span<const std::uint32_t> route) {
  if (!has_short_labels(n)) return append_values(record, route);
  thread_local std::vector<std::uint16_t> shortened;
  shortened.assign(route.begin(), route.end());
  append_values<std::uint16_t>(record, shortened);
}

void take_route(std::string_view& record, const StoredCase& stored,
                std::vector<std::uint32_t>& route) {
  if (stored.route == 0 || !has_short_labels(stored.n))
    return take_values(record, stored.route, route);
  thread_local std::vector<std::uint16_t> shortened;
  take_values(record, stored.route, shortened);
  route.assign(shortened.begin(), shortened.end());
}

struct Trailer {
  const core::Puzzle* puzzle;
  std::size_t first_number;
  std::size_t case_bytes;
  bool ends_file;
};

Trailer trailer_of(std::string_view record) {
  record.remove_prefix(record.size() - sizeof(Trailer));
  return take_value<Trailer>(record);
}

void take_case(std::string_view& cases, Row& row) {
  const auto stored = take_value<StoredCase>(cases);
  row.n = stored.n;
  row.answer = stored.answer;
  row.goal = stored.goal == 0 ? std::nullopt : std::optional(stored.goal);
  take_values(cases, stored.values, row.values);
  take_route(cases, stored, row.route);
}

void take_verdict(std::string_view& verdicts, Row& row) {
  row.status = verdicts.empty() ? Status::solved : take_value<Status>(verdicts);
  row.failed = is_failure(row.status);
  row.message.clear();
  if (row.failed) row.message = take_bytes(verdicts, take_value<std::size_t>(verdicts));
}

}  // namespace

void begin_record(std::string& record, const SolvedCases& cases, Fields fields) {
  const auto values_of = [&](std::size_t k) {
    return fields.values ? cases.grids[k].values : std::span<const std::uint8_t>();
  };
  const auto route_of = [&](std::size_t k) {
    return fields.route ? cases.route(k) : std::span<const std::uint32_t>();
  };
  std::size_t bytes = cases.size() * (sizeof(StoredCase) + sizeof(Status)) + sizeof(Trailer);
  for (std::size_t k = 0; k < cases.size() && fields.any(); ++k)
    bytes += values_of(k).size_bytes() +
             route_of(k).size() * (has_short_labels(cases.grids[k].n) ? 2 : 4);
  record.clear();
  record.reserve(bytes);
  for (std::size_t k = 0; k < cases.size(); ++k) {
    const core::AnswerView answer = cases.answer(k);
    const auto values = values_of(k);
    const auto route = route_of(k);
    append_value(record, StoredCase{answer.value, answer.goal, cases.grids[k].n,
                                    static_cast<std::uint32_t>(values.size()),
                                    static_cast<std::uint32_t>(route.size())});
    if (!fields.any()) continue;
    append_values(record, values);
    append_route(record, cases.grids[k].n, route);
  }
}

void end_record(std::string& record, const SolvedCases& cases,
                std::span<const CaseVerdict> verdicts) {
  const Trailer trailer{cases.puzzle, cases.first_number, record.size(), cases.is_last};
  for (const CaseVerdict& verdict : verdicts) {
    record += static_cast<char>(verdict.status);
    if (!is_failure(verdict.status)) continue;
    append_value(record, verdict.message.size());
    record += verdict.message;
  }
  append_value(record, trailer);
}

void RowBuilder::add_cases(const Entry& input, std::string_view record, const FileOutcome& outcome,
                           Rows& rows) {
  const Trailer trailer = trailer_of(record);
  std::string_view verdicts = record.substr(0, record.size() - sizeof trailer);
  std::string_view cases = take_bytes(verdicts, trailer.case_bytes);
  row_.path.assign(input.prefix).append(input.name);
  row_.puzzle = trailer.puzzle->name;
  row_.warnings = outcome.warnings.count();
  if (trailer.ends_file) {
    for (const Warning& warning : outcome.warnings.first())
      rows.warnings.push_back({rows.kept.size(), row_.path, warning});
    rows.counts.warnings += outcome.warnings.count();
    ++rows.counts.files;
  }
  for (row_.case_number = trailer.first_number; !cases.empty(); ++row_.case_number) {
    take_case(cases, row_);
    take_verdict(verdicts, row_);
    if (row_.status == Status::mismatch && outcome.is_replaced) {
      row_.message += "; replaced";
      row_.failed = false;
      ++rows.counts.replaced;
    }
    add_row(row_, rows);
  }
}

void RowBuilder::add_error(const Entry& input, const ReadError& error, Rows& rows) const {
  add_row({.path = input.path(),
           .case_number = error.case_number,
           .status = Status::error,
           .failed = true,
           .message = error.message,
           .where = error.where},
          rows);
  ++rows.counts.files;
  if (error.kind == ErrorKind::bad_input) ++rows.counts.bad_inputs;
  if (error.kind == ErrorKind::orphan) ++rows.counts.orphan_answers;
  if (error.kind == ErrorKind::temporary_file) ++rows.counts.write_failures;
}

void RowBuilder::add_row(const Row& row, Rows& rows) const {
  rows.counts.cases += row.answer ? 1 : 0;
  rows.counts.failures += row.failed ? 1 : 0;
  rows.counts.wrong_answers += row.failed && row.status == Status::mismatch ? 1 : 0;
  rows.counts.missing_answers += row.status == Status::missing ? 1 : 0;
  rows.counts.matched += row.status == Status::match ? 1 : 0;
  if (settings_.format) settings_.format(rows.text, row);
  const bool is_for_summary = row.failed && rows.kept.size() < kRepeatedFailures &&
                              (rows.kept.empty() || rows.kept.back().message != row.message);
  if (settings_.format && !is_for_summary) return;
  rows.kept.push_back(row);
  rows.kept_bytes += sizeof row + row.path.size() + row.message.size() + row.values.size() +
                     sizeof(std::uint32_t) * row.route.size();
}

}  // namespace gridbfs::batch
