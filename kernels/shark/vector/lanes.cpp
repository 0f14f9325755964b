// lanes: SIMD across cases, with one board per 32-bit lane (bit_planes.hpp). The row above is
// simply the vector before, and nothing crosses lanes:
//
//     vector 0   row 0 of board A | of board B | of board C | ...
//     vector 1   row 1 of board A | of board B | of board C | ...
//
//   each second, for each row from the top, in all lanes at once:
//     start   = the last meal if the lane has just eaten, else all that it has reached
//     reached = neighbours(start) & passable
//     hits    = reached & edible, unless a row above had any;  the meal is the leftmost of them
//
// Within a step, a lane mask replaces what would be a mispredicted branch on one board. Only a
// shark's growth and a game's end leave the loop, and a lane whose game has ended is refilled with
// the job's next board.

#include <cassert>

#include "kernels/shark/bit_planes.hpp"

namespace gridbfs::shark {
namespace {

using simd::is_zero;
using simd::keep;
using simd::kWords;
using simd::WordArray;

/// Steps past the end of a game change nothing, so the end is tested for only this often.
constexpr int kStepsBetweenChecks = 4;

template <class Counters>
class BoardLanes {
 public:
  BoardLanes(const core::Job& job, Counters counters) : job_(job), counters_(counters) {}

  void solve() {
    for (int lane = 0; lane < kWords; ++lane) take_next_board(lane);
    while (busy_lanes_ != 0) {
      for (int k = 1; k < kStepsBetweenChecks; ++k) step<false>();
      for (std::uint32_t ended = step<true>() & busy_lanes_; ended != 0; ended &= ended - 1) {
        const int lane = std::countr_zero(ended);
        job_.answers.set(board_[lane], seconds_.lane[lane]);
        take_next_board(lane);
      }
    }
  }

 private:
  struct Row {
    WordArray reached;
    WordArray passable;
    WordArray edible;
    WordArray hits;  ///< of the last step, kept only in the first row that had any
  };

  /// Returns the lanes whose game has ended, if `kCheck`.
  template <bool kCheck>
  std::uint32_t step() {
    counters_.visited(static_cast<std::size_t>(height_) * kWords);
    // The last step's meal is applied as each row is loaded, which saves a second pass.
    const Words meal_column = meal_column_.get();
    const simd::WordFlags searching = is_zero(meal_column);
    const auto meal_in = [&](const Row& row) { return row.hits.get() & meal_column; };
    const auto start_of = [&](const Row& row) {
      return keep(searching, row.reached.get()) | meal_in(row);
    };

    Words first_hits(0);
    Words newly_reached(0);
    Words food(0);
    Words above(0);
    Words here = start_of(rows_[0]);
    Words meal = meal_in(rows_[0]);
#pragma GCC unroll 2
    for (Row *row = rows_.data(), *const end = row + height_; row != end; ++row) {
      const Words below = start_of(row[1]);
      // A cell is first reached at its BFS distance whether or not earlier cells stay marked. Only
      // the test for the game's end needs them kept.
      const Words next = neighbours(above, here, below);
      const Words reached = (kCheck ? next | here : next) & row->passable.get();
      const Words edible = row->edible.get() ^ meal;
      const Words hits = keep(is_zero(first_hits), reached & edible);
      meal = meal_in(row[1]);
      first_hits |= hits;
      row->reached.set(reached);
      row->edible.set(edible);
      row->hits.set(hits);
      if constexpr (kCheck) {
        newly_reached |= reached ^ here;
        food |= edible;
      }
      above = here;
      here = below;
    }
    eat(first_hits);
    return kCheck ? simd::mask_of(is_zero(newly_reached)) | simd::mask_of(is_zero(food)) : 0;
  }

  void eat(Words hits) {
    const simd::WordFlags hungry = is_zero(hits);
    meal_column_.set(leftmost(hits));
    clock_.set(clock_.get() + Words(1));
    seconds_.set(xsimd::select(hungry, seconds_.get(), clock_.get()));
    const Words meals_to_grow = meals_to_grow_.get() - Words(1) + keep(hungry, Words(1));
    meals_to_grow_.set(meals_to_grow);
    if (simd::mask_of(is_zero(meals_to_grow)) != 0) grow(is_zero(meals_to_grow));
  }

  void grow(simd::WordFlags growing) {
    const Words size = size_.get() + keep(growing, Words(1));
    const SizePlanes<Words> smaller = broadcast_bits(size - Words(1));
    const SizePlanes<Words> equal = broadcast_bits(size);
    for (int y = 0; y < height_; ++y) {
      const SizePlanes<Words> sizes{sizes_[y].ones.get(), sizes_[y].twos.get(),
                                    sizes_[y].fours.get()};
      rows_[y].edible.set(rows_[y].edible.get() | keep(growing, sizes.equal_to(smaller)));
      rows_[y].passable.set(rows_[y].passable.get() | keep(growing, sizes.equal_to(equal)));
    }
    size_.set(size);
    const Words next = xsimd::select(size == Words(kFullSize), Words(kNever), size);
    meals_to_grow_.set(meals_to_grow_.get() | keep(growing, next));
  }

  void take_next_board(int lane) {
    while (next_ < job_.grids.size() && !job_.takes(next_)) ++next_;
    if (next_ == job_.grids.size()) {
      busy_lanes_ &= ~(1U << lane);
      meals_to_grow_.lane[lane] = kNever;
      return;
    }
    const core::Grid grid = job_.grids[next_];
    board_[lane] = next_++;
    busy_lanes_ |= 1U << lane;
    const int stale_rows = side_[lane];
    side_[lane] = grid.n;
    height_ = 0;
    for (const int side : side_) height_ = side > height_ ? side : height_;

    for (int y = 0; y < grid.n || y < stale_rows; ++y) {
      const BitRow row = read_row(grid, y);
      sizes_[y].ones.lane[lane] = row.sizes.ones;
      sizes_[y].twos.lane[lane] = row.sizes.twos;
      sizes_[y].fours.lane[lane] = row.sizes.fours;
      rows_[y].reached.lane[lane] = row.shark;
      rows_[y].passable.lane[lane] = row.passable;
      rows_[y].edible.lane[lane] = row.edible;
    }
    assert(meal_column_.lane[lane] == 0);  // A game ends only on a step that finds no meal.
    clock_.lane[lane] = 0;
    seconds_.lane[lane] = 0;
    size_.lane[lane] = kStartSize;
    meals_to_grow_.lane[lane] = kStartSize;
  }

  static constexpr std::uint32_t kNever = 1U << 30;

  std::array<Row, kMaxBitSide + 1> rows_{};  ///< the row below the tallest board stays empty
  std::array<SizePlanes<WordArray>, kMaxBitSide> sizes_{};
  WordArray meal_column_{};  ///< one bit, or 0 if the last step found no meal
  WordArray clock_{};        ///< steps since the board began
  WordArray seconds_{};      ///< the clock at the last meal
  WordArray size_{};
  WordArray meals_to_grow_{};
  std::array<std::size_t, kWords> board_{};
  std::array<int, kWords> side_{};
  int height_ = 0;
  std::uint32_t busy_lanes_ = 0;
  std::size_t next_ = 0;
  const core::Job& job_;
  Counters counters_;
};

}  // namespace

template <core::Isa isa>
[[gnu::flatten]] void Lanes<isa>::run(const core::Job& job) {
  core::with_counters(job, [&](auto counters) { BoardLanes(job, counters).solve(); });
}

template struct Lanes<simd::kIsa>;

}  // namespace gridbfs::shark
