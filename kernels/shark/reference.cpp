// The reference solver, used for cross-checks. It follows the puzzle's statement literally,
// and shares no code or memory with the other kernels.
#include "kernels/shark/shark.hpp"

namespace gridbfs::shark {
namespace {

class PlainGame {
 public:
  explicit PlainGame(core::Grid grid)
      : n_(grid.n), cells_(grid.values.begin(), grid.values.end()), last_search_(cells_.size()) {
    at_ = static_cast<int>(std::ranges::find(cells_, kShark) - cells_.begin());
    cells_[at_] = kWater;
  }

  std::int64_t play() {
    std::int64_t seconds = 0;
    int eaten = 0;
    while (const int distance = move_to_nearest_meal()) {
      seconds += distance;
      cells_[at_] = kWater;
      ++eaten;
      if (eaten < size_) continue;
      eaten = 0;
      ++size_;
    }
    return seconds;
  }

 private:
  /// Moves the shark, and returns the distance, or 0 if no meal is reachable.
  int move_to_nearest_meal() {
    ++search_;
    last_search_[at_] = search_;
    std::vector<int> level{at_};
    for (int distance = 1; !level.empty(); ++distance) {
      level = next_level(level);
      std::ranges::sort(level);  // Row-major order: topmost, then leftmost.
      for (const int cell : level) {
        if (cells_[cell] == kWater || cells_[cell] >= size_) continue;
        at_ = cell;
        return distance;
      }
    }
    return 0;
  }

  std::vector<int> next_level(const std::vector<int>& level) {
    std::vector<int> next;
    next.reserve(level.size() + 4);
    const auto enter = [&](int cell) {
      if (last_search_[cell] == search_ || cells_[cell] > size_) return;
      last_search_[cell] = search_;
      next.push_back(cell);
    };
    for (const int cell : level) {
      if (cell / n_ > 0) enter(cell - n_);
      if (cell % n_ > 0) enter(cell - 1);
      if (cell % n_ < n_ - 1) enter(cell + 1);
      if (cell / n_ < n_ - 1) enter(cell + n_);
    }
    return next;
  }

  int n_;
  std::vector<std::uint8_t> cells_;
  std::vector<int> last_search_;  ///< for each cell, the last search that visited it
  int search_ = 0;
  int at_ = 0;
  int size_ = kStartSize;
};

}  // namespace

void solve_reference(core::Grid grid, core::Answers& answers) {
  answers.set(0, PlainGame(grid).play());
}

}  // namespace gridbfs::shark
