// The shark kernels. Each has a file of its own, which opens with its idea.
#pragma once

#include "kernels/core/kernel.hpp"

namespace gridbfs::shark {

/// The bit-parallel kernels hold a row in 32 bits.
inline constexpr int kMaxBitSide = 32;

void solve_copy_map(const core::Job& job);
void solve_copy_flat(const core::Job& job);
void solve_reset_buffer(const core::Job& job);
void solve_epoch(const core::Job& job);
/// `epoch` for the boards wider than kMaxBitSide only.
void solve_wide_boards(const core::Job& job);
void solve_bitset(const core::Job& job);
void solve_multi_source(const core::Job& job);

// The vector kernels pass over boards wider than kMaxBitSide, which lets `auto` hand them a mixed
// span.
template <core::Isa>
struct Bitboard {
  static void run(const core::Job& job);
};

template <core::Isa>
struct Lanes {
  static void run(const core::Job& job);
};

template <core::Isa>
struct Auto {
  static void run(const core::Job& job);
};

}  // namespace gridbfs::shark
