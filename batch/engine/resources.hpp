#pragma once

#include "batch/engine/workspace.hpp"
#include "batch/parallel/pool.hpp"
#include "batch/reading/file_reader.hpp"

namespace gridbfs::batch {

/// The threads and the memory of a run, and what it may do with them.
struct Resources {
  /// Throws std::invalid_argument.
  explicit Resources(const BatchOptions& options, const Limits& its_limits = {})
      : selection(selection_of(options)),
        limits(its_limits),
        stop(options.stop),
        pool(options.threads) {}

  [[nodiscard]] bool is_stopped() const { return stop != nullptr && *stop; }
  /// Returns the calling thread's reader. A task sets its reach, and is done with it when it ends.
  FileReader& own_reader() { return readers.local(selection, limits); }
  /// Returns a reader that stays with one file. Its memory is warm if the calling thread has given
  /// one back.
  std::unique_ptr<FileReader> take_reader() {
    std::unique_ptr<FileReader>& spare = spare_readers.local();
    return spare ? std::move(spare) : std::make_unique<FileReader>(selection, limits);
  }
  void give_back(std::unique_ptr<FileReader> reader) { spare_readers.local() = std::move(reader); }

  const core::Selection selection;
  const Limits limits;
  const std::atomic<bool>* const stop;
  Pool pool;
  Budget budget{limits.memory};
  Workspaces workspaces{selection, budget, limits.spare_workspace_bytes};
  PerThread<FileReader> readers;
  PerThread<std::unique_ptr<FileReader>> spare_readers;
};

}  // namespace gridbfs::batch
