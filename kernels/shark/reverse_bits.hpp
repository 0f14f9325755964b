// multi-source's bit-parallel BFS on bit rows (rules.hpp), in a window of the board that is one
// word wide.
//
//     within 0     within 1     within 2     back in 1    back in 0
//     f . . .      x x . x      x x x x      . x . .      x . . .   <- the meal
//     . S . f      x S x x      x x x x      x . x .      . . . x
//     . . . .      . . . x      x . x x      . . . .      . . . .
//
//   level[0]     = edible
//   level[k + 1] = level[k] | neighbours(level[k]) & passable, until one holds the shark
//   trail        = the shark; then, for each level back to 0: trail = neighbours(trail) & level
//
// After this backtrace, the trail holds the nearest fish, and the first in row-major order is the
// meal.
#pragma once

#include <bit>

#include "kernels/shark/flat_search.hpp"

namespace gridbfs::shark {

struct LocatedMeal {
  Position position{};
  int distance = 0;  ///< 0 if there is none
};

/// `Bits` is the word for a row of the window.
template <class Bits, class Counters>
class ReverseBits {
 public:
  ReverseBits(const FlatBoard& board, core::Scratch& scratch, Counters counters)
      : n_(board.pitch - 1),
        plane_((n_ / kWidth + 2) * (n_ + 2)),
        value_planes_(scratch[kExtraSlot].reserve<Bits>(kFullSize * plane_) + 1),
        passable_(value_planes_),
        edible_(value_planes_ + plane_),
        levels_(scratch[kQueueSlot]),
        counters_(counters) {
    std::fill_n(value_planes_ - 1, kFullSize * plane_, 0);
    counters.cleared(kFullSize * plane_ * sizeof(Bits));
    // Column by column, so that no word is written twice in a row.
    for (int x = 0; x < n_; ++x) {
      Bits* const words = value_planes_ + word_of({0, x});
      const std::uint8_t* const cells = board.cells + board.cell_at({0, x});
      for (std::ptrdiff_t y = 0, n = n_; y < n; ++y) {
        words[cells[y * (n + 1)] * std::ptrdiff_t{plane_} + y] |= bit_of(x);
      }
    }
    add(passable_, 1);
    add(passable_, kStartSize);
  }

  /// Returns whether a window is sure to contain every cell within `radius` moves.
  [[nodiscard]] bool covers(int radius) const { return n_ <= kWidth || radius < kWidth / 2; }

  /// Removes the fish at `meal`, and updates the planes for the shark's new size.
  void eat(Position meal, int size) {
    edible_[word_of(meal)] &= ~bit_of(meal.x);
    if (size == size_) return;
    size_ = size;
    add(edible_, size - 1);
    if (size <= kLargestFish) add(passable_, size);
  }

  /// Returns the meal, if it is within `radius` moves. A constant radius makes the loops simpler.
  [[gnu::always_inline]] LocatedMeal search(Position shark, int radius) {
    if (n_ <= kWidth) return search_window(passable_, edible_, n_, shark, radius);
    const Position corner{std::max(shark.y - radius, 0), std::max(shark.x - kWidth / 2, 0)};
    const int rows = std::min(shark.y + radius + 1, n_) - corner.y;
    std::array<Bits, kWidth> passable;
    std::array<Bits, kWidth + 2> edible;
    edible[0] = edible[rows + 1] = 0;
    for (int y = 0; y < rows; ++y) {
      passable[y] = window_row(passable_, {corner.y + y, corner.x});
      edible[y + 1] = window_row(edible_, {corner.y + y, corner.x});
    }
    const auto [position, distance] = search_window(
        passable.data(), edible.data() + 1, rows, {shark.y - corner.y, shark.x - corner.x}, radius);
    return {{corner.y + position.y, corner.x + position.x}, distance};
  }

 private:
  static constexpr int kWidth = 8 * sizeof(Bits);

  static Bits bit_of(int x) { return Bits{1} << (x & (kWidth - 1)); }

  /// A bit plane is stored as vertical strips one word wide, each with an empty row above and
  /// below, followed by one empty strip.
  [[nodiscard]] int word_of(Position position) const {
    return static_cast<int>(static_cast<unsigned>(position.x) / kWidth) * (n_ + 2) + position.y;
  }

  [[nodiscard]] Bits window_row(const Bits* plane, Position first) const {
    const Bits* const word = plane + word_of(first);
    const int shift = first.x & (kWidth - 1);
    return word[0] >> shift | word[n_ + 2] << 1 << (kWidth - 1 - shift);
  }

  void add(Bits* plane, int value) {
    const Bits* const fish = value_planes_ + value * plane_;
    for (int k = 0, words = (n_ + kWidth - 1) / kWidth * (n_ + 2); k < words; ++k)
      plane[k] |= fish[k];
  }

  /// Computes rows of the next level. They are independent, so the compiler can vectorize the loop.
  static void spread(const Bits* __restrict level, const Bits* __restrict passable, int rows,
                     Bits* __restrict next) {
    for (std::ptrdiff_t y = 0; y < rows; ++y) {
      next[y] = (level[y] | neighbours(level[y - 1], level[y], level[y + 1])) & passable[y];
    }
  }

  [[gnu::always_inline]] LocatedMeal search_window(const Bits* passable, const Bits* edible,
                                                   int rows, Position shark, int radius) {
    const std::ptrdiff_t pitch = rows + 2;
    Bits* const levels = levels_.reserve<Bits>((radius + 1) * pitch) + 1;
    const auto level = [&](int k) { return k == 0 ? edible : levels + k * pitch; };

    int distance = 0;
    do {
      if (++distance > radius) return {};
      // Prune the rows that are farther from the shark than the remaining moves.
      const int first = shark.y - std::min<unsigned>(radius - distance, shark.y);
      const int last = shark.y + std::min<unsigned>(radius - distance, rows - 1 - shark.y);
      counters_.visited(last + 1 - first);
      const Bits* const before = level(distance - 1);
      Bits* const next = levels + distance * pitch;
      next[-1] = next[rows] = 0;
      spread(before + first, passable + first, last + 1 - first, next + first);
      // A level that adds nothing is a fixed point, so testing every eighth level is enough.
      if (distance % 8 == 0 && std::equal(next + first, next + last + 1, before + first)) return {};
    } while ((levels[distance * pitch + shark.y] & bit_of(shark.x)) == 0);

    // The slot of level 0 is unused, so the trail is kept there, in its rows `first` to `last`.
    Bits* const trail = levels;
    std::ptrdiff_t first = shark.y;
    std::ptrdiff_t last = shark.y;
    trail[first] = bit_of(shark.x);
    for (int k = distance - 1; k >= 0; --k) {
      counters_.visited(last + 3 - first);
      const Bits* const nearer = level(k);
      Bits above = 0;
      Bits here = 0;
      for (std::ptrdiff_t y = first - 1; y < last; ++y) {
        const Bits below = trail[y + 1];
        trail[y] = neighbours(above, here, below) & nearer[y];
        above = here;
        here = below;
      }
      trail[last] = neighbours(above, here, Bits{0}) & nearer[last];
      trail[last + 1] = here & nearer[last + 1];
      for (--first; trail[first] == 0;) ++first;
      if (k == 0) break;
      for (++last; trail[last] == 0;) --last;
    }
    return {{static_cast<int>(first), std::countr_zero(trail[first])}, distance};
  }

  int n_;
  int plane_;           ///< words in a plane
  Bits* value_planes_;  ///< one per value; passable_ and edible_ reuse planes 0 and 1
  Bits* passable_;
  Bits* edible_;
  int size_ = kStartSize;
  core::Buffer& levels_;
  Counters counters_;
};

}  // namespace gridbfs::shark
