// A batch, for callers that want more than `run_batch` gives: rows as text, and its progress.
#pragma once

#include "batch/engine/rows.hpp"
#include "batch/reading/limits.hpp"

namespace gridbfs::batch {

struct Unpacking;

struct Listener {
  RowFormat format{};
  std::function<void()> on_start{};  ///< once the call has proved sound, before anything is written
  std::function<void(const Rows&)> on_rows{};
  Unpacking* unpacking = nullptr;  ///< It is kept up to date while archives are read.
};

/// Throws as `run_batch` does. The listener gets the warnings about lines, with the rows.
BatchSummary run(const BatchOptions& options, const Listener& listener, const Limits& limits = {});

}  // namespace gridbfs::batch
