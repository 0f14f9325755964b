// The board of copy-map, reset-map, early-stop and reuse-map, as most solutions store it: a vector
// of row vectors, one row and one column larger than the board. The containers use the counters'
// allocator, so that a counted run sees what they allocate.
#pragma once

#include <deque>
#include <optional>
#include <tuple>

#include "kernels/shark/shark.hpp"

namespace gridbfs::shark {

struct Visit {
  int row;
  int column;
  int distance;
};

inline constexpr int kVisited = -1;
inline constexpr std::array<std::array<int, 2>, 4> kMoves{{{-1, 0}, {0, -1}, {0, 1}, {1, 0}}};

template <class T, class Counters>
using Vector = std::vector<T, typename Counters::template Allocator<T>>;
template <class Counters>
using Deque = std::deque<Visit, typename Counters::template Allocator<Visit>>;
template <class Counters>
using Map = Vector<Vector<int, Counters>, Counters>;

/// Returns the first of the nearest fish in row-major order.
std::optional<Visit> first_of(auto& nearest) {
  if (nearest.empty()) return std::nullopt;
  std::ranges::sort(nearest, {}, [](const Visit& v) { return std::tuple(v.row, v.column); });
  return nearest.front();
}

/// Plays the game. `nearest_meal(map, start, size)` finds each meal.
template <class Counters>
std::int64_t play_nested_game(core::Grid grid, Counters counters, auto nearest_meal) {
  const int n = grid.n;
  Map<Counters> map(n + 1, Vector<int, Counters>(n + 1, kWater, counters.allocator()),
                    counters.allocator());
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

/// The BFS that early-stop and reuse-map share. They differ only in how long its containers live.
/// Unlike copy-map, it tests for a fish when it enqueues a cell, not when it dequeues it, and it
/// expands no cell that is as far away as that fish.
template <class Counters, class Queue>
class NestedSearch {
 public:
  explicit NestedSearch(Counters counters)
      : marked_(counters.allocator()),
        queue_(counters.allocator()),
        nearest_(counters.allocator()),
        counters_(counters) {}

  std::optional<Visit> operator()(const Map<Counters>& map, Visit start, int size) {
    const int n = static_cast<int>(map.size()) - 1;
    marked_ = map;
    counters_.copied(map.size() * map.size() * sizeof(int));
    marked_[start.row][start.column] = kVisited;
    nearest_.clear();
    queue_.clear();
    queue_.push_back(start);

    for (std::size_t head = 0; head < queue_.size(); ++head) {
      const Visit here = queue_[head];
      if (!nearest_.empty() && here.distance == nearest_.front().distance) break;
      counters_.visited(1);
#pragma GCC unroll 4
      for (const auto& [down, right] : kMoves) {
        const Visit next{here.row + down, here.column + right, here.distance + 1};
        if (next.row < 0 || next.row >= n || next.column < 0 || next.column >= n) continue;
        int& cell = marked_[next.row][next.column];
        if (cell > size || cell == kVisited) continue;
        if (cell != kWater && cell < size) nearest_.push_back(next);
        queue_.push_back(next);
        cell = kVisited;
      }
    }
    return first_of(nearest_);
  }

 private:
  Map<Counters> marked_;
  Queue queue_;
  Vector<Visit, Counters> nearest_;
  Counters counters_;
};

}  // namespace gridbfs::shark
