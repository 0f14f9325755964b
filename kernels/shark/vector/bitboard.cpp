// bitboard: bit-rows in vector registers, one row per 32-bit lane (bit_planes.hpp), so that a level
// is a few operations for the whole board.
//
// The rows are interleaved across the vectors, round-robin. The row above is then the same lane of
// the vector before, and only the first and the last vector need a slide across lanes, which is
// slow:
//
//     vector 0   row 0  row 3  row 6  ...      above it: vector 2, slid up by a lane
//     vector 1   row 1  row 4  row 7  ...
//     vector 2   row 2  row 5  row 8  ...      below it: vector 0, slid down by a lane
//
//   each second:  reached = (reached | neighbours(reached)) & passable, in every vector
//                 if reached & edible: eat the leftmost in its first lane and first vector
//                 else if reached did not grow: the game is over

#include "kernels/shark/bit_planes.hpp"

namespace gridbfs::shark {
namespace {

using simd::kWords;

constexpr auto kOnlyLane = [] {
  std::array<simd::WordArray, kWords> masks{};
  for (int lane = 0; lane < kWords; ++lane) masks[lane].lane[lane] = ~0U;
  return masks;
}();

template <int kVectors>
class Board {
 public:
  explicit Board(core::Grid grid) {
    for (int v = 0; v < kVectors; ++v) {
      SizePlanes<simd::WordArray> sizes;
      simd::WordArray shark;
      simd::WordArray passable;
      simd::WordArray edible;
      for (int lane = 0; lane < kWords; ++lane) {
        const BitRow row = read_row(grid, lane * kVectors + v);
        sizes.ones.lane[lane] = row.sizes.ones;
        sizes.twos.lane[lane] = row.sizes.twos;
        sizes.fours.lane[lane] = row.sizes.fours;
        shark.lane[lane] = row.shark;
        passable.lane[lane] = row.passable;
        edible.lane[lane] = row.edible;
      }
      sizes_[v] = {sizes.ones.get(), sizes.twos.get(), sizes.fours.get()};
      reached_[v] = shark.get();
      passable_[v] = passable.get();
      edible_[v] = edible.get();
    }
  }

  std::int64_t play_game(auto counters) {
    std::int64_t seconds = 0;
    for (Shark shark; has_food();) {
      int distance = 0;
      std::uint32_t hit_lanes = 0;
      do {
        counters.visited(std::size_t{kVectors} * kWords);
        const bool moved = advance();
        ++distance;
        hit_lanes = lanes_with_hits();
        if (hit_lanes == 0 && !moved) return seconds;
      } while (hit_lanes == 0);
      seconds += distance;
      eat_in_lane(std::countr_zero(hit_lanes));
      if (shark.size < kFullSize && shark.eat()) grow_to(shark.size);
    }
    return seconds;
  }

 private:
  using Plane = std::array<Words, kVectors>;

  /// Expands one BFS level. Returns false if it reached nothing new.
  bool advance() {
    const Plane before = reached_;
    Words newly_reached(0);
    for (int v = 0; v < kVectors; ++v) {
      const Words above = v > 0 ? before[v - 1] : simd::slide_up(before.back());
      const Words below = v + 1 < kVectors ? before[v + 1] : simd::slide_down(before.front());
      reached_[v] = (before[v] | neighbours(above, before[v], below)) & passable_[v];
      newly_reached |= reached_[v] ^ before[v];
    }
    return simd::nonzero_lanes(newly_reached) != 0;
  }

  [[nodiscard]] std::uint32_t lanes_with_hits() const {
    Words hits(0);
    for (int v = 0; v < kVectors; ++v) hits |= reached_[v] & edible_[v];
    return simd::nonzero_lanes(hits);
  }

  [[nodiscard]] bool has_food() const {
    Words food(0);
    for (const Words& rows : edible_) food |= rows;
    return simd::nonzero_lanes(food) != 0;
  }

  /// Eats the first hit among the lane's rows, and starts the next search from it.
  void eat_in_lane(int lane) {
    const Words only = kOnlyLane[lane].get();
    Words earlier(0);
    for (int v = 0; v < kVectors; ++v) {
      const Words hits = reached_[v] & edible_[v];
      reached_[v] = simd::keep(simd::is_zero(earlier), leftmost(hits)) & only;
      edible_[v] ^= reached_[v];
      earlier |= hits;
    }
  }

  void grow_to(int size) {
    const SizePlanes<Words> smaller = broadcast_bits(Words(size - 1));
    const SizePlanes<Words> equal = broadcast_bits(Words(size));
    for (int v = 0; v < kVectors; ++v) {
      edible_[v] |= sizes_[v].equal_to(smaller);
      passable_[v] |= sizes_[v].equal_to(equal);
    }
  }

  std::array<SizePlanes<Words>, kVectors> sizes_;
  Plane reached_;
  Plane passable_;
  Plane edible_;
};

/// Plays on the fewest vectors that hold the board.
template <int kVectors = 1>
std::int64_t play_game(core::Grid grid, auto counters) {
  if constexpr (kVectors * kWords < kMaxBitSide) {
    if (grid.n > kVectors * kWords) return play_game<kVectors + 1>(grid, counters);
  }
  return Board<kVectors>(grid).play_game(counters);
}

}  // namespace

template <core::Isa isa>
[[gnu::flatten]] void Bitboard<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto counters) {
    job.answers.set(index, play_game(grid, counters));
  });
}

template struct Bitboard<simd::kIsa>;

}  // namespace gridbfs::shark
