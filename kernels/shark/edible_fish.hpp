// The fish that the shark can eat, as rows of bits, with a nearest-neighbour query by Manhattan
// distance (rows plus columns), which is the true distance when nothing blocks the shark.
#pragma once

#include "kernels/core/simd.hpp"
#include "kernels/shark/flat_search.hpp"

namespace gridbfs::shark {
inline namespace GRIDBFS_ISA {

struct NearestFish {
  Position position;
  int distance;
};

template <class Counters>
class EdibleFish {
 public:
  /// The set starts empty.
  EdibleFish(core::Grid grid, core::Buffer& memory, Counters counters)
      : grid_(grid), pitch_(grid.n / kBits + 3), counters_(counters) {
    const std::size_t words = std::size_t{1} * (grid.n + 2) * pitch_;
    words_ = memory.reserve<Word>(words);
    std::memset(words_, 0, words * sizeof(Word));
    counters.cleared(words * sizeof(Word));
  }

  /// Adds the board's fish of one size.
  void add(std::uint8_t size) {
    for (int y = 0; y < grid_.n; ++y) {
      const std::uint8_t* const cells = &grid_.values[std::size_t{1} * y * grid_.n];
      Word* const row = row_of(y);
      for (int x = 0; x < grid_.n; x += kBits) {
        Word fish = 0;
        for (int k = 0; k < kBits; k += simd::kBytes)
          fish |= simd::mask_of(simd::load(cells + x + k) == simd::Bytes(size)) << k;
        fish &= simd::low_bits(grid_.n - x);
        if (fish == 0) continue;
        row[x / kBits] |= fish;
        const int more = std::popcount(fish);
        row[kCount] += more;
        count_ += more;
      }
    }
  }

  void remove(Position fish) {
    Word* const row = row_of(fish.y);
    row[word_of(fish.x)] ^= Word{1} << bit_of(fish.x);
    --row[kCount];
    --count_;
  }

  [[nodiscard]] bool is_empty() const { return count_ == 0; }

  /// Returns the nearest fish, on a tie the first in row-major order. The set must not be empty.
  [[nodiscard]] NearestFish nearest(Position from) const {
    // On a crowded board, most meals are next to the shark.
    const auto [y, x] = from;
    counters_.visited(1);
    if (has(y - 1, x)) return {{y - 1, x}, 1};
    if (has(y, x - 1)) return {{y, x - 1}, 1};
    if (has(y, x + 1)) return {{y, x + 1}, 1};
    if (has(y + 1, x)) return {{y + 1, x}, 1};

    // The rows are scanned from near to far, until they are farther than the best fish so far.
    SortKey best = key_of(2 * grid_.n, {0, 0});
    const int farthest = std::max(y, grid_.n - 1 - y);
    scan_row(y, 0, x, best);
    for (int rows = 1; rows <= std::min(distance_of(best), farthest); ++rows) {
      if (y - rows >= 0) scan_row(y - rows, rows, x, best);
      if (y + rows < grid_.n) scan_row(y + rows, rows, x, best);
    }
    return {position_of(best), distance_of(best)};
  }

 private:
  using Word = std::uint64_t;
  static constexpr int kBits = 64;
  /// A row is stored as its number of fish, an empty sentinel word, and then its bits. An empty row
  /// lies above the board, and one below.
  static constexpr int kCount = -2;

  /// The distance, the row and the column of a fish packed into one integer, so that the minimum is
  /// the meal.
  using SortKey = std::int64_t;
  static constexpr int kFieldBits = 16;
  static SortKey key_of(int distance, Position position) {
    return (SortKey{distance} << 2 * kFieldBits) + (SortKey{position.y} << kFieldBits) + position.x;
  }
  static int distance_of(SortKey key) { return static_cast<int>(key >> 2 * kFieldBits); }
  static Position position_of(SortKey key) {
    return {static_cast<std::uint16_t>(key >> kFieldBits), static_cast<std::uint16_t>(key)};
  }

  // Both functions also accept column -1.
  static int word_of(int x) { return x >> 6; }
  static int bit_of(int x) { return x & (kBits - 1); }

  [[nodiscard]] Word* row_of(int y) const {
    return words_ + std::ptrdiff_t{y + 1} * pitch_ - kCount;
  }
  [[nodiscard]] bool has(int y, int x) const {
    return (row_of(y)[word_of(x)] >> bit_of(x) & 1) != 0;
  }

  /// Updates `best` with the row's nearest fish on each side of column x. The row is `rows` away
  /// from the shark.
  void scan_row(int y, int rows, int x, SortKey& best) const {
    const Word* const row = row_of(y);
    counters_.visited(1);
    if (row[kCount] == 0) return;
    const int reach = distance_of(best) - rows;

    int word = word_of(x);
    Word fish = row[word] << (kBits - 1 - bit_of(x));  // Column x becomes the top bit.
    int edge = x;
    for (; fish == 0 && word > 0 && x - word * kBits < reach; fish = row[word]) {
      edge = word * kBits - 1;
      --word;
    }
    const int left = edge - std::countl_zero(fish);
    if (fish != 0) best = std::min(best, key_of(rows + x - left, {y, left}));

    word = word_of(x);
    fish = row[word] >> bit_of(x);  // Column x becomes bit 0.
    edge = x;
    for (; fish == 0 && (word + 1) * kBits <= std::min(x + reach, grid_.n - 1); fish = row[word]) {
      ++word;
      edge = word * kBits;
    }
    const int right = edge + std::countr_zero(fish);
    if (fish != 0) best = std::min(best, key_of(rows + right - x, {y, right}));
  }

  core::Grid grid_;
  int pitch_;  ///< words per row, including the count and the sentinel
  Word* words_;
  int count_ = 0;
  Counters counters_;
};

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::shark
