// multi-source: a multi-source BFS in reverse, from the edible fish toward the shark. Every source
// expands as far as the nearest one has to, so only the fish within a radius of the shark take
// part. The radius grows until a fish reaches the shark within it (iterative deepening).
//
// The search runs on bit rows (reverse_bits.hpp). On a board wider than a word, the few meals
// outside a one-word window are found by a queue-based BFS, since a whole bit plane for each level
// would not fit in memory.
#include <optional>

#include "kernels/shark/reverse_bits.hpp"

namespace gridbfs::shark {
namespace {

/// The fish are enqueued in row-major order, and the queue keeps that order within each level. So
/// every cell is reached first from the first of its nearest fish, and the fish that reaches the
/// shark's cell is the meal.
LocatedMeal search_by_queue(const FlatBoard& board, Position at, int size, int radius,
                            EpochMarks& marks, core::Buffer& memory, auto counters) {
  struct QueueEntry {
    int cell;
    int fish;  ///< the cell of the source
  };
  QueueEntry* tail = memory.reserve<QueueEntry>(board.area);
  const QueueEntry* head = tail;
  marks.begin(counters);
  const int shark = board.cell_at(at);
  const int last = board.pitch - 2;
  for (int y = std::max(at.y - radius, 0); y <= std::min(at.y + radius, last); ++y) {
    for (int x = std::max(at.x - radius, 0); x <= std::min(at.x + radius, last); ++x) {
      const int cell = board.cell_at({y, x});
      if (is_edible(board.cells[cell], size) && marks.enter(cell, size)) *tail++ = {cell, cell};
    }
  }
  for (int distance = 1; head != tail && distance <= radius; ++distance) {
    for (const QueueEntry* const level_end = tail; head != level_end; ++head) {
      counters.visited(1);
      const QueueEntry here = *head;
      for (const int move : board.moves()) {
        const int next = here.cell + move;
        if (next == shark) return {board.position_of(here.fish), distance};
        if (marks.enter(next, size)) *tail++ = {next, here.fish};
      }
    }
  }
  return {};
}

template <class Bits, class Counters>
std::int64_t play(core::Grid grid, core::Scratch& scratch, Counters counters) {
  FlatBoard board(grid, scratch);
  ReverseBits<Bits, Counters> bits(board, scratch, counters);
  std::optional<EpochMarks> marks;
  Position at = board.position_of(board.start);
  const auto search = [&](int size, int radius) {
    if (bits.covers(radius)) return bits.search(at, radius);
    if (!marks) marks.emplace(board, scratch, counters);
    return search_by_queue(board, at, size, radius, *marks, scratch[kQueueSlot], counters);
  };
  const auto nearest = [&](int /*shark*/, int size) {
    bits.eat(at, size);
    LocatedMeal meal = bits.search(at, 1);
    for (int radius = 1; meal.distance == 0 && radius < board.area;) {
      radius = 8 * radius < grid.n ? 4 * radius : board.area;
      meal = search(size, radius);
    }
    at = meal.position;
    return Meal{board.cell_at(at), meal.distance};
  };
  return play_game(board, nearest);
}

}  // namespace

void solve_multi_source(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto counters) {
    job.answers.set(index, grid.n <= kMaxBitSide
                               ? play<std::uint32_t>(grid, job.scratch, counters)
                               : play<std::uint64_t>(grid, job.scratch, counters));
  });
}

}  // namespace gridbfs::shark
