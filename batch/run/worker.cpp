#include "batch/run/worker.hpp"

#include <algorithm>
#include <new>
#include <ranges>

namespace gridbfs::batch {
namespace {

using State = FileResult::State;

bool is_readable(const Task& task) {
  return task.input.error == 0 && task.plan.conflict.empty() && task.input.regular;
}

/// The most values that a file of this length can have in memory at once.
std::size_t most_values(std::size_t file_bytes) {
  std::size_t largest_case = 0;
  for (const core::Puzzle& puzzle : core::puzzles()) {
    largest_case = std::max(largest_case, puzzle.syntax.value_count(puzzle.syntax.max_n));
  }
  return std::min(file_bytes / 2, largest_case);
}

}  // namespace

Worker::Worker(Engine* engine, const AnswerFiles::Rules& rules, Fields fields)
    : engine_(*engine),
      fields_(fields),
      reader_(engine_.new_reader()),
      answer_files_(rules),
      own_space_(engine_.selection()) {}

void Worker::solve_small(std::span<Task> tasks, const std::atomic<bool>& stop,
                         std::vector<Task*>& large) {
  inputs_.clear();
  for (const Task& task : tasks) {
    if (is_readable(task)) inputs_.add(task.input.folder->prefix, task.input.name);
  }
  std::size_t place = 0;
  for (Task& task : tasks) {
    if (stop) break;
    const auto read = [&] {
      if (task.input.error != 0) throw FileError(task.input.path(), "list", task.input.error);
      if (!task.plan.conflict.empty()) {
        task.result.refuse({.message = task.plan.conflict});
      } else if (!task.input.regular) {
        task.result.state = State::to_stream;
      } else if (FileSource& source = inputs_.open(place++);
                 reader_.open(source), reader_.is_near_end()) {
        task.result.bytes = source.offset();
        load(task, own_space_);
      } else {
        large.push_back(&task);
      }
    };
    if (auto refusal = attempt(task.input, reader_, read)) task.result.refuse(std::move(*refusal));
    if (own_space_.grids.size() >= kPiece.cases || own_space_.grids.bytes() >= kPiece.bytes) {
      solve_loaded(own_space_);
    }
  }
  inputs_.clear();
  solve_loaded(own_space_);
}

void Worker::solve_large(Task& task) {
  Workspaces::Lease space;
  const auto read = [&] {
    FileSource& source = inputs_.open(inputs_.add(task.input.folder->prefix, task.input.name));
    task.result.bytes = source.size().value_or(0);
    space = engine_.spaces().borrow(most_values(task.result.bytes));
    reader_.open(source);
    load(task, *space);
  };
  if (auto refusal = attempt(task.input, reader_, read)) task.result.refuse(std::move(*refusal));
  inputs_.clear();
  if (space) solve_loaded(*space);
}

/// A file that is refused half-way leaves cases in the workspace that belong to no task.
void Worker::load(Task& task, Workspace& space) {
  FileResult& result = task.result;
  const std::size_t first = space.grids.size();
  // Fields make a result as large as its file, so only the smallest may wait for their turn.
  const bool has_large_result = (fields_.values || fields_.route) && &space != &own_space_;
  const bool is_short = read_if_short(reader_, space) && !has_large_result;
  result.warning_count = reader_.warning_count();
  if (!is_short) {
    result.state = State::to_stream;
    return;
  }
  result.state = State::solved;
  result.puzzle = reader_.puzzle();
  result.warnings = reader_.warnings();
  loaded_.push_back({&task, first, space.grids.size() - first});
}

void Worker::solve_loaded(Workspace& space) {
  for (const core::Puzzle& puzzle : core::puzzles()) {
    solve_loaded(space, puzzle);
    answer_files_.clear();
  }
  loaded_.clear();
  space.grids.truncate(0);
}

void Worker::solve_loaded(Workspace& space, const core::Puzzle& puzzle) {
  auto files = loaded_ | std::views::filter([&](const Loaded& file) {
                 return file.task->result.puzzle == &puzzle;
               });
  if (files.empty()) return;
  span_.clear();
  bool with_paths = false;
  for (const Loaded& file : files) {
    const auto grids = space.grids.grids().subspan(file.first, file.count);
    span_.insert(span_.end(), grids.begin(), grids.end());
    with_paths = with_paths || answer_files_.may_write(file.task->plan);
    answer_files_.expect(file.task->plan);
  }
  try {
    space.solve(puzzle, span_, with_paths, fields_.route);
  } catch (const std::bad_alloc&) {
    for (const Loaded& file : files) file.task->result.refuse(out_of_memory(file.task->input));
    return;
  }

  std::size_t first = 0;
  for (const Loaded& file : files) {
    const std::size_t end = first + file.count;
    answer_files_.begin(*file.task);
    for (std::size_t k = first; k < end; ++k) {
      answer_files_.add(span_[k], space.answers[k], k + 1 == end);
      file.task->result.keep(fields_, span_[k], space.route(k));
    }
    answer_files_.finish([&](const AnswerFiles::Take& take) {
      for (std::size_t k = first; k < end; ++k) take(space.answers[k]);
    });
    first = end;
  }
}

}  // namespace gridbfs::batch
