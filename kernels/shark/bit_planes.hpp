// The board as bit planes (rules.hpp), for bitboard and lanes. Three planes hold the binary digits
// of each fish's size.
#pragma once

#include "kernels/core/simd.hpp"
#include "kernels/shark/shark.hpp"

namespace gridbfs::shark {
inline namespace GRIDBFS_ISA {

using simd::Words;

/// The sizes in a row, or in a vector of rows: digits 1, 2 and 4.
template <class Bits>
struct SizePlanes {
  Bits ones;
  Bits twos;
  Bits fours;

  /// Returns the cells whose fish has the given size, which comes from `broadcast_bits`.
  [[nodiscard]] Bits equal_to(const SizePlanes& size) const {
    return ~((ones ^ size.ones) | (twos ^ size.twos) | (fours ^ size.fours));
  }
};

/// Expands each of the three bits of `size` into a mask of all 0s or all 1s.
inline SizePlanes<Words> broadcast_bits(Words size) {
  const auto digit = [&](int k) { return Words(0) - ((size >> k) & Words(1)); };
  return {digit(0), digit(1), digit(2)};
}

/// A row as the game starts. Cells off the board are neither fish nor passable.
struct BitRow {
  SizePlanes<std::uint32_t> sizes{};
  std::uint32_t shark = 0;
  std::uint32_t passable = 0;
  std::uint32_t edible = 0;
};

inline BitRow read_row(core::Grid grid, int row) {
  if (row >= grid.n) return {};
  const std::uint8_t* const cells = grid.values.data() + std::ptrdiff_t{row} * grid.n;
  const std::uint32_t inside = ~std::uint32_t{0} >> (32 - grid.n);
  const auto plane = [&](std::uint8_t digit) {
    std::uint64_t bits = 0;
    for (int column = 0; column < 32; column += simd::kBytes) {
      const simd::Bytes bit(digit);
      bits |= simd::mask_of((simd::load(cells + column) & bit) == bit) << column;
    }
    return static_cast<std::uint32_t>(bits) & inside;
  };
  const std::uint32_t shark = plane(8);  // 9 is 8 + 1, and its cell is water
  const std::uint32_t ones = plane(1) ^ shark;
  const std::uint32_t twos = plane(2);
  const std::uint32_t fours = plane(4);
  static_assert(kStartSize == 2);
  return {.sizes = {ones, twos, fours},
          .shark = shark,
          .passable = inside & ~(fours | (twos & ones)),
          .edible = ones & ~(twos | fours)};
}

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::shark
