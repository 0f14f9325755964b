// The known mistakes of shark solutions: wrong tie-breaking, and wrong rules of the game.
#include <bitset>

#include <fmt/ranges.h>

#include "batch/grading/mistakes.hpp"
#include "kernels/shark/rules.hpp"

namespace gridbfs::batch::grading::shark_model {
namespace {

using shark::kShark;
using shark::kWater;

struct Cell {
  bool operator==(const Cell&) const = default;

  int y;
  int x;
};

/// A way to break a tie between equally near fish. A solution visits them in some order, and keeps
/// the best so far (*). Whatever it compares, its rule comes down to the sides (x) on which a later
/// fish must lie to replace the best. A rule has a bit for each side, in row-major order.
///
///      correct      topmost       topmost, or else    leftmost,
///                                 the last visited    then topmost
///      x x x        x x x         x x x               x x .
///      x * .        . * .         x * x               x * .
///      . . .        . . .         . . .               x . .
using TieRule = std::uint8_t;
constexpr TieRule kCorrectRule = 0b0000'1111;
constexpr TieRule kFirstVisited = 0;
constexpr TieRule kTopmost = 0b0000'0111;
constexpr TieRule kLeftmostFirst = 0b0010'1011;

/// The permutations of the four directions. Order 0 is up, left, right, down.
constexpr int kOrders = 24;

int sign(int number) { return (number > 0 ? 1 : 0) - (number < 0 ? 1 : 0); }

/// Returns the side of `best` on which the other cell lies.
int side_of(Cell other, Cell best) {
  constexpr int kMiddle = 4;
  const int side = kMiddle + 3 * sign(other.y - best.y) + sign(other.x - best.x);
  return side > kMiddle ? side - 1 : side;
}

struct TieBreak {
  /// Returns the fish to eat, given the nearest fish in the order in which they were visited.
  [[nodiscard]] Cell pick(std::span<const Cell> fish) const {
    Cell best = fish.front();
    for (const Cell later : fish.subspan(1)) {
      if ((rule >> side_of(later, best) & 1) != 0) best = later;
    }
    return best;
  }

  /// Returns the rest of a sentence that begins "a solution that".
  [[nodiscard]] std::string describe() const {
    constexpr std::array kDirections{"up", "left", "right", "down"};
    constexpr std::array kSides{"up-left", "up",        "up-right", "left",
                                "right",   "down-left", "down",     "down-right"};
    std::vector<std::string_view> directions;
    for (const int direction : nth_permutation<4>(order))
      directions.emplace_back(kDirections[direction]);
    std::vector<std::string_view> sides;
    for (std::size_t side = 0; side < kSides.size(); ++side) {
      if ((rule >> side & 1) != 0) sides.emplace_back(kSides[side]);
    }
    const std::string search = fmt::format("searches {}", fmt::join(directions, ", "));
    if (sides.empty()) return search + ", and eats the first fish that it meets";
    return fmt::format("{}, and in a tie prefers a later fish only if it lies {}", search,
                       fmt::join(sides, " or "));
  }

  TieRule rule = kCorrectRule;
  int order = 0;  ///< of the directions
};

enum class Flaw : std::uint8_t {
  none,           ///< except perhaps in its tie-breaking
  start_is_wall,  ///< permanently, or in variant 1 only while a fish of size 9 would block
  eats_own_nine,
  eats_equal_fish,
  equal_fish_block,
  count_not_reset,
  ignores_obstacles,  ///< variant 1 still eats only what it can reach
  far_meal_missed,    ///< The variant picks one of kDistanceLimits.
};
using enum Flaw;

/// The numbers that solutions take for an infinite distance.
constexpr std::array kDistanceLimits{200, 20, 30, 40, 50, 60, 80, 99, 100, 127, 150};

/// A simulation of the shark with one flaw switched on.
class Game {
 public:
  explicit Game(core::Grid grid, Flaw flaw = none, int variant = 0)
      : stride_(grid.n + 2),
        squares_(std::size_t{1} * stride_ * stride_),
        queue_(grid.values.size()),
        flaw_(flaw),
        variant_(variant) {
    for (int y = 0; y < grid.n; ++y) {
      for (int x = 0; x < grid.n; ++x) {
        const int value = grid.values[y * grid.n + x];
        squares_[index_of({y, x})].value = value;
        if (value == kShark) shark_ = {y, x};
      }
    }
    if (flaw != start_is_wall && flaw != eats_own_nine) squares_[index_of(shark_)].value = kWater;
    update_for_size();
  }

  /// Plays to the end, and returns the seconds.
  std::int64_t play(TieBreak ties = {}) {
    for (auto fish = nearest_fish(ties.order); !fish.empty(); fish = nearest_fish(ties.order)) {
      if (flaw_ == far_meal_missed && meal_distance_ > kDistanceLimits[variant_]) break;
      eat(ties.pick(fish));
    }
    return seconds_;
  }

  /// Returns the nearest edible fish, as a BFS with the given order of directions visits them.
  std::span<const Cell> nearest_fish(int order) {
    const std::array<int, 4> moves{-stride_, -1, 1, stride_};
    const bool looks_everywhere = flaw_ == ignores_obstacles && variant_ == 1;
    const int search = ++searches_;
    fish_.clear();
    queue_[0] = index_of(shark_);
    squares_[queue_[0]].search = search;
    for (int head = 0, tail = 1, steps = 1; head < tail; ++steps) {
      for (const int end = tail; head < end; ++head) {
        for (const int direction : kAllOrders[order]) {
          const int next = queue_[head] + moves[direction];
          Square& square = squares_[next];
          if (square.search == search || !passable_[square.value]) continue;
          square.search = search;
          queue_[tail++] = next;
          if (edible_[square.value]) add_candidate({next / stride_ - 1, next % stride_ - 1}, steps);
        }
      }
      if (!fish_.empty() && !looks_everywhere) break;
    }
    return fish_;
  }

  /// `meal` is one of the fish that `nearest_fish` last returned.
  void eat(Cell meal) {
    seconds_ += meal_distance_;
    shark_ = meal;
    squares_[index_of(shark_)].value = kWater;
    if (++eaten_ != size_) return;
    ++size_;
    update_for_size();
    if (flaw_ != count_not_reset) eaten_ = 0;
  }

  [[nodiscard]] std::int64_t seconds() const { return seconds_; }

 private:
  static constexpr int kBorder = kShark + 1;
  static constexpr auto kAllOrders = [] {
    std::array<std::array<int, 4>, kOrders> orders{};
    for (int k = 0; k < kOrders; ++k) orders[k] = nth_permutation<4>(k);
    return orders;
  }();

  struct Square {
    int value = kBorder;
    int search = 0;  ///< epoch stamp: the last search that visited the square
  };

  [[nodiscard]] int index_of(Cell cell) const { return (cell.y + 1) * stride_ + cell.x + 1; }

  void update_for_size() {
    for (int value = 0; value < kBorder; ++value) {
      passable_[value] = can_enter(value);
      edible_[value] = can_eat(value);
    }
  }

  [[nodiscard]] bool can_enter(int value) const {
    if (flaw_ == ignores_obstacles && variant_ == 0) return true;
    if (value == kShark) return flaw_ == eats_own_nine || (variant_ == 1 && size_ >= kShark);
    return flaw_ == equal_fish_block ? value < size_ : value <= size_;
  }

  [[nodiscard]] bool can_eat(int value) const {
    return value != kWater && (flaw_ == eats_equal_fish ? value <= size_ : value < size_);
  }

  void add_candidate(Cell fish, int steps) {
    const int manhattan = std::abs(fish.y - shark_.y) + std::abs(fish.x - shark_.x);
    const int distance = flaw_ == ignores_obstacles ? manhattan : steps;
    if (fish_.empty() || distance < meal_distance_) {
      fish_.clear();
      meal_distance_ = distance;
    }
    if (distance == meal_distance_) fish_.push_back(fish);
  }

  int stride_;
  std::vector<Square> squares_;
  std::vector<int> queue_;
  Flaw flaw_;
  int variant_;
  Cell shark_{};
  int size_ = shark::kStartSize;
  int eaten_ = 0;
  std::int64_t seconds_ = 0;
  int searches_ = 0;
  std::bitset<kBorder + 1> passable_;  ///< indexed by cell value, as is `edible_`
  std::bitset<kBorder + 1> edible_;
  std::vector<Cell> fish_;
  int meal_distance_ = 0;
};

template <Flaw kFlaw>
Answer solve_with(core::Grid grid, int variant) {
  return {Game(grid, kFlaw, variant).play(), {}};
}

/// Every wrong tie rule that is not a named mistake, with the likeliest first.
constexpr auto kOtherRules = [] {
  std::array<TieRule, 256 - 3> rules{};
  for (int change = 0, count = 0; change < 256; ++change) {
    const auto rule = static_cast<TieRule>(kTopmost ^ change);
    if (rule != kCorrectRule && rule != kFirstVisited && rule != kLeftmostFirst)
      rules[count++] = rule;
  }
  return rules;
}();

/// A mistake with a variant for each rule of `kRules` in each order of directions. Every variant is
/// wrong on some board.
template <auto kRules>
struct WrongTies {
  static constexpr int kCount = kRules.size();

  static TieBreak tie_break_of(int variant) { return {kRules[variant % kCount], variant / kCount}; }

  static Answer solve(core::Grid grid, int variant) {
    return {Game(grid).play(tie_break_of(variant)), {}};
  }

  /// A variant that picks the right fish in every tie of the correct game passes without being
  /// simulated separately.
  static std::vector<int> passing(core::Grid grid, std::span<const int> variants) {
    std::vector<int> agreeing(variants.begin(), variants.end());
    Game game(grid);
    for (auto fish = game.nearest_fish(0); !fish.empty(); fish = game.nearest_fish(0)) {
      const Cell meal = TieBreak().pick(fish);
      // A rule with all the required sides and no forbidden one picks the meal in any visit order.
      TieRule required = 0;
      TieRule forbidden = 0;
      for (const Cell other : fish) {
        if (other == meal) continue;
        required |= 1U << side_of(meal, other);
        forbidden |= 1U << side_of(other, meal);
      }
      int order = 0;
      const auto deviates = [&](int variant) {
        const TieBreak ties = tie_break_of(variant);
        if ((ties.rule & required) == required && (ties.rule & forbidden) == 0) return false;
        if (std::exchange(order, ties.order) != ties.order) fish = game.nearest_fish(order);
        return ties.pick(fish) != meal;
      };
      if (fish.size() > 1) std::erase_if(agreeing, deviates);
      game.eat(meal);
    }
    std::vector<int> passed;
    for (auto next = agreeing.begin(); const int variant : variants) {
      const bool agrees = next != agreeing.end() && *next == variant;
      if (agrees) ++next;
      if (agrees || solve(grid, variant).value == game.seconds()) passed.push_back(variant);
    }
    return passed;
  }

  static std::string example(std::span<const int> variants) {
    return tie_break_of(
               std::ranges::min(variants, {}, [](int variant) { return variant % kCount; }))
        .describe();
  }

  static constexpr Mistake named(std::string_view name, std::string_view description) {
    return {name, description, solve, kOrders * kCount, passing, example, kCount > 1};
  }
};

Answer leftmost_first(core::Grid grid, int /*variant*/) {
  return {Game(grid).play({kLeftmostFirst}), {}};
}

constexpr auto kMistakes = std::to_array<Mistake>({
    WrongTies<std::array{kFirstVisited}>::named("direction-order", "ties go by direction order"),
    {"leftmost-first", "leftmost before topmost", leftmost_first},
    WrongTies<kOtherRules>::named("partial-tie-rule",
                                  "ties go by a part of the rule, or its reverse"),
    {"start-is-wall", "the start stays a 9, and is a wall", solve_with<start_is_wall>, 2},
    {"eats-own-9", "from size 10 it eats its own 9", solve_with<eats_own_nine>},
    {"eats-equal-fish", "equal fish are eaten", solve_with<eats_equal_fish>},
    {"equal-fish-block", "equal fish block", solve_with<equal_fish_block>},
    {"count-not-reset", "the meal count is not reset", solve_with<count_not_reset>},
    {"ignores-obstacles", "distance ignores what blocks the way", solve_with<ignores_obstacles>, 2},
    {"far-meal-missed", "a meal beyond a limit, such as 200, is missed",
     solve_with<far_meal_missed>, kDistanceLimits.size()},
});

}  // namespace

std::span<const Mistake> mistakes() { return kMistakes; }

}  // namespace gridbfs::batch::grading::shark_model
