#include <optional>
#include <tuple>

#include "batch/grading/mistakes.hpp"
#include "kernels/shark/rules.hpp"

namespace gridbfs::batch::grading::shark_model {
namespace {

using shark::kShark;
using shark::kWater;

enum class Flaw : std::uint8_t {
  direction_order,  ///< a form for each order of the four directions
  leftmost_first,
  start_is_wall,  ///< for good, or in form 1 as a fish of size 9 would be
  eats_own_nine,
  eats_equal_fish,
  equal_fish_block,
  count_not_reset,
  ignores_obstacles,  ///< form 1 still eats only what it can reach
  far_meal_missed,
};
using enum Flaw;

class Game {
 public:
  Game(core::Grid grid, Flaw flaw, int form)
      : n_(grid.n),
        cells_(grid.values.begin(), grid.values.end()),
        distance_(cells_.size(), kUnseen),
        at_(static_cast<int>(std::ranges::find(cells_, kShark) - cells_.begin())),
        flaw_(flaw),
        form_(form),
        order_(nth_order<4>(flaw == direction_order ? form : 0)) {
    if (flaw != start_is_wall && flaw != eats_own_nine) cells_[at_] = kWater;
  }

  std::int64_t play() {
    std::int64_t seconds = 0;
    for (int eaten = 0; const std::optional<Rank> meal = next_meal();) {
      const auto [distance, tie_break, cell] = *meal;
      if (flaw_ == far_meal_missed && distance > 200) break;
      seconds += distance;
      at_ = cell;
      cells_[at_] = kWater;
      if (++eaten != size_) continue;
      ++size_;
      if (flaw_ != count_not_reset) eaten = 0;
    }
    return seconds;
  }

 private:
  static constexpr int kUnseen = -1;
  /// The distance, what breaks a tie before the reading order does, and the cell.
  using Rank = std::tuple<int, int, int>;

  [[nodiscard]] bool can_enter(int value) const {
    if (flaw_ == ignores_obstacles && form_ == 0) return true;
    if (value == kShark) return flaw_ == eats_own_nine || (form_ == 1 && size_ >= kShark);
    return flaw_ == equal_fish_block ? value < size_ : value <= size_;
  }

  [[nodiscard]] bool can_eat(int value) const {
    return value != kWater && (flaw_ == eats_equal_fish ? value <= size_ : value < size_);
  }

  [[nodiscard]] Rank rank(int cell, int place_in_queue) const {
    if (flaw_ == direction_order) return {distance_[cell], place_in_queue, cell};
    if (flaw_ == leftmost_first) return {distance_[cell], cell % n_, cell};
    if (flaw_ == ignores_obstacles)
      return {std::abs(cell / n_ - at_ / n_) + std::abs(cell % n_ - at_ % n_), 0, cell};
    return {distance_[cell], 0, cell};
  }

  std::optional<Rank> next_meal() {
    constexpr std::array<std::array<int, 2>, 4> kMoves{{{-1, 0}, {0, -1}, {0, 1}, {1, 0}}};
    const bool looks_everywhere = flaw_ == ignores_obstacles && form_ == 1;
    std::optional<Rank> best;
    queue_.assign(1, at_);
    distance_[at_] = 0;
    for (int head = 0; head < std::ssize(queue_); ++head) {
      const int cell = queue_[head];
      if (best && !looks_everywhere && distance_[cell] > std::get<0>(*best)) break;
      if (can_eat(cells_[cell]) && (!best || rank(cell, head) < *best)) best = rank(cell, head);
      for (const int direction : order_) {
        const int y = cell / n_ + kMoves[direction][0];
        const int x = cell % n_ + kMoves[direction][1];
        const int next = y * n_ + x;
        if (std::min(y, x) < 0 || std::max(y, x) >= n_) continue;
        if (distance_[next] != kUnseen || !can_enter(cells_[next])) continue;
        distance_[next] = distance_[cell] + 1;
        queue_.push_back(next);
      }
    }
    for (const int cell : queue_) distance_[cell] = kUnseen;
    return best;
  }

  int n_;
  std::vector<std::uint8_t> cells_;
  std::vector<int> distance_;
  std::vector<int> queue_;
  int at_;
  int size_ = shark::kStartSize;
  Flaw flaw_;
  int form_;
  std::array<int, 4> order_;
};

template <Flaw kFlaw>
Answer with(core::Grid grid, int form) {
  return {Game(grid, kFlaw, form).play(), {}};
}

constexpr auto kMistakes = std::to_array<Mistake>({
    {"direction-order", "ties go by direction order", with<direction_order>, 24},
    {"leftmost-first", "leftmost before topmost", with<leftmost_first>},
    {"start-is-wall", "the start stays a 9, and is a wall", with<start_is_wall>, 2},
    {"eats-own-9", "from size 10 it eats its own 9", with<eats_own_nine>},
    {"eats-equal-fish", "equal fish are eaten", with<eats_equal_fish>},
    {"equal-fish-block", "equal fish block", with<equal_fish_block>},
    {"count-not-reset", "the meal count is not reset", with<count_not_reset>},
    {"ignores-obstacles", "distance ignores what blocks the way", with<ignores_obstacles>, 2},
    {"far-meal-missed", "a meal more than 200 steps away is missed", with<far_meal_missed>},
});

}  // namespace

std::span<const Mistake> mistakes() { return kMistakes; }

}  // namespace gridbfs::batch::grading::shark_model
