// The frames of a zstd file, as RFC 8878 lays them out in section 3.1.
#pragma once

#include "batch/system/source.hpp"

namespace gridbfs::batch {

/// Returns where the frames end. libarchive takes whatever follows for another frame, even the
/// zeros that bsdtar pads with. Throws FileError if a frame's window is too large for it.
std::size_t end_of_zstd_frames(ByteSource& file);

}  // namespace gridbfs::batch
