// Declares the tiles kernels. Each has a file of its own, which opens with its idea.
#pragma once

#include "kernels/core/kernel.hpp"

namespace gridbfs::tiles {

#define GRIDBFS_SCALAR GRIDBFS_DECLARE_SCALAR
#define GRIDBFS_VECTOR GRIDBFS_DECLARE_VECTOR
#include "kernels/tiles/ladder.inc"
#undef GRIDBFS_SCALAR
#undef GRIDBFS_VECTOR

}  // namespace gridbfs::tiles
