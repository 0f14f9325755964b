// Which files a batch takes: the walk, the shard's slice of it, and each file's answers.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <limits>
#include <optional>
#include <set>

#include "batch/run/task.hpp"

namespace gridbfs::batch {

class SelectedFiles {
 public:
  /// Throws as `run_batch` does when it cannot start.
  explicit SelectedFiles(const BatchOptions& options);

  [[nodiscard]] bool has_more() const { return ahead_ && taken_ < limit_; }
  void take(Task& task);

  [[nodiscard]] std::size_t taken() const { return taken_; }
  [[nodiscard]] std::size_t skipped() const { return walker_.skipped(); }
  [[nodiscard]] std::size_t all_shards() const { return all_shards_; }
  /// Empty unless answer files are judged or written.
  [[nodiscard]] const std::set<FileId>& named_inputs() const {
    return planner_ ? planner_->named_inputs() : no_files_;
  }

 private:
  BatchOptions options_;
  Walker walker_;
  std::optional<InputFile> ahead_;
  std::optional<AnswerPlanner> planner_;
  std::set<FileId> no_files_;
  std::size_t taken_ = 0;
  std::size_t limit_ = std::numeric_limits<std::size_t>::max();
  std::size_t all_shards_ = 0;
};

/// How many files make the next item of a pipeline. The first are small, so that a few slow files
/// still spread over the threads. The later ones fill the lanes, and make an item's own cost
/// vanish.
inline std::size_t chunk_size(std::size_t taken, int threads) {
  return std::clamp<std::size_t>(taken / threads, 1, 128);
}

struct Amount {
  std::size_t files = 0;
  std::size_t bytes = 0;
};

/// What a batch would take, for a progress bar. It gives up once `unwanted` is set.
Amount measure_inputs(BatchOptions options, const std::atomic<bool>& unwanted);

/// Whether a batch would judge or write an answer at this path, in any of its shards.
bool is_answer_of_batch(BatchOptions options, const std::string& path);

}  // namespace gridbfs::batch
