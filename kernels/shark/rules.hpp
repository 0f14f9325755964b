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

  /// True if the meal made it grow.
  constexpr bool eat() {
    if (++eaten < size) return false;
    eaten = 0;
    ++size;
    return true;
  }

  /// Its size as far as the board can tell.
  [[nodiscard]] constexpr int effective_size() const { return size < kFullSize ? size : kFullSize; }
};

}  // namespace gridbfs::shark
