// kernels/shark implements the shark puzzle (rules.hpp): its kernels, reference solver, generators
// and pictures. Each kernel has its own file, whose first comment explains its technique.
#pragma once

#include "kernels/core/puzzle.hpp"
#include "kernels/shark/rules.hpp"

namespace gridbfs::shark {

/// The bit-parallel kernels hold a row in 32 bits.
inline constexpr int kMaxBitSide = 32;

#define GRIDBFS_SCALAR GRIDBFS_DECLARE_SCALAR
#define GRIDBFS_VECTOR GRIDBFS_DECLARE_VECTOR
#include "kernels/shark/ladder.inc"
#undef GRIDBFS_SCALAR
#undef GRIDBFS_VECTOR

/// These two kernels store each board's meals as its path, as 1-based row-major cell numbers.
/// FindRoutes runs the `checkerboard` search, and passes wider boards to FindWideRoutes, which runs
/// the `open-water` search.
GRIDBFS_DECLARE_VECTOR(FindRoutes)
GRIDBFS_DECLARE_VECTOR(FindWideRoutes)

core::Puzzle puzzle();

void solve_reference(core::Grid grid, core::Answers& answers);
std::span<const core::Family> families();
std::vector<core::OwnedGrid> crops(core::Grid grid);
std::string draw_text(core::Grid grid, core::AnswerView answer, core::TextStyle style);
std::string draw_svg(core::Grid grid, core::AnswerView answer, std::string_view title);

/// Cells count from 0 in row-major order.
struct TracedMeal {
  int cell;
  int fish;
  int distance;
  std::int64_t seconds;  ///< since the start
  int size;              ///< of the shark, after the meal
  bool grew;
  int tied_fish;  ///< the other edible fish at the same distance
};

struct Trace {
  int start = 0;
  std::vector<TracedMeal> meals;
  std::vector<int> route;  ///< the shark's cell at every second, from 0
  int reachable = 0;       ///< cells that the shark can reach when the game ends
};

/// Plays the game move by move, for pictures and for describing a dataset. It runs its own search,
/// so that the kernels need not record anything.
Trace trace(core::Grid grid);

double reach(core::Grid grid);

}  // namespace gridbfs::shark
