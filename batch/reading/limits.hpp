// Every size threshold at which the engine takes another code path. No result may depend on them,
// so tests/engine/dataset.cpp shrinks them until small files cross them all.
#pragma once

#include "batch/system/machine.hpp"
#include "kernels/text/window.hpp"

namespace gridbfs::batch {

/// The most cases and values in one block. A single case may exceed `values`.
struct CaseLimit {
  std::size_t cases;
  std::size_t values;
};

/// A span is the std::span of cases that one kernel call gets. This size has enough boards for the
/// fastest kernel, and still fits the cache.
inline constexpr CaseLimit kSpan{512, std::size_t{256} << 10};

struct Limits {
  /// A file of fewer bytes is small. It is solved in a chunk, together with others.
  std::size_t small_file_bytes = std::size_t{64} << 10;
  std::size_t chunk_files = 512;
  /// Rows wait in memory until they are next in order. So a chunk defers its remaining files once
  /// its rows take this many bytes, or fewer if the budget has to hold the rows of many threads.
  std::size_t chunk_row_bytes = std::size_t{8} << 20;

  /// One thread solves a file that fits in its first block. All threads share a longer file.
  CaseLimit first_block{1024, std::size_t{1} << 20};
  CaseLimit block = kSpan;

  /// A byte range, which one thread parses, has whole blocks and at least this many bytes.
  std::size_t min_range_bytes = std::size_t{512} << 10;
  /// A range is also this many times as long as the bytes that are read twice at its boundary.
  std::size_t range_to_overlap_ratio = 8;
  /// A reader that is to stop at some offset reads about this far past it.
  std::size_t overshoot_bytes = std::size_t{4} << 10;
  std::size_t read_bytes = text::Window::kCapacity;  ///< per read, unless a scan needs more

  /// The budget, for the cases in flight and for buffered results.
  std::size_t memory = memory_budget();
  /// A pooled buffer is reused if its size is at most 1.5 times the requested size plus this.
  std::size_t spare_pooled_bytes = std::size_t{4} << 20;
};

}  // namespace gridbfs::batch
