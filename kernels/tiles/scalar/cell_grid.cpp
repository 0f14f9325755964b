// cell-grid: the baseline, modelled on a published solution. The floor is laid out as N rows of 2N
// half tiles, a 12-byte struct each. BFS runs over the halves with a std::queue, in four
// directions, and entering either half of a tile queues both. Unlike the published program, this
// kernel answers an isolated first tile with label 1, and traces the canonical path from the
// distances.
#include <deque>
#include <queue>

#include "kernels/tiles/floor.hpp"
#include "kernels/tiles/tiles.hpp"

namespace gridbfs::tiles {
namespace {

struct Half {
  int label = 0;  ///< 0 in the gaps at the ends of a short row
  int value = 0;
  int distance = 0;  ///< in tiles, from 1; 0 until it is reached
};

struct Cell {
  int row;
  int column;
};

constexpr std::array<Cell, 4> kMoves{{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}};

template <class Counters>
class CellGrid {
 public:
  CellGrid(const Floor& floor, Counters counters)
      : n_(floor.n),
        halves_(std::size_t{2} * n_ * n_, Half{}, counters.allocator()),
        counters_(counters) {
    counters.cleared(halves_.size() * sizeof(Half));
    for (int row = 0; row < n_; ++row) {
      int column = row % 2;
      for (int half = 2 * floor.row_begin(row); half < 2 * floor.row_end(row); ++half) {
        at({row, column++}) = {half / 2 + 1, floor.halves[half], 0};
      }
    }
  }

  /// Returns a half of the highest reachable tile.
  Cell search() {
    using Deque = std::deque<Cell, typename Counters::template Allocator<Cell>>;
    std::queue<Cell, Deque> queue(counters_.allocator());
    Cell goal{0, 0};
    const auto enter = [&](Cell cell, int distance) {
      for (const Cell half : {cell, other_half(cell)}) {
        at(half).distance = distance;
        queue.push(half);
      }
      if (at(cell).label > at(goal).label) goal = cell;
    };
    enter(goal, 1);
    while (!queue.empty()) {
      const Cell here = queue.front();
      queue.pop();
      counters_.visited(1);
      for (const Cell move : kMoves) {
        const Cell next{here.row + move.row, here.column + move.column};
        if (matches(here, next) && at(next).distance == 0) enter(next, at(here).distance + 1);
      }
    }
    return goal;
  }

  void trace(Cell goal, core::Answers& answers, std::size_t index) {
    answers.set(index, at(goal).distance, at(goal).label);
    if (!answers.wants_paths()) return;
    std::uint32_t* label = answers.reserve_path(at(goal).distance) + at(goal).distance;
    for (Cell here = goal;; here = predecessor(here)) {
      *--label = at(here).label;
      if (at(here).distance == 1) break;
    }
    answers.set_path(index, at(goal).distance);
  }

 private:
  Half& at(Cell cell) { return halves_[cell.row * 2 * n_ + cell.column]; }

  static Cell other_half(Cell cell) {
    const bool is_left = (cell.row + cell.column) % 2 == 0;
    return {cell.row, cell.column + (is_left ? 1 : -1)};
  }

  bool matches(Cell here, Cell next) {
    return next.row >= 0 && next.row < n_ && next.column >= 0 && next.column < 2 * n_ &&
           at(next).value == at(here).value;
  }

  Cell predecessor(Cell tile) {
    Cell best = tile;
    int lowest = tile_count(n_) + 1;
    for (const Cell half : {tile, other_half(tile)}) {
      for (const Cell move : kMoves) {
        const Cell next{half.row + move.row, half.column + move.column};
        if (!matches(half, next) || at(next).distance != at(half).distance - 1) continue;
        if (at(next).label > lowest) continue;
        best = next;
        lowest = at(next).label;
      }
    }
    return best;
  }

  int n_;
  std::vector<Half, typename Counters::template Allocator<Half>> halves_;
  Counters counters_;
};

}  // namespace

void solve_cell_grid(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto counters) {
    CellGrid cells(Floor(grid), counters);
    cells.trace(cells.search(), job.answers, index);
  });
}

}  // namespace gridbfs::tiles
