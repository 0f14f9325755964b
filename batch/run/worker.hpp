#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "batch/dataset/answer_plan.hpp"
#include "batch/run/answer_files.hpp"
#include "batch/run/engine.hpp"
#include "batch/run/file_result.hpp"

namespace gridbfs::batch {

struct Task {
  InputFile input;
  AnswerPlan plan;
  FileResult result;
};

/// One thread's memory in a batch. It reads files one after another into a single list and solves
/// them together, which keeps the vector lanes full across files.
class Worker {
 public:
  /// What the workers of a run share. None of it changes during the run.
  struct Setup {
    Engine* engine;
    bool force;
    const std::set<FileId>* named_inputs;
  };

  explicit Worker(const Setup& setup);

  /// Reads a task's file; its result is complete after `solve_loaded`. With `only_small`, a file
  /// that does not fit one read is left untouched and the call returns false.
  bool load(Task& task, bool only_small);
  void solve_loaded();

  /// Solves a file that is to be streamed, and calls `drain` whenever the result holds new cases.
  /// Stops when that returns false.
  void stream(Task& task, const std::function<bool()>& drain);

 private:
  struct Loaded {
    Task* task;
    std::size_t first;
    std::size_t count;
  };

  /// Runs `step`, and turns whatever is wrong with the file into its refusal.
  void guard(Task& task, auto step);
  void solve_loaded(const core::Puzzle& puzzle);
  void record(Task& task, core::Grid grid, core::AnswerView answer, bool last);

  Engine& engine_;
  text::CaseReader reader_;
  AnswerFiles answer_files_;
  std::optional<std::string> prefix_;
  Descriptor directory_;  ///< that of `prefix_`: opening through it saves the kernel a path walk
  core::GridList grids_;
  std::vector<Loaded> loaded_;
  std::vector<core::Grid> span_;
  core::Answers answers_;
};

}  // namespace gridbfs::batch
