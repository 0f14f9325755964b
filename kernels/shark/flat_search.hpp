// The board and BFS of the flat scalar kernels: one byte per cell in one array, inside a border of
// sentinel walls, so that a move is an addition and needs no bounds check. One wall column serves
// as both side borders. A lower index is earlier in row-major order, which makes the tie-break a
// minimum.
//
// `open-water` is a vector source and uses parts of this header, which must therefore be inlined
// (simd.hpp).
#pragma once

#include <cassert>
#include <cstring>

#include "kernels/shark/shark.hpp"

namespace gridbfs::shark {

/// Which scratch buffer holds what.
enum ScratchSlot : std::uint8_t { kCellSlot, kQueueSlot, kMarkSlot, kExtraSlot };

inline constexpr std::uint8_t kWall = 0xFF;

struct Meal {
  int cell = 0;
  int distance = 0;  ///< 0 if no meal can be reached
};

struct Position {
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
        ++histogram[value];
        if (value == kShark) start = cell;
      }
    }
    assert(histogram[kShark] == 1);
    cells[start] = kWater;
  }

  /// A much faster constructor, for a kernel that knows the shark's position and needs no
  /// histogram.
  [[gnu::always_inline]] FlatBoard(core::Grid grid, Position shark, core::Scratch& scratch)
      : pitch(grid.n + 1),
        area((grid.n + 2) * pitch),
        cells(scratch[kCellSlot].reserve<std::uint8_t>(area)),
        start(cell_at(shark)) {
    std::memset(cells, kWall, area);
    for (std::ptrdiff_t row = 0; row < grid.n; ++row)
      std::memcpy(cells + (row + 1) * pitch, &grid.values[row * grid.n], grid.n);
    cells[start] = kWater;
  }

  [[nodiscard]] int cell_at(Position position) const {
    return (position.y + 1) * pitch + position.x;
  }
  [[nodiscard]] Position position_of(int cell) const { return {cell / pitch - 1, cell % pitch}; }
  [[nodiscard]] std::array<int, 4> moves() const { return {-pitch, -1, 1, pitch}; }

  int pitch;
  int area;
  std::uint8_t* cells;
  int start = 0;
  std::array<int, kShark + 1> histogram{};  ///< how many cells start with each value
};

constexpr bool is_edible(std::uint8_t cell, int size) { return cell != kWater && cell < size; }

/// Plays the game. `nearest(cell, size)` finds each meal, and is not called when no fish is edible.
template <class Nearest>
[[gnu::always_inline]] inline std::int64_t play_game(FlatBoard& board, Nearest nearest) {
  std::int64_t seconds = 0;
  Shark shark;
  int at = board.start;
  for (int edible = board.histogram[1]; edible > 0; --edible) {
    const Meal meal = nearest(at, shark.effective_size());
    if (meal.distance == 0) break;
    seconds += meal.distance;
    at = meal.cell;
    board.cells[at] = kWater;
    if (shark.eat() && shark.size <= kFullSize) edible += board.histogram[shark.size - 1];
  }
  return seconds;
}

// The BFS that copy-flat, reset-buffer, undo, epoch and bitset share. They differ only in `Marks`,
// their visited set, which makes comparing them fair:
//
//   Marks(board, scratch, counters)    once for each board
//   void begin(counters)               once for each search: forget all visits
//   bool enter(cell, size)             mark the cell, if it is passable and not marked yet
//   void end(cells)                    once for each search, with the cells that it has marked

/// The base of a visited set that has nothing to do after a search.
struct MarksWithoutUndo {
  [[gnu::always_inline]] static void end(std::span<const int> /*cells*/) {}
};

/// Searches level by level, and stops at the end of the first level that holds an edible fish.
template <class Marks, class Counters>
Meal nearest_meal(const FlatBoard& board, int start, int size, Marks& marks, int* queue,
                  Counters counters) {
  constexpr int kNone = std::numeric_limits<int>::max();
  const std::uint8_t* const cells = board.cells;
  const std::array<int, 4> moves = board.moves();
  marks.begin(counters);
  marks.enter(start, size);
  const int* head = queue;
  int* tail = queue;
  *tail++ = start;
  for (int distance = 1; head != tail; ++distance) {
    int best = kNone;
    for (const int* const level_end = tail; head != level_end; ++head) {
      counters.visited(1);
      const int here = *head;
      for (const int move : moves) {
        const int next = here + move;
        if (!marks.enter(next, size)) continue;
        *tail++ = next;
        best = std::min(best, is_edible(cells[next], size) ? next : kNone);
      }
    }
    if (best == kNone) continue;
    marks.end({queue, tail});
    return {best, distance};
  }
  marks.end({queue, tail});
  return {};
}

template <class Marks>
[[gnu::always_inline]] inline void solve_flat(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto counters) {
    FlatBoard board(grid, job.scratch);
    Marks marks(board, job.scratch, counters);
    int* const queue = job.scratch[kQueueSlot].reserve<int>(board.area);
    job.answers.set(index, play_game(board, [&](int start, int size) {
                      return nearest_meal(board, start, size, marks, queue, counters);
                    }));
  });
}

/// A visited set with epoch stamps (generation counters), which needs no clearing: a cell is marked
/// if it holds the number of the current search. A board has fewer searches than cells, so 32 bits
/// never wrap.
class EpochMarks : public MarksWithoutUndo {
 public:
  [[gnu::always_inline]] EpochMarks(const FlatBoard& board, core::Scratch& scratch, auto counters)
      : cells_(board.cells), stamps_(scratch[kMarkSlot].reserve<std::uint32_t>(board.area)) {
    std::memset(stamps_, 0, board.area * sizeof(std::uint32_t));
    counters.cleared(board.area * sizeof(std::uint32_t));
  }

  void begin(auto /*counters*/) { ++epoch_; }

  [[gnu::always_inline]] bool enter(int cell, int size) {
    if (stamps_[cell] == epoch_ || cells_[cell] > size) return false;
    stamps_[cell] = epoch_;
    return true;
  }

 private:
  const std::uint8_t* cells_;
  std::uint32_t* stamps_;
  std::uint32_t epoch_ = 0;
};

}  // namespace gridbfs::shark
