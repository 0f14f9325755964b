#pragma once

#include <functional>

#include "batch/run/runner.hpp"
#include "batch/run/task.hpp"

namespace gridbfs::batch {

/// Turns the results of files, in order, into the caller's rows and the summary.
class Rows {
 public:
  Rows(const BatchOptions& options, const std::function<void(const Row&)>& on_row, Done& done)
      : options_(options), on_row_(on_row), done_(done) {}

  /// The cases that a long file has so far, which it has read `bytes` to get.
  void add_cases(Task& task, std::size_t bytes);
  /// The rest of a file. After one that is unfinished, as the run was stopped, there are no rows.
  void finish(Task& task);

  BatchSummary summary;

 private:
  void begin(const Task& task);
  void emit_cases(FileResult& result);

  const BatchOptions& options_;
  const std::function<void(const Row&)>& on_row_;
  Done& done_;
  std::size_t finished_bytes_ = 0;
  bool begun_ = false;
  Row row_;
};

}  // namespace gridbfs::batch
