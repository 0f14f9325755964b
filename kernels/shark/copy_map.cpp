// copy-map: the published strategy, and the baseline of the ladder. The map is a vector of row
// vectors, one row and one column larger than the board. Every search copies all of it and marks
// visits in the copy, walks a fresh std::queue until it meets an edible fish beyond the nearest,
// and sorts the nearest ones. It is meant to be neither helped nor slowed.
#include <algorithm>
#include <array>
#include <deque>
#include <optional>
#include <queue>
#include <tuple>
#include <vector>

#include "kernels/shark/rules.hpp"
#include "kernels/shark/rungs.hpp"

namespace gridbfs::shark {
namespace {

struct Visit {
  int row;
  int column;
  int distance;
};

constexpr int kVisited = -1;
constexpr std::array<std::array<int, 2>, 4> kMoves{{{-1, 0}, {0, -1}, {0, 1}, {1, 0}}};

template <class T, class Tally>
using Vector = std::vector<T, typename Tally::template Allocator<T>>;

template <class Tally>
using Map = Vector<Vector<int, Tally>, Tally>;

template <class Tally>
std::optional<Visit> nearest_meal(const Map<Tally>& map, int n, Visit start, int size,
                                  Tally tally) {
  using Deque = std::deque<Visit, typename Tally::template Allocator<Visit>>;
  tally.search();
  std::queue<Visit, Deque> queue(tally.allocator());
  queue.push(start);
  Map<Tally> marked = map;
  tally.copied(map.size() * map.size() * sizeof(int));
  marked[start.row][start.column] = kVisited;

  Vector<Visit, Tally> nearest(tally.allocator());
  while (!queue.empty()) {
    const Visit here = queue.front();
    queue.pop();
    tally.visited(1);
    if (const int fish = map[here.row][here.column]; fish != kWater && fish < size) {
      if (!nearest.empty() && here.distance > nearest.front().distance) break;
      nearest.push_back(here);
    }
    for (const auto& [down, right] : kMoves) {
      const int row = here.row + down;
      const int column = here.column + right;
      if (row < 0 || row >= n || column < 0 || column >= n) continue;
      if (marked[row][column] > size || marked[row][column] == kVisited) continue;
      queue.push({row, column, here.distance + 1});
      marked[row][column] = kVisited;
    }
  }
  if (nearest.empty()) return std::nullopt;
  std::ranges::sort(nearest, {}, [](const Visit& v) { return std::tuple(v.row, v.column); });
  return nearest.front();
}

template <class Tally>
std::int64_t hunt(core::Grid grid, Tally tally) {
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
    const std::optional<Visit> meal = nearest_meal(map, n, at, shark.size, tally);
    if (!meal) return seconds;
    seconds += meal->distance;
    at = {meal->row, meal->column, 0};
  }
}

}  // namespace

void solve_copy_map(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto tally) {
    job.answers.set(index, hunt(grid, tally));
  });
}

}  // namespace gridbfs::shark
