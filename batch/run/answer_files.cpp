#include "batch/run/answer_files.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "kernels/catalog/catalog.hpp"
#include "kernels/text/contest_form.hpp"

namespace gridbfs::batch {

bool holds_input(const std::string& path, int least_n) {
  std::error_code unused;
  if (!std::filesystem::is_regular_file(path, unused)) return false;
  try {
    FileSource source(path);
    text::CaseReader reader(core::puzzles(), core::choose_isa());
    core::GridList grids;
    int largest = 0;
    for (reader.open(source); reader.more(); grids.truncate(0)) {
      reader.read(grids);
      largest = std::max(largest, grids.grids().back().n);
    }
    return largest >= least_n;
  } catch (const std::runtime_error&) {
    return false;
  }
}

void AnswerFiles::Existing::expect(const std::optional<AnswerPlace>& place) {
  if (!place || !place->exists) return;
  const std::string_view prefix = prefix_of(place->path);
  files.add(prefix, place->path.c_str() + prefix.size());
}

void AnswerFiles::Existing::begin(const std::optional<AnswerPlace>& place, bool judged) {
  path = nullptr;
  error.clear();
  if (!place || !place->exists) return;
  const std::size_t own = next++;
  if (!judged) return;
  path = &place->path;
  try {
    checker.open(files.open(own));
  } catch (const FileError& failure) {
    error = failure.what();
  }
}

void AnswerFiles::Existing::judge(core::Grid grid, core::AnswerView answer, bool last,
                                  bool replacing, FileResult& result) {
  if (path == nullptr) return;
  try {
    if (error.empty()) {
      const Verdict verdict = checker.judge(*result.puzzle, grid, answer, last);
      if (verdict.accepted()) {
        result.mark(Status::match);
      } else {
        result.mark(Status::mismatch,
                    fmt::format("{}: {}{}", *path, verdict.reason, replacing ? "; replaced" : ""),
                    replacing);
      }
    }
  } catch (const FileError& failure) {
    error = failure.what();
  }
  if (!error.empty()) result.mark(Status::error, error);
  if (last) files.close();
}

void AnswerFiles::clear() {
  for (Existing* existing : {&beside_, &in_out_}) {
    existing->files.clear();
    existing->next = 0;
  }
  writing_.reset();
}

void AnswerFiles::expect(const AnswerPlan& plan) {
  beside_.expect(plan.check);
  in_out_.expect(plan.out);
}

void AnswerFiles::begin(Task& task) {
  task_ = &task;
  const AnswerPlan& plan = task.plan;
  const bool same =
      plan.check && plan.out && plan.check->exists &&
      (plan.check->path == plan.out->path || id_of(plan.check->path) == id_of(plan.out->path));
  beside_.begin(plan.check, !same);
  in_out_.begin(plan.out, true);
  replays_ = plan.out && plan.out->exists && task.input.regular;
  if (plan.out && may_write(plan) && !replays_) writing_.emplace(plan.out->path);
}

void AnswerFiles::add(core::Grid grid, core::AnswerView answer, bool last) {
  const AnswerPlan& plan = task_->plan;
  FileResult& result = task_->result;
  result.cases.push_back({.answer = answer.value, .n = grid.n, .goal = answer.goal});
  if (plan.check && !plan.check->exists) {
    result.mark(Status::missing, fmt::format("{}: no answer file; expected {}", task_->input.path(),
                                             plan.check->path));
  }
  beside_.judge(grid, answer, last, false, result);
  in_out_.judge(grid, answer, last, rules_.force, result);
  write(answer);
}

void AnswerFiles::write(core::AnswerView answer) {
  if (!writing_) return;
  try {
    text::write_answer(answer, [&](std::string_view piece) { writing_->write(piece); });
  } catch (const FileError& failure) {
    fail(failure.what());
  }
}

void AnswerFiles::finish(const std::function<void(const Take&)>& replay) {
  FileResult& result = task_->result;
  try {
    if (in_out_.path != nullptr) {
      if (rules_.force && in_out_.error.empty() && !in_out_.checker.overall().accepted())
        replace(replay);
    } else if (writing_) {
      result.written = writing_->create();
      if (!result.written) {
        result.mark(Status::error, fmt::format("{}: another file has taken this name; it was kept",
                                               writing_->path()));
      }
    }
  } catch (const std::runtime_error& failure) {
    fail(failure.what());
  }
  writing_.reset();
}

void AnswerFiles::replace(const std::function<void(const Take&)>& replay) {
  const std::string& path = *in_out_.path;
  const std::optional<FileId> id = id_of(path);
  // A wrong answer such as "1 9" can pass for an input of N=1, but for no larger one.
  if (id && (id == id_of(task_->input.path()) || rules_.named_inputs->contains(*id) ||
             holds_input(path, 2))) {
    task_->result.mark(Status::error,
                       fmt::format("{}: this is an input, so it was not replaced", path));
    return;
  }
  if (replays_) {
    writing_.emplace(path);
    replay([&](core::AnswerView answer) { write(answer); });
  }
  if (!writing_) return;
  writing_->replace();
  task_->result.written = true;
}

void AnswerFiles::fail(const std::string& message) {
  task_->result.mark(Status::error, message);
  task_->result.write_failed = true;
  writing_.reset();
}

}  // namespace gridbfs::batch
