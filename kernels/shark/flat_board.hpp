// The board of the scalar rungs: one byte a cell in one array, inside a border of walls, so that a
// move is an addition and needs no bounds check. One wall column serves as both side borders. A
// lower index is earlier in reading order, which makes the tie-break a minimum.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "kernels/core/kernel.hpp"
#include "kernels/shark/rules.hpp"

namespace gridbfs::shark {

/// Which scratch buffer holds what.
enum ScratchSlot : std::uint8_t { kCellSlot, kQueueSlot, kMarkSlot, kExtraSlot };

inline constexpr std::uint8_t kWall = 0xFF;

struct Meal {
  int cell = 0;
  int distance = 0;  ///< 0 if no meal can be reached
};

struct Place {
  int y;
  int x;
};

struct FlatBoard {
  FlatBoard(core::Grid grid, core::Scratch& scratch)
      : pitch(grid.n + 1),
        area((grid.n + 2) * pitch),
        cells(scratch[kCellSlot].reserve<std::uint8_t>(area)) {
    std::fill_n(cells, area, kWall);
    for (int row = 0; row < grid.n; ++row) {
      for (int column = 0; column < grid.n; ++column) {
        const std::uint8_t value = grid.values[row * grid.n + column];
        const int cell = cell_at({row, column});
        cells[cell] = value;
        ++census[value];
        if (value == kShark) start = cell;
      }
    }
    cells[start] = kWater;
  }

  [[nodiscard]] int cell_at(Place place) const { return (place.y + 1) * pitch + place.x; }
  [[nodiscard]] Place place_of(int cell) const { return {cell / pitch - 1, cell % pitch}; }
  [[nodiscard]] std::array<int, 4> moves() const { return {-pitch, -1, 1, pitch}; }

  int pitch;
  int area;
  std::uint8_t* cells;
  int start = 0;
  std::array<int, kShark + 1> census{};  ///< how many cells start with each value
};

constexpr bool is_edible(std::uint8_t cell, int size) { return cell != kWater && cell < size; }

/// Plays the game. `nearest(cell, size)` finds each meal, and is not asked when no fish is edible.
template <class Nearest>
[[gnu::always_inline]] inline std::int64_t hunt(FlatBoard& board, Nearest nearest) {
  std::int64_t seconds = 0;
  Shark shark;
  int at = board.start;
  for (int edible = board.census[1]; edible > 0; --edible) {
    const Meal meal = nearest(at, shark.effective_size());
    if (meal.distance == 0) break;
    seconds += meal.distance;
    at = meal.cell;
    board.cells[at] = kWater;
    if (shark.eat() && shark.size <= kFullSize) edible += board.census[shark.size - 1];
  }
  return seconds;
}

}  // namespace gridbfs::shark
