#pragma once

#include <cstddef>

#include "gridbfs/batch.hpp"

namespace gridbfs::batch {

/// The number of files that `run_batch` would take, for a progress bar.
std::size_t count_inputs(const BatchOptions& options);

}  // namespace gridbfs::batch
