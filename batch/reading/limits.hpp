// Every size at which a file's way through the engine changes. No result may depend on them, so
// tests/engine/dataset.cpp shrinks them until small files cross them all.
#pragma once

#include "batch/system/machine.hpp"
#include "kernels/text/window.hpp"

namespace gridbfs::batch {

/// It holds for several cases together. One case alone may be larger.
struct CaseLimit {
  std::size_t cases;
  std::size_t values;
};

/// A kernel gets this much at once. It is enough boards for the top rung, and still in the cache.
inline constexpr CaseLimit kSpan{512, std::size_t{256} << 10};

struct Limits {
  /// A file of fewer bytes is small. It is solved in a chunk, together with others.
  std::size_t small_file_bytes = std::size_t{64} << 10;
  std::size_t chunk_files = 512;
  /// Rows wait in memory for their turn. So a chunk leaves its later files unread once its rows
  /// take this many bytes, or fewer if the budget has to hold the rows of many threads.
  std::size_t chunk_row_bytes = std::size_t{8} << 20;

  /// A file that does not end with its first piece is long.
  CaseLimit first_piece{1024, std::size_t{1} << 20};
  CaseLimit piece = kSpan;

  /// A stretch has whole pieces, and at least this many bytes.
  std::size_t least_stretch_bytes = std::size_t{512} << 10;
  /// It is also this many times as long as what two threads are expected to read at its ends.
  std::size_t stretch_over_waste = 8;
  /// A reader that is to stop at some offset reads about this far past it.
  std::size_t overshoot_bytes = std::size_t{4} << 10;
  std::size_t read_bytes = text::Window::kCapacity;  ///< at once, unless a scan needs more

  /// The budget, for the cases under way and for the results that are held back.
  std::size_t memory = memory_budget();
  /// A workspace is lent again if it is at most half as large again as is asked for, and this much.
  std::size_t spare_workspace_bytes = std::size_t{4} << 20;
};

}  // namespace gridbfs::batch
