// The game move by move, for pictures and for describing a dataset. It is a search of its own, so
// the kernels record nothing.
#pragma once

#include <cstdint>
#include <vector>

#include "kernels/core/grid.hpp"

namespace gridbfs::shark {

/// Cells count from 0 in reading order.
struct TracedMeal {
  int cell;
  int fish;
  int distance;
  std::int64_t seconds;  ///< since the start
  int size;              ///< of the shark, after the meal
  bool grew;
};

struct Trace {
  int start = 0;
  std::vector<TracedMeal> meals;
  std::vector<int> route;  ///< the shark's cell at every second, from 0
  int reachable = 0;       ///< cells that it could get to when the game ends
};

Trace trace(core::Grid grid);

double reach(core::Grid grid);

}  // namespace gridbfs::shark
