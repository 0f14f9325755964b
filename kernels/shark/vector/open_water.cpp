// open-water: no BFS. The meal is the nearest edible fish by Manhattan distance (edible_fish.hpp),
// unless larger fish stand in the way. After 14 meals none is larger.
//
// Until then, it is enough that one of two L-shaped paths to that fish is free, since nothing can
// be nearer:
//
//     S - - +      S . . .
//     . 6 . |      | 6 . .
//     . . . f      + - - f
//
// If both are blocked, the BFS of `epoch` finds that one meal.
#include <optional>

#include "kernels/shark/edible_fish.hpp"

namespace gridbfs::shark {
namespace {

/// The meals that it takes to grow as large as the largest fish.
constexpr int kMealsUntilUnblocked = 2 + 3 + 4 + 5;

/// The state of the fallback BFS, which is that of `epoch`.
struct StampedBoard {
  StampedBoard(core::Grid grid, Position shark, core::Scratch& scratch, auto counters)
      : board(grid, shark, scratch), marks(board, scratch, counters) {}

  FlatBoard board;
  EpochMarks marks;
};

template <class Counters>
class OpenWaterGame {
 public:
  OpenWaterGame(core::Grid grid, core::Scratch& scratch, Counters counters)
      : grid_(grid),
        scratch_(scratch),
        counters_(counters),
        fish_(grid, scratch[kExtraSlot], counters),
        start_(find_shark(grid)) {}

  /// Returns the seconds, and calls `on_meal` with the position of each meal.
  std::int64_t play(auto on_meal) {
    std::int64_t seconds = 0;
    Shark shark;
    Position at = start_;
    fish_.add(1);
    while (!fish_.is_empty()) {
      NearestFish meal = fish_.nearest(at);
      if (shark.size < kLargestFish) {
        if (!has_free_path(at, meal.position, shark.size)) meal = search(at, shark.size);
        if (meal.distance == 0) break;
        eaten_[meals_] = meal.position;
        ++meals_;
      }
      seconds += meal.distance;
      at = meal.position;
      fish_.remove(at);
      on_meal(at);
      if (shark.eat() && shark.size <= kFullSize) fish_.add(shark.size - 1);
    }
    return seconds;
  }

 private:
  static Position find_shark(core::Grid grid) {
    const void* const found = std::memchr(grid.values.data(), kShark, grid.values.size());
    const auto cell =
        static_cast<int>(static_cast<const std::uint8_t*>(found) - grid.values.data());
    return {cell / grid.n, cell % grid.n};
  }

  /// Returns true if nothing blocks a straight line. The unmodified input is enough for this test,
  /// since the fish already eaten were too small to block.
  [[nodiscard]] bool is_free(Position from, Position to, int size) const {
    const int step = from.y == to.y ? 1 : grid_.n;
    const int one_end = from.y * grid_.n + from.x;
    const int other_end = to.y * grid_.n + to.x;
    for (int cell = std::min(one_end, other_end); cell <= std::max(one_end, other_end);
         cell += step) {
      if (grid_.values[cell] > size && grid_.values[cell] != kShark) return false;
    }
    return true;
  }

  [[nodiscard]] bool has_free_path(Position from, Position to, int size) const {
    const auto is_free_via = [&](Position corner) {
      return is_free(from, corner, size) && is_free(corner, to, size);
    };
    return is_free_via({from.y, to.x}) || is_free_via({to.y, from.x});
  }

  /// The fallback BFS. Its board is built lazily, on the first call.
  [[gnu::noinline, gnu::flatten]] NearestFish search(Position from, int size) {
    auto& [board, marks] =
        stamped_ ? *stamped_ : stamped_.emplace(grid_, start_, scratch_, counters_);
    for (int k = 0; k < meals_; ++k) board.cells[board.cell_at(eaten_[k])] = kWater;
    int* const queue = scratch_[kQueueSlot].template reserve<int>(board.area);
    EpochMarks local_marks = marks;  // A local copy stays in registers.
    const Meal meal = nearest_meal(board, board.cell_at(from), size, local_marks, queue, counters_);
    marks = local_marks;
    return {board.position_of(meal.cell), meal.distance};
  }

  core::Grid grid_;
  core::Scratch& scratch_;
  Counters counters_;
  EdibleFish<Counters> fish_;
  Position start_;
  std::array<Position, kMealsUntilUnblocked> eaten_{};
  int meals_ = 0;
  std::optional<StampedBoard> stamped_;
};

}  // namespace

template <core::Isa isa>
[[gnu::flatten]] void OpenWater<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto counters) {
    job.answers.set(index,
                    OpenWaterGame(grid, job.scratch, counters).play([](Position /*meal*/) {}));
  });
}

template <core::Isa isa>
[[gnu::flatten]] void FindWideRoutes<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto counters) {
    std::uint32_t* const route = job.answers.reserve_path(grid.values.size());
    std::size_t meals = 0;
    OpenWaterGame(grid, job.scratch, counters).play([&](Position meal) {
      route[meals] = meal.y * grid.n + meal.x + 1;
      ++meals;
    });
    if (meals > 0) job.answers.set_path(index, meals);
  });
}

template struct OpenWater<simd::kIsa>;
template struct FindWideRoutes<simd::kIsa>;

}  // namespace gridbfs::shark
