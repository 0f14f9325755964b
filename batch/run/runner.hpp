#pragma once

#include <atomic>
#include <cstddef>

#include "gridbfs/batch.hpp"

namespace gridbfs::batch {

/// How far a run has got. Any thread, or a signal handler, may read it.
struct Done {
  std::atomic<std::size_t> files = 0;
  std::atomic<std::size_t> bytes = 0;
};

/// `run_batch`, with its progress.
BatchSummary run(const BatchOptions& options, const std::function<void(const Row&)>& on_row,
                 Done& done);

}  // namespace gridbfs::batch
