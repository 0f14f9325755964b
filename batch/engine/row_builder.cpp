// A record is its cases, then their marks if they have any, and then its trailer. A mark is a
// status of one byte. A failure also has the length of its message, and the message.
#include "batch/engine/row_builder.hpp"

#include "batch/system/bytes.hpp"

namespace gridbfs::batch {
namespace {

/// The values and the route follow it.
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

void end_record(std::string& record, const SolvedCases& cases, std::span<const Mark> marks) {
  const Trailer trailer{cases.puzzle, cases.first_number, record.size(), cases.is_last};
  for (const Mark& mark : marks) {
    record += static_cast<char>(mark.status);
    if (!is_failure(mark.status)) continue;
    append_value(record, mark.message.size());
    record += mark.message;
  }
  append_value(record, trailer);
}

bool ends_file(std::string_view record) { return trailer_of(record).ends_file; }

void read_record(std::string_view record, Row& row, const std::function<void()>& take) {
  const Trailer trailer = trailer_of(record);
  std::string_view marks = record.substr(0, record.size() - sizeof trailer);
  std::string_view cases = take_bytes(marks, trailer.case_bytes);
  row.puzzle = trailer.puzzle->name;
  for (row.case_number = trailer.first_number; !cases.empty(); ++row.case_number) {
    take_case(cases, row);
    row.status = marks.empty() ? Status::solved : take_value<Status>(marks);
    row.failed = is_failure(row.status);
    row.message.clear();
    if (row.failed) row.message = take_bytes(marks, take_value<std::size_t>(marks));
    take();
  }
}

}  // namespace gridbfs::batch
