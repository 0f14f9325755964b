// The tiles kernels. Each has a file of its own, which opens with its idea.
#pragma once

#include "kernels/core/kernel.hpp"

namespace gridbfs::tiles {

void solve_cell_grid(const core::Job& job);

template <core::Isa>
struct TileGraph {
  static void run(const core::Job& job);
};

template <core::Isa>
struct Bitboard {
  static void run(const core::Job& job);
};

template <core::Isa>
struct Auto {
  static void run(const core::Job& job);
};

}  // namespace gridbfs::tiles
