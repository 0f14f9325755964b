// Declares the shark kernels. Each has a file of its own, which opens with its idea.
#pragma once

#include "kernels/core/kernel.hpp"

namespace gridbfs::shark {

/// The bit-parallel kernels hold a row in 32 bits. The vector ones pass over wider boards, which
/// lets `auto` hand them a mixed span.
inline constexpr int kMaxBitSide = 32;

#define GRIDBFS_SCALAR GRIDBFS_DECLARE_SCALAR
#define GRIDBFS_VECTOR GRIDBFS_DECLARE_VECTOR
#include "kernels/shark/ladder.inc"
#undef GRIDBFS_SCALAR
#undef GRIDBFS_VECTOR

/// `epoch` for the boards wider than kMaxBitSide only.
void solve_wide_boards(const core::Job& job);

}  // namespace gridbfs::shark
