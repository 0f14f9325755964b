#include "batch/run/file_rows.hpp"

#include "kernels/text/contest_form.hpp"

namespace gridbfs::batch {

void FileRows::Existing::expect(const AnswerPlace& its_place) {
  if (its_place.exists()) files.add(its_place.folder->prefix, its_place.found.data());
}

void FileRows::Existing::begin(const AnswerPlace& its_place, bool is_judged) {
  place = its_place.exists() && is_judged ? &its_place : nullptr;
  error.clear();
  try {
    if (place != nullptr) checker.open(files.open(next));
  } catch (const FileError& failure) {
    error = failure.what();
  }
  next += its_place.exists() ? 1 : 0;
}

void FileRows::expect(const Entry& input) {
  if (input.plan == nullptr) return;
  beside_.expect(input.plan->check);
  in_out_.expect(input.plan->out);
}

void FileRows::begin(const Entry& input) {
  input_ = &input;
  if (input.plan == nullptr) return;
  const auto& [check, out] = *input.plan;
  const bool is_same = check.exists() && out &&
                       (check.path() == out.path() || id_of(check.path()) == id_of(out.path()));
  beside_.begin(check, !is_same);
  in_out_.begin(out, true);
  replacement_ = Replacement::needless;
  // A file that exists is written only once it has proved wrong. But a pipe cannot be read again
  // then, so its answers are written as they come.
  if (rules_.wanted_for(input).path && (!out.exists() || input.kind == Entry::Kind::pipe))
    writing_.emplace(out.path());
}

void FileRows::add(const Workspace& space, const core::Puzzle& puzzle, core::Grid grid,
                   std::size_t k, std::size_t number, bool is_last) {
  const core::AnswerView answer = space.answer(puzzle, k);
  Row& row = size_++ < rows_.size() ? rows_[size_ - 1] : rows_.emplace_back();
  row.path.assign(input_->prefix).append(input_->name);
  row.case_number = number;
  row.puzzle = puzzle.name;
  row.n = grid.n;
  row.status = Status::solved;
  row.answer = answer.value;
  row.goal = answer.goal == 0 ? std::nullopt : std::optional(answer.goal);
  row.failed = false;
  row.message.clear();
  if (rules_.fields.values) row.values.assign(grid.values.begin(), grid.values.end());
  if (rules_.fields.route)
    row.route.assign(space.route(puzzle, k).begin(), space.route(puzzle, k).end());
  if (input_->plan == nullptr) return;

  if (const AnswerPlace& check = input_->plan->check; check && !check.exists())
    mark(Status::missing, fmt::format("{}: no answer file; expected {}", row.path, check.path()));
  judge(beside_, puzzle, grid, answer, is_last);
  const bool had_failed = row.failed;
  if (judge(in_out_, puzzle, grid, answer, is_last) && rules_.force) {
    if (replacement_ == Replacement::needless) replacement_ = Replacement::due;
    if (!had_failed) replaced_rows_.push_back(size_ - 1);
  }
  write(answer);
}

/// Returns true if the answer file is wrong for this case.
bool FileRows::judge(Existing& existing, const core::Puzzle& puzzle, core::Grid grid,
                     core::AnswerView answer, bool is_last) {
  if (existing.place == nullptr) return false;
  Verdict verdict;
  try {
    if (existing.error.empty()) verdict = existing.checker.judge(puzzle, grid, answer, is_last);
  } catch (const FileError& failure) {
    existing.error = failure.what();
  }
  if (is_last) existing.files.close();
  if (!existing.error.empty()) {
    mark(Status::error, existing.error);
  } else if (verdict.accepted()) {
    mark(Status::match, {});
  } else {
    mark(Status::mismatch, fmt::format("{}: {}", existing.place->path(), verdict.reason));
  }
  return !verdict.accepted();
}

void FileRows::write(core::AnswerView answer) {
  try {
    if (writing_)
      text::write_answer(answer, [&](std::string_view piece) { writing_->write(piece); });
  } catch (const FileError& failure) {
    fail_to_write(failure.what());
  }
}

void FileRows::replace_if_wrong(const Replay& replay) {
  if (replacement_ != Replacement::due) return;
  replacement_ = Replacement::failed;
  if (!in_out_.error.empty()) return;
  const std::string path = input_->plan->out.path();
  const std::optional<FileId> id = id_of(path);
  // A wrong answer such as "1 9" can pass for an input of N=1, but for no larger one.
  if (id &&
      (id == id_of(input_->path()) || rules_.planner->is_named_input(*id) || holds_input(path, 2)))
    return mark(Status::error, fmt::format("{}: this is an input, so it was not replaced", path));
  try {
    if (input_->kind == Entry::Kind::file) {
      writing_.emplace(path);
      replay([&](core::AnswerView answer) { write(answer); });
    }
    if (!writing_) return;
    writing_->replace();
    writing_.reset();
    replacement_ = Replacement::done;
    written_.written = 1;
  } catch (const std::runtime_error& failure) {
    fail_to_write(failure.what());
  }
}

void FileRows::finish(const Replay& replay) {
  replace_if_wrong(replay);
  try {
    if (writing_ && !input_->plan->out.exists()) {
      written_.written = writing_->create() ? 1 : 0;
      if (written_.written == 0)
        mark(Status::error,
             fmt::format("{}: another file has taken this name; it was kept", writing_->path()));
    }
  } catch (const FileError& failure) {
    fail_to_write(failure.what());
  }
  writing_.reset();
}

void FileRows::fail_to_write(std::string message) {
  mark(Status::error, std::move(message));
  written_.write_failures = 1;
  writing_.reset();
}

/// Sets the newest row's status. Only an error takes the place of an earlier failure.
void FileRows::mark(Status status, std::string message) {
  Row& row = rows_[size_ - 1];
  if (row.failed && status != Status::error) return;
  row.status = status;
  row.failed = !message.empty();
  row.message = std::move(message);
}

void FileRows::flush(Rows& rows, std::size_t warning_count, std::span<const Warning> warnings) {
  if (replacement_ == Replacement::due) return;
  for (const std::size_t k : std::exchange(replaced_rows_, {})) {
    if (replacement_ != Replacement::done || rows_[k].status != Status::mismatch) continue;
    rows_[k].message += "; replaced";
    rows_[k].failed = false;
    ++rows.counts.replaced;
  }
  for (const Warning& warning : warnings)
    rows.warnings.push_back({rows.kept.size(), input_->path(), warning});
  for (Row& row : std::span(rows_).first(std::exchange(size_, 0))) {
    row.warnings = warning_count;
    keep(row, rows);
    // A large row is not kept for reuse, since no budget counts it.
    if (row.values.capacity() + row.route.capacity() > kSpan.values / 64) row = {};
  }
  rows.counts.written += std::exchange(written_.written, 0);
  rows.counts.write_failures += std::exchange(written_.write_failures, 0);
}

void FileRows::refuse(const Entry& input, const Refusal& refusal, Rows& rows) const {
  keep({.path = input.path(),
        .case_number = refusal.case_number,
        .status = Status::error,
        .failed = true,
        .message = refusal.message,
        .where = refusal.where},
       rows);
}

void FileRows::keep(const Row& row, Rows& rows) const {
  rows.counts.cases += row.answer ? 1 : 0;
  rows.counts.failures += row.failed ? 1 : 0;
  rows.counts.matched += row.status == Status::match ? 1 : 0;
  if (rules_.format) rules_.format(rows.text, row);
  if (!rules_.format || row.failed) rows.kept.push_back(row);
}

void FileRows::close() {
  for (Existing* existing : {&beside_, &in_out_}) {
    existing->files.clear();
    existing->next = 0;
  }
  writing_.reset();
}

}  // namespace gridbfs::batch
