#include "batch/run/worker.hpp"

#include <exception>
#include <new>

#include <fcntl.h>
#include <fmt/format.h>

namespace gridbfs::batch {
namespace {

using State = FileResult::State;

void refuse(FileResult& result, FileResult::Refusal refusal) {
  result.state = State::refused;
  result.refusal = std::move(refusal);
}

std::string out_of_memory(const Task& task) {
  return fmt::format("{}: not enough memory for this input", task.input.path());
}

}  // namespace

Worker::Worker(const Setup& setup)
    : engine_(*setup.engine),
      reader_(engine_.new_reader()),
      answer_files_(setup.force, *setup.named_inputs) {}

void Worker::guard(Task& task, auto step) {
  try {
    step();
  } catch (const InputError& error) {
    refuse(task.result, {reader_.failed_case(),
                         fmt::format("{}:{}", task.input.path(), error.what()), error.where()});
  } catch (const FileError& error) {
    refuse(task.result, {.message = error.what()});
  } catch (const std::invalid_argument& error) {
    refuse(task.result,
           {reader_.failed_case() - 1, fmt::format("{}: {}", task.input.path(), error.what())});
  } catch (const std::bad_alloc&) {
    refuse(task.result, {.message = out_of_memory(task)});
  }
}

bool Worker::load(Task& task, bool only_small) {
  const InputFile& input = task.input;
  FileResult& result = task.result;
  const std::size_t first = grids_.size();
  guard(task, [&] {
    if (input.error != 0) throw FileError(input.path(), "list", input.error);
    if (!task.plan.conflict.empty()) {
      refuse(result, {.message = task.plan.conflict});
      return;
    }
    if (!input.regular) {
      result.state = State::to_stream;
      return;
    }
    if (prefix_ != input.folder->prefix) {
      prefix_ = input.folder->prefix;
      directory_ = Descriptor(::open(as_directory(*prefix_).c_str(), O_PATH | O_CLOEXEC));
    }
    FileSource source(directory_, input.folder->prefix, input.name);
    reader_.open(source);
    if (only_small && !reader_.is_near_end()) return;
    result.state = engine_.read_if_short(reader_, grids_) ? State::solved : State::to_stream;
    result.puzzle = reader_.puzzle();
    result.warnings = reader_.warnings();
  });
  if (result.state == State::solved) {
    loaded_.push_back({&task, first, grids_.size() - first});
  } else {
    grids_.truncate(first);
  }
  if (grids_.size() >= kPieceCases || grids_.bytes() >= kPieceBytes) solve_loaded();
  return result.state != State::untouched;
}

void Worker::solve_loaded() {
  for (const core::Puzzle& puzzle : core::puzzles()) solve_loaded(puzzle);
  loaded_.clear();
  grids_.truncate(0);
}

void Worker::solve_loaded(const core::Puzzle& puzzle) {
  span_.clear();
  for (const Loaded& file : loaded_) {
    if (file.task->result.puzzle != &puzzle) continue;
    for (const core::Grid& grid : grids_.grids().subspan(file.first, file.count)) {
      span_.push_back(grid);
    }
  }
  if (span_.empty()) return;
  bool enough_memory = true;
  try {
    engine_.solver(puzzle).solve(span_, answers_);
  } catch (const std::bad_alloc&) {
    enough_memory = false;
  }

  std::size_t k = 0;
  for (const Loaded& file : loaded_) {
    Task& task = *file.task;
    if (task.result.puzzle != &puzzle) continue;
    if (!enough_memory) {
      refuse(task.result, {.message = out_of_memory(task)});
      continue;
    }
    answer_files_.begin(task.input, task.plan);
    for (const std::size_t end = k + file.count; k < end; ++k) {
      record(task, span_[k], answers_[k], k + 1 == end);
    }
  }
}

void Worker::stream(Task& task, const std::function<bool()>& drain) {
  // A failure of the caller's is not the file's, and must not become its row.
  std::exception_ptr from_drain;
  const auto take = [&](const SolvedCases& cases) {
    task.result.puzzle = &cases.puzzle;
    for (std::size_t k = 0; k < cases.grids.size(); ++k) {
      record(task, cases.grids[k], cases.answers[k], cases.is_last(k));
    }
    if (cases.last) task.result.state = State::solved;
    try {
      return drain();
    } catch (...) {
      from_drain = std::current_exception();
      return false;
    }
  };
  guard(task, [&] {
    FileSource source(task.input.path());
    answer_files_.begin(task.input, task.plan);
    engine_.stream(source, reader_, take, true);
    task.result.warnings = reader_.warnings();
  });
  if (from_drain) std::rethrow_exception(from_drain);
}

void Worker::record(Task& task, core::Grid grid, core::AnswerView answer, bool last) {
  FileResult& result = task.result;
  result.cases.push_back(
      {.answer = answer.value, .n = grid.n, .goal = answer.path.empty() ? 0 : answer.path.back()});
  answer_files_.add(*result.puzzle, grid, answer, last, result);
}

}  // namespace gridbfs::batch
