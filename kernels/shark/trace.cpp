
#include "kernels/shark/flat_search.hpp"

namespace gridbfs::shark {
namespace {

/// Visited marks that also record the discovery order. A cell's BFS parent is its earliest
/// discovered neighbour.
class NumberedMarks : public MarksWithoutUndo {
 public:
  explicit NumberedMarks(const FlatBoard& board) : board_(board), order_(board.area) {}

  void begin(core::NotCounting /*counters*/) { first_ = next_; }

  bool enter(int cell, int size) {
    if (order_[cell] >= first_ || board_.cells[cell] > size) return false;
    order_[cell] = next_++;
    return true;
  }

  [[nodiscard]] int came_from(int cell) const {
    int earliest = cell;
    for (const int move : board_.moves()) {
      const std::int64_t order = order_[cell + move];
      if (order >= first_ && order < order_[earliest]) earliest = cell + move;
    }
    return earliest;
  }

  [[nodiscard]] int entered() const { return static_cast<int>(next_ - first_); }

 private:
  const FlatBoard& board_;
  std::vector<std::int64_t> order_;
  std::int64_t first_ = 1;
  std::int64_t next_ = 1;
};

int unpadded(const FlatBoard& board, int cell) {
  const Position position = board.position_of(cell);
  return position.y * (board.pitch - 1) + position.x;
}

}  // namespace

Trace trace(core::Grid grid) {
  core::Scratch scratch;
  FlatBoard board(grid, scratch);
  NumberedMarks marks(board);
  std::vector<int> queue(board.area);

  Trace game{
      .start = unpadded(board, board.start), .meals = {}, .route = {unpadded(board, board.start)}};
  Shark shark;
  for (int at = board.start;;) {
    const Meal meal =
        nearest_meal(board, at, shark.effective_size(), marks, queue.data(), core::NotCounting{});
    if (meal.distance == 0) break;
    game.route.resize(game.route.size() + meal.distance);
    auto step = game.route.rbegin();
    for (int cell = meal.cell; cell != at; cell = marks.came_from(cell))
      *step++ = unpadded(board, cell);
    // The search ended with the first level that holds a meal.
    const auto is_meal = [&](int cell) {
      return is_edible(board.cells[cell], shark.effective_size());
    };
    const auto tied_fish = static_cast<int>(
        std::count_if(queue.begin(), queue.begin() + marks.entered(), is_meal) - 1);
    const bool grew = shark.eat();
    game.meals.push_back({unpadded(board, meal.cell), board.cells[meal.cell], meal.distance,
                          std::ssize(game.route) - 1, shark.size, grew, tied_fish});
    at = meal.cell;
    board.cells[at] = kWater;
  }
  game.reachable = marks.entered();
  return game;
}

double reach(core::Grid grid) {
  return trace(grid).reachable / static_cast<double>(grid.values.size());
}

}  // namespace gridbfs::shark
