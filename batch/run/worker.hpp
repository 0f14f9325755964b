#pragma once

#include <atomic>
#include <cstddef>
#include <span>
#include <vector>

#include "batch/io/read_ahead.hpp"
#include "batch/run/answer_files.hpp"
#include "batch/run/engine.hpp"
#include "batch/run/task.hpp"

namespace gridbfs::batch {

/// One thread's memory in a batch. It finishes the tasks of short files, and finds the long ones.
class Worker {
 public:
  Worker(Engine* engine, const AnswerFiles::Rules& rules, Fields fields);

  /// Reads the files one after another into a single list and solves them together, which keeps the
  /// vector lanes full across files. Those that do not fit one read are left for `solve_large`, and
  /// added to `large`. It ends early when `stop` is set.
  void solve_small(std::span<Task> tasks, const std::atomic<bool>& stop, std::vector<Task*>& large);
  /// It may wait for memory.
  void solve_large(Task& task);

 private:
  struct Loaded {
    Task* task;
    std::size_t first;
    std::size_t count;
  };

  void load(Task& task, Workspace& space);
  void solve_loaded(Workspace& space);
  void solve_loaded(Workspace& space, const core::Puzzle& puzzle);

  Engine& engine_;
  Fields fields_;
  text::CaseReader reader_;
  ReadAhead inputs_;
  AnswerFiles answer_files_;
  Workspace own_space_;  ///< for small files
  std::vector<Loaded> loaded_;
  std::vector<core::Grid> span_;
};

}  // namespace gridbfs::batch
