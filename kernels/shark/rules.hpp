// The rules of Baekjoon 16236. The shark passes fish no larger than itself and eats smaller ones,
// always the nearest, on a tie the topmost and then the leftmost. The answer is the number of moves
// until nothing edible can be reached.
#pragma once

#include <cstdint>

namespace gridbfs::shark {

inline constexpr int kMaxSide = 1024;
inline constexpr std::uint8_t kWater = 0;
inline constexpr std::uint8_t kLargestFish = 6;
inline constexpr std::uint8_t kShark = 9;
inline constexpr int kStartSize = 2;

/// From this size on every fish is edible, so further growth changes nothing.
inline constexpr int kFullSize = kLargestFish + 1;

struct Shark {
  int size = kStartSize;
  int eaten = 0;  ///< since it last grew

  /// Returns true if the meal made it grow.
  constexpr bool eat() {
    if (++eaten < size) return false;
    eaten = 0;
    ++size;
    return true;
  }

  /// Sizes above kFullSize make no difference on the board, so they count as kFullSize.
  [[nodiscard]] constexpr int effective_size() const { return size < kFullSize ? size : kFullSize; }
};

// Bitboard helpers. A row of the board is the bits of a word, or of each lane of a vector. Bit c is
// column c, so the lowest set bit is the leftmost cell, and a move to the right is a shift to the
// left.
//
// Vector sources use these helpers too, so they must always be inlined (see core/simd.hpp).

template <class Bits>
[[gnu::always_inline]] inline Bits moved_right(Bits row) {
  return row + row;
}

template <class Bits>
[[gnu::always_inline]] inline Bits moved_left(Bits row) {
  return row >> 1;
}

/// Returns the cells of a row that are one move from a marked one, given the rows above and below
/// it.
template <class Bits>
[[gnu::always_inline]] inline Bits neighbours(Bits above, Bits row, Bits below) {
  return (above | below) | (moved_right(row) | moved_left(row));
}

/// Returns only the leftmost marked cell, by isolating the lowest set bit.
template <class Bits>
[[gnu::always_inline]] inline Bits leftmost(Bits row) {
  return row & (Bits(0) - row);
}

}  // namespace gridbfs::shark
