#include "batch/run/answer_files.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "kernels/catalog.hpp"
#include "kernels/text/case_reader.hpp"
#include "kernels/text/format.hpp"

namespace gridbfs::batch {

bool holds_input(const std::string& path) {
  std::error_code unused;
  if (!std::filesystem::is_regular_file(path, unused)) return false;
  try {
    FileSource source(path);
    text::CaseReader reader(core::puzzles(), core::choose_isa());
    core::GridList grids;
    for (reader.open(source); reader.more(); grids.truncate(0)) reader.read(grids);
    return true;
  } catch (const std::runtime_error&) {
    return false;
  }
}

void AnswerFiles::Existing::open(const std::optional<AnswerPlace>& place) {
  path = place && place->exists ? place->path : "";
  source.reset();
  error.clear();
  if (path.empty()) return;
  try {
    // Opened as a regular file, which never waits, whatever it is.
    checker.open(source.emplace(Descriptor(), "", path.c_str()));
  } catch (const FileError& failure) {
    error = failure.what();
  }
}

void AnswerFiles::Existing::judge(const core::Puzzle& puzzle, core::Grid grid,
                                  core::AnswerView answer, bool last, bool replacing,
                                  FileResult& result) {
  if (path.empty()) return;
  try {
    if (error.empty()) {
      const Verdict verdict = checker.judge(puzzle, grid, answer, last);
      if (verdict.accepted()) {
        result.mark(Status::match);
      } else {
        result.mark(Status::mismatch,
                    fmt::format("{}: {}{}", path, verdict.reason, replacing ? "; replaced" : ""),
                    replacing);
      }
    }
  } catch (const FileError& failure) {
    error = failure.what();
  }
  if (!error.empty()) result.mark(Status::error, error);
  if (last) source.reset();
}

void AnswerFiles::begin(const InputFile& input, const AnswerPlan& plan) {
  input_ = &input;
  plan_ = &plan;
  const bool same = plan.check && plan.out && plan.check->exists &&
                    id_of(plan.check->path) == id_of(plan.out->path);
  beside_.open(same ? std::nullopt : plan.check);
  in_out_.open(plan.out);
  writing_.reset();
  if (plan.out && (force_ || !plan.out->exists)) writing_.emplace(plan.out->path);
}

void AnswerFiles::add(const core::Puzzle& puzzle, core::Grid grid, core::AnswerView answer,
                      bool last, FileResult& result) {
  if (plan_->check && !plan_->check->exists) {
    result.mark(Status::missing,
                fmt::format("{}: no answer file; expected {}", input_->path(), plan_->check->path));
  }
  beside_.judge(puzzle, grid, answer, last, false, result);
  in_out_.judge(puzzle, grid, answer, last, force_, result);
  write(answer, last, result);
}

void AnswerFiles::write(core::AnswerView answer, bool last, FileResult& result) {
  if (!writing_ || !plan_->out) return;
  try {
    text::write_answer(answer, [&](std::string_view piece) { writing_->write(piece); });
    if (!last) return;
    finish(*writing_, plan_->out->path, result);
  } catch (const FileError& failure) {
    result.mark(Status::error, failure.what());
    result.write_failed = true;
  }
  writing_.reset();
}

void AnswerFiles::finish(AtomicFile& file, const std::string& path, FileResult& result) {
  if (in_out_.path.empty()) {
    result.written = file.create();
    if (result.written) return;
    result.mark(Status::error,
                fmt::format("{}: another file has taken this name; it was kept", path));
    return;
  }
  if (!in_out_.error.empty() || in_out_.checker.overall().accepted()) return;
  const std::optional<FileId> id = id_of(path);
  if (id && (id == id_of(input_->path()) || named_inputs_.contains(*id) || holds_input(path))) {
    result.mark(Status::error, fmt::format("{}: this is an input, so it was not replaced", path));
    return;
  }
  file.replace();
  result.written = true;
}

}  // namespace gridbfs::batch
