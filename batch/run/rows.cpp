#include "batch/run/rows.hpp"

namespace gridbfs::batch {

void Rows::add_cases(Task& task, std::size_t bytes) {
  if (summary.stopped) return;
  begin(task);
  emit_cases(task.result);
  done_.bytes.store(finished_bytes_ + bytes, std::memory_order_relaxed);
}

void Rows::finish(Task& task) {
  using State = FileResult::State;
  FileResult& result = task.result;
  summary.written += result.written ? 1 : 0;
  summary.stopped =
      summary.stopped || result.state == State::untouched || result.state == State::to_stream;
  if (summary.stopped) return;

  begin(task);
  begun_ = false;
  finished_bytes_ += result.bytes;
  done_.bytes.store(finished_bytes_, std::memory_order_relaxed);
  done_.files.store(++summary.files, std::memory_order_relaxed);
  summary.write_failures += result.write_failed ? 1 : 0;
  if (result.state == State::refused) {
    ++summary.failures;
    on_row_({.path = row_.path,
             .case_number = result.refusal.case_number,
             .status = Status::error,
             .failed = true,
             .message = result.refusal.message,
             .where = result.refusal.where});
    return;
  }
  summary.warnings += result.warning_count;
  for (const Warning& warning : result.warnings) {
    if (options_.on_warning) options_.on_warning(row_.path, warning);
  }
  emit_cases(result);
}

void Rows::begin(const Task& task) {
  if (std::exchange(begun_, true)) return;
  row_.path = task.input.folder->prefix;
  row_.path += task.input.name;
  row_.case_number = 0;
}

void Rows::emit_cases(FileResult& result) {
  if (row_.puzzle != result.puzzle->name) row_.puzzle = result.puzzle->name;
  row_.warnings = result.warning_count;
  auto values = result.values.begin();
  auto route = result.routes.begin();
  for (const CaseResult& one : result.cases) {
    if (!result.values.empty()) {
      const auto count = static_cast<std::ptrdiff_t>(result.puzzle->syntax.value_count(one.n));
      row_.values.assign(values, values + count);
      values += count;
    }
    row_.route.assign(route, route + one.route_size);
    route += one.route_size;
    ++row_.case_number;
    row_.n = one.n;
    row_.status = one.status;
    row_.answer = one.answer;
    row_.goal = one.goal == 0 ? std::nullopt : std::optional(one.goal);
    row_.failed = one.message != 0 && !one.replaced;
    row_.message.clear();
    if (one.message != 0) row_.message = result.messages[one.message - 1];
    ++summary.cases;
    summary.failures += row_.failed ? 1 : 0;
    on_row_(row_);
  }
  result.clear_cases();
}

}  // namespace gridbfs::batch
