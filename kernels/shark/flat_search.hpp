// The one search behind copy-flat, reset-buffer, epoch and bitset. They differ only in their
// `Marks`, the way they remember visits, which is what makes comparing them fair:
//
//   Marks(board, scratch, tally)       once for each board
//   void begin(tally)                  once for each search: forget all visits
//   bool enter(cell, size)             mark the cell, if it is passable and not marked yet
#pragma once

#include <algorithm>
#include <limits>

#include "kernels/shark/flat_board.hpp"

namespace gridbfs::shark {

/// Searches level by level, and stops at the end of the first level that holds an edible fish.
template <class Marks, class Tally>
Meal nearest_meal(const FlatBoard& board, int start, int size, Marks& marks, int* queue,
                  Tally tally) {
  constexpr int kNone = std::numeric_limits<int>::max();
  const std::uint8_t* const cells = board.cells;
  const std::array<int, 4> moves = board.moves();
  tally.search();
  marks.begin(tally);
  marks.enter(start, size);
  const int* head = queue;
  int* tail = queue;
  *tail++ = start;
  for (int distance = 1; head != tail; ++distance) {
    int best = kNone;
    for (const int* const level_end = tail; head != level_end; ++head) {
      tally.visited(1);
      const int here = *head;
      for (const int move : moves) {
        const int next = here + move;
        if (!marks.enter(next, size)) continue;
        *tail++ = next;
        best = std::min(best, is_edible(cells[next], size) ? next : kNone);
      }
    }
    if (best != kNone) return {best, distance};
  }
  return {};
}

template <class Marks>
[[gnu::always_inline]] inline void solve_flat(const core::Job& job, int min_n = 1) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto tally) {
    if (grid.n < min_n) return;
    FlatBoard board(grid, job.scratch);
    Marks marks(board, job.scratch, tally);
    int* const queue = job.scratch[kQueueSlot].reserve<int>(board.area);
    job.answers.set(index, hunt(board, [&](int start, int size) {
                      return nearest_meal(board, start, size, marks, queue, tally);
                    }));
  });
}

}  // namespace gridbfs::shark
