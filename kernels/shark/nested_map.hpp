// The board of the three lowest rungs, as most solutions hold it: a vector of row vectors, one row
// and one column larger than the board. The containers take the tally's allocator, so that a
// counted run sees what they allocate.
#pragma once

#include <algorithm>
#include <array>
#include <deque>
#include <optional>
#include <tuple>
#include <vector>

#include "kernels/core/grid.hpp"
#include "kernels/shark/rules.hpp"

namespace gridbfs::shark {

struct Visit {
  int row;
  int column;
  int distance;
};

inline constexpr int kVisited = -1;
inline constexpr std::array<std::array<int, 2>, 4> kMoves{{{-1, 0}, {0, -1}, {0, 1}, {1, 0}}};

template <class T, class Tally>
using Vector = std::vector<T, typename Tally::template Allocator<T>>;
template <class Tally>
using Deque = std::deque<Visit, typename Tally::template Allocator<Visit>>;
template <class Tally>
using Map = Vector<Vector<int, Tally>, Tally>;

/// The first of the nearest fish in reading order.
std::optional<Visit> first_of(auto& nearest) {
  if (nearest.empty()) return std::nullopt;
  std::ranges::sort(nearest, {}, [](const Visit& v) { return std::tuple(v.row, v.column); });
  return nearest.front();
}

/// Plays the game. `nearest_meal(map, start, size)` finds each meal.
template <class Tally>
std::int64_t hunt_nested(core::Grid grid, Tally tally, auto nearest_meal) {
  const int n = grid.n;
  Map<Tally> map(n + 1, Vector<int, Tally>(n + 1, kWater, tally.allocator()), tally.allocator());
  Visit at{};
  for (int row = 0; row < n; ++row) {
    for (int column = 0; column < n; ++column) {
      map[row][column] = grid.values[row * n + column];
      if (map[row][column] == kShark) at = {row, column, 0};
    }
  }
  std::int64_t seconds = 0;
  for (Shark shark;; shark.eat()) {
    map[at.row][at.column] = kWater;
    const std::optional<Visit> meal = nearest_meal(map, at, shark.size);
    if (!meal) return seconds;
    seconds += meal->distance;
    at = {meal->row, meal->column, 0};
  }
}

}  // namespace gridbfs::shark
