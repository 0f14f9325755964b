// The game move by move, for pictures and for describing a dataset. It is a search of its own, so
// the kernels record nothing.
#pragma once

#include <cstdint>
#include <vector>

#include "kernels/core/kernel.hpp"

namespace gridbfs::shark {

/// Cells count from 0 in reading order.
struct TracedMeal {
  int cell;
  int fish;
  int distance;
  std::int64_t seconds;  ///< since the start
  int size;              ///< of the shark, after the meal
  bool grew;
  int rivals;  ///< the other edible fish that were as near
};

struct Trace {
  int start = 0;
  std::vector<TracedMeal> meals;
  std::vector<int> route;  ///< the shark's cell at every second, from 0
  int reachable = 0;       ///< cells that it could get to when the game ends
};

Trace trace(core::Grid grid);

/// Gives each board a path: its meals in order, as cells that count from 1 in reading order.
void find_routes(const core::Job& job);

double reach(core::Grid grid);

}  // namespace gridbfs::shark
