#pragma once

#include "batch/system/source.hpp"

namespace gridbfs::batch {

/// Returns a source that reads ahead into a ring buffer, on a thread of its own. That pays if
/// reading takes CPU time, as decompression does. If no thread can be started, reads are
/// synchronous.
std::unique_ptr<ByteSource> prefetched(std::unique_ptr<ByteSource> source);

}  // namespace gridbfs::batch
