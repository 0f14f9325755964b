// checkerboard: `lanes` with twice the boards in a vector, by parity colouring. Colour the board
// like a chessboard: every move changes colour, so at any second the frontier lies on one colour
// only. A row's cells of one colour, a half row, fit in 16 bits.
//
//     column   0 1 2 3 4 5      A half row keeps column x in bit x / 2. So a move up or down keeps
//     row 0    0 . 1 . 2 .      the bit, and a move sideways keeps it or shifts it once: down
//     row 1    . 0 . 1 . 2      from an even column, and up from an odd one.
//     row 2    0 . 1 . 2 .
//
//   each second, for each row from the top, in all lanes at once:
//     start    = the last meal if the lane has just eaten, else the last frontier
//     frontier = neighbours(start) & passable, on the other colour
//     meal     = leftmost(frontier & edible), unless a row above had one
//     edible  ^= meal
//
// The colour of a second is the same in all lanes, so a shark that starts on the other one waits.
#pragma once

#include "kernels/shark/deinterleaved_board.hpp"

namespace gridbfs::shark {
inline namespace GRIDBFS_ISA {

/// A game whose shark is fully grown: nothing blocks it, and it eats every fish that is left.
struct Endgame {
  std::size_t index;  ///< in the job
  int n;
  int seconds;
  HalfRowCell shark;
  std::array<std::uint16_t, 2 * kMaxBitSide> fish;  ///< by half row
};

/// `EndgameSolver` may take over endgames from the lanes: if it `wants(n, games_ended_here)`, it is
/// asked to `take(endgame)`, and may still decline. It may later `give_back(games_to_come)` the
/// games that it will not play. With `kRoutes`, a board's answer is its meals, as a path.
template <class Counters, class EndgameSolver, bool kRoutes = false>
class CheckerLanes {
 public:
  CheckerLanes(const core::Job& job, Counters counters, EndgameSolver& endgame_solver)
      : job_(job), counters_(counters), endgame_solver_(endgame_solver) {}

  /// Plays the boards of the job that are not played yet, and the endgames that are given back.
  void play() {
    for (int lane = 0; lane < kLanes; ++lane) take_next_game(lane);
    while (busy_lanes_ != 0) {
      std::uint32_t ended = height_ < kMaxBitSide ? play_round<true>() : play_round<false>();
      for (ended = (ended & busy_lanes_) | handed_off_lanes_; ended != 0; ended &= ended - 1) {
        const int lane = std::countr_zero(ended);
        if ((handed_off_lanes_ >> lane & 1) == 0) {
          answer(lane);
          ++ended_;
        } else {
          for (HalfRow& row : rows_) row.meal.lane[lane] = 0;  // the handed-off game left a meal
        }
        take_next_game(lane);
      }
      handed_off_lanes_ = 0;
    }
  }

 private:
  using Halves = simd::Halves;
  using HalfArray = simd::HalfArray;

  static constexpr int kLanes = simd::kHalves;
  /// A game has fewer meals than this, and under 25,000 seconds.
  static constexpr std::uint16_t kAllOnes = 0xFFFF;
  /// Steps past the end of a game change nothing, so the end is tested for only this often.
  static constexpr int kStepsBetweenChecks = 8;

  struct HalfRow {
    HalfArray frontier;
    HalfArray meal;
    HalfArray passable;
    HalfArray edible;
  };

  struct Game {
    std::size_t index;
    int n;
    int size;
    int first_second;
    HalfRowCell start;
  };

  struct Route {
    int meals = 0;
    std::array<std::uint16_t, kRoutes ? kMaxBitSide * kMaxBitSide : 0> cells;
  };

  /// Returns the lanes whose game has ended.
  template <bool kSpareBit>
  std::uint32_t play_round() {
    step<0, false, kSpareBit>();
    for (; waiting_lanes_ != 0; waiting_lanes_ &= waiting_lanes_ - 1) {
      place_shark(std::countr_zero(waiting_lanes_));
    }
    for (int k = 2; k < kStepsBetweenChecks; k += 2) {
      step<1, false, kSpareBit>();
      step<0, false, kSpareBit>();
    }
    return step<1, true, kSpareBit>();
  }

  /// Moves the frontiers from colour `kFrom` to the other. Returns the lanes whose game has ended,
  /// if `kCheck`. Up to N=30 no half row uses its top bit, and that `kSpareBit` saves two
  /// operations.
  template <int kFrom, bool kCheck, bool kSpareBit>
  std::uint32_t step() {
    counters_.visited(static_cast<std::size_t>(height_) * kLanes);
    const Halves searching = searching_.get();
    Halves hungry(kAllOnes);  // until a row holds a meal
    Halves changed(0);
    Halves food(0);
    Halves meal_row(0);  // counts the rows after which a lane was still hungry.
    Halves meal_bit(0);
    const auto start_in = [&](const HalfRow& row) {
      if constexpr (kCheck) food |= row.edible.get();
      return (row.frontier.get() & searching) | row.meal.get();
    };
    const auto arrive = [&](HalfRow& row, Halves moved) {
      const Halves frontier = moved & row.passable.get();
      const Halves edible = row.edible.get();
      const Halves hits = moved & edible;
      // A hungry lane subtracts 1, which clears the lowest hit, or gives all 1s if there is none.
      const Halves rest = hits + hungry;
      const Halves meal = simd::without(hits, rest);
      hungry = kSpareBit ? simd::only_all_ones(rest) : simd::keep(simd::is_zero(hits), hungry);
      if constexpr (kRoutes) {
        meal_row -= hungry;
        meal_bit |= meal;
      }
      if constexpr (kCheck) {
        changed |= frontier ^ row.frontier.get();
        food |= edible;
      }
      row.frontier.set(frontier);
      row.meal.set(meal);
      row.edible.set(edible ^ meal);
    };

    // Two rows at a time. Each move is shared by two rows: `both` by the pair, and `slant` by the
    // lower row and the next pair's upper one, for which it is a column apart.
    Halves upper = start_in(rows_[kFrom]);
    Halves from_above = kFrom == 0 ? moved_left(upper) : moved_right(upper);
    HalfRow* const end = &rows_[2 * height_];
#pragma GCC unroll 2
    for (HalfRow* pair = rows_.data(); pair != end; pair += 4) {
      const Halves lower = start_in(pair[2 + kFrom]);
      const Halves below = start_in(pair[4 + kFrom]);
      const Halves both = upper | lower;
      const Halves odd = kFrom == 0 ? lower : below;  // whose cells are in odd columns
      const Halves even = kFrom == 0 ? below : lower;
      const Halves slant = moved_right(odd) | even;
      const Halves slant_left = kSpareBit ? moved_left(slant) : odd | moved_left(even);
      arrive(pair[1 - kFrom], both | from_above);
      arrive(pair[3 - kFrom], both | (kFrom == 0 ? slant : slant_left));
      from_above = kFrom == 0 ? slant_left : slant;
      upper = below;
    }
    if constexpr (kRoutes) extend_routes(meal_row, meal_bit, 1 - kFrom);
    count_meals(hungry, 1 - kFrom);
    if constexpr (!kCheck) return 0;
    // Between meals a frontier only grows, so if it equals the frontier of two seconds ago, the
    // shark is enclosed.
    changed |= simd::keep((clock_.get() - seconds_.get()) < Halves(3), Halves(1));
    return simd::mask_of(simd::is_zero(changed)) | simd::mask_of(simd::is_zero(food));
  }

  void extend_routes(Halves meal_row, Halves meal_bit, int colour) {
    HalfArray rows;
    HalfArray bits;
    rows.set(meal_row);
    bits.set(meal_bit);
    for (std::uint32_t fed = simd::nonzero_lanes(meal_bit); fed != 0; fed &= fed - 1) {
      const int lane = std::countr_zero(fed);
      const int y = rows.lane[lane];
      const int x = 2 * std::countr_zero(unsigned{bits.lane[lane]}) + ((y + colour) & 1);
      routes_[lane].cells[routes_[lane].meals++] = y * games_[lane].n + x + 1;
    }
  }

  void answer(int lane) {
    if constexpr (!kRoutes) {
      job_.answers.set(games_[lane].index, seconds_.lane[lane]);
    } else if (Route& route = routes_[lane]; route.meals > 0) {
      std::uint32_t* const path = job_.answers.reserve_path(route.meals);
      for (int k = 0; k < route.meals; ++k) path[k] = route.cells[k];
      job_.answers.set_path(games_[lane].index, route.meals);
      route.meals = 0;
    }
  }

  void count_meals(Halves hungry, int colour) {
    searching_.set(hungry);
    clock_.set(clock_.get() + Halves(1));
    seconds_.set((seconds_.get() & hungry) | simd::without(clock_.get(), hungry));
    meals_to_grow_.set(meals_to_grow_.get() + ~hungry);
    std::uint32_t growing = simd::mask_of(simd::is_zero(meals_to_grow_.get()));
    for (; growing != 0; growing &= growing - 1) grow(std::countr_zero(growing), colour);
  }

  void grow(int lane, int colour) {
    Game& game = games_[lane];
    ++game.size;
    boards_[lane].for_each_mask(game.n, game.size,
                                [&](int k, std::uint16_t open, std::uint16_t edible) {
                                  rows_[k].passable.lane[lane] = open;
                                  rows_[k].edible.lane[lane] |= edible;
                                });
    meals_to_grow_.lane[lane] = game.size == kFullSize ? kAllOnes : game.size;
    if (game.size == kFullSize && endgame_solver_.wants(game.n, ended_)) offer(lane, colour);
  }

  void offer(int lane, int colour) {
    const Game& game = games_[lane];
    Endgame endgame{game.index, game.n, seconds_.lane[lane], {colour, 0}, {}};
    for (int k = 0; k < 2 * game.n; ++k) endgame.fish[k] = rows_[k].edible.lane[lane];
    HalfRowCell& shark = endgame.shark;
    while (rows_[shark.half_row].meal.lane[lane] == 0) shark.half_row += 2;
    shark.bit = std::countr_zero(rows_[shark.half_row].meal.lane[lane]);
    if (endgame_solver_.take(endgame)) handed_off_lanes_ |= 1U << lane;
  }

  void take_next_game(int lane) {
    while (next_ < job_.grids.size() && !job_.takes(next_)) ++next_;
    Game& game = games_[lane];
    const int stale_n = game.n;
    const auto put = [&](int k, std::uint16_t passable, std::uint16_t edible) {
      rows_[k].passable.lane[lane] = passable;
      rows_[k].edible.lane[lane] = edible;
    };
    meals_to_grow_.lane[lane] = kAllOnes;
    // This makes the next step drop the old frontier. A finished game has left no meal to clear.
    searching_.lane[lane] = 0;
    // Endgames are long, so they go first. At the end they would leave most lanes idle.
    if (endgames_.empty())
      endgames_ = endgame_solver_.give_back(job_.grids.size() - next_ + kLanes);
    if (!endgames_.empty()) {
      const Endgame& rest = endgames_.front();
      endgames_ = endgames_.subspan(1);
      game = {rest.index, rest.n, kFullSize, rest.seconds, rest.shark};
      // The columns past the edge may be passable, since a detour through them is never shorter.
      for (int k = 0; k < 2 * rest.n; ++k) put(k, kAllOnes >> 1, rest.fish[k]);
    } else if (next_ < job_.grids.size()) {
      const core::Grid grid = job_.grids[next_];
      game = {next_++, grid.n, kStartSize, 0, boards_[lane].deinterleave(grid)};
      boards_[lane].for_each_mask(grid.n, kStartSize, put);
      meals_to_grow_.lane[lane] = kStartSize;
    } else {
      busy_lanes_ &= ~(1U << lane);
      return;
    }
    busy_lanes_ |= 1U << lane;
    if (game.n != stale_n) resize(lane, stale_n);
    if (game.start.half_row % 2 == 0) {
      place_shark(lane);
    } else {
      waiting_lanes_ |= 1U << lane;
    }
  }

  /// Empties the rows that the lane's new board does not have. A step rewrites only the rows above
  /// `height_`, but reads the one below them, so whatever stayed there would act as a second shark.
  void resize(int lane, int stale_n) {
    for (int k = 2 * games_[lane].n; k < 2 * stale_n; ++k) {
      rows_[k].frontier.lane[lane] = 0;
      rows_[k].meal.lane[lane] = 0;
      rows_[k].passable.lane[lane] = 0;
      rows_[k].edible.lane[lane] = 0;
    }
    height_ = 0;
    for (const Game& game : games_) height_ = std::max(height_, game.n + game.n % 2);
  }

  void place_shark(int lane) {
    const Game& game = games_[lane];
    rows_[game.start.half_row].meal.lane[lane] = 1U << game.start.bit;
    clock_.lane[lane] = seconds_.lane[lane] = game.first_second;
  }

  std::array<HalfRow, 2 * kMaxBitSide + 2> rows_{};  ///< rows below all boards stay empty
  HalfArray searching_{};                            ///< all 1s unless the last step found a meal
  HalfArray clock_{};
  HalfArray seconds_{};  ///< the clock at the last meal
  HalfArray meals_to_grow_{};
  std::array<DeinterleavedBoard, kLanes> boards_;
  std::array<Game, kLanes> games_{};
  std::array<Route, kLanes> routes_;
  int height_ = 0;  ///< even, since a step takes two rows at a time
  std::uint32_t busy_lanes_ = 0;
  std::uint32_t waiting_lanes_ = 0;     ///< the lanes whose shark waits for its colour
  std::uint32_t handed_off_lanes_ = 0;  ///< the lanes whose game the endgame solver took
  std::size_t next_ = 0;
  std::size_t ended_ = 0;
  std::span<const Endgame> endgames_;
  const core::Job& job_;
  Counters counters_;
  EndgameSolver& endgame_solver_;
};

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::shark
