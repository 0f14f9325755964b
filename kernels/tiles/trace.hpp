// Every tile's distance, for pictures and for describing a dataset. It is a search of its own, so
// the kernels record nothing.
#pragma once

#include <vector>

#include "kernels/core/grid.hpp"

namespace gridbfs::tiles {

inline constexpr int kUnreached = -1;

/// Steps from the first tile, or kUnreached.
std::vector<int> distances(core::Grid grid);

double reach(core::Grid grid);

}  // namespace gridbfs::tiles
