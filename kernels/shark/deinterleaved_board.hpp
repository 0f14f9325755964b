// One board's values, deinterleaved by chessboard colour for the checkerboard kernel. A half row is
// the cells of one colour in one row, with column x at index x / 2.
#pragma once

#include <cstring>

#include "kernels/core/simd.hpp"
#include "kernels/shark/shark.hpp"

namespace gridbfs::shark {
inline namespace GRIDBFS_ISA {

struct HalfRowCell {
  int half_row;  ///< 2y + colour
  int bit;
};

class DeinterleavedBoard {
 public:
  /// Loads the board. Returns the shark's cell, which becomes water.
  HalfRowCell deinterleave(core::Grid grid) {
    const int n = grid.n;
    const std::uint8_t* const values = grid.values.data();
    for (int y = 0; y < n; ++y) {
      const std::uint8_t* const row = values + y * n;
      const auto edge = [&](int at) { return simd::load(&kEdgeWalls[n][y % 2][at]); };
      if constexpr (simd::kBytes == kHalfRowBytes) {
        (simd::even_bytes(row + y % 2) | edge(0)).store_aligned(rows_[y].data());
        (simd::even_bytes(row + 1 - y % 2) | edge(kHalfRowBytes))
            .store_aligned(rows_[y].data() + kHalfRowBytes);
      } else {
        (simd::even_bytes(simd::load(row + y % 2), simd::load(row + 1 - y % 2)) | edge(0))
            .store_aligned(rows_[y].data());
      }
    }
    const auto shark = static_cast<int>(
        static_cast<const std::uint8_t*>(std::memchr(values, kShark, grid.values.size())) - values);
    const int y = shark / n;
    const int x = shark % n;
    const int colour = (y + x) % 2;
    rows_[y][colour * kHalfRowBytes + x / 2] = kWater;
    return {2 * y + colour, x / 2};
  }

  /// Calls `visit(half_row, passable, newly_edible)` for a shark that has just grown to `size`.
  void for_each_mask(int n, int size, auto visit) const {
    const Bytes shark_size(size);
    const Bytes smaller(size - 1);
#pragma GCC unroll 2
    for (int y = 0; y < n; ++y) {
      std::uint64_t passable = 0;
      std::uint64_t edible = 0;
      for (int at = 0; at < 2 * kHalfRowBytes; at += simd::kBytes) {
        const Bytes cells = simd::load(&rows_[y][at]);
        passable |= simd::mask_of(xsimd::min(cells, shark_size) == cells) << at;
        edible |= simd::mask_of(cells == smaller) << at;
      }
      visit(2 * y, passable, edible);
      visit(2 * y + 1, passable >> kHalfRowBytes, edible >> kHalfRowBytes);
    }
  }

 private:
  using Bytes = simd::Bytes;

  /// The bytes for a half row: 16, or more where that makes a row one vector.
  static constexpr int kHalfRowBytes = std::max(16, simd::kBytes / 2);
  using Row = std::array<std::uint8_t, 2 * kHalfRowBytes>;

  /// For each side, and for even and odd rows: a wall wherever a deinterleaved row has no cell.
  static constexpr auto kEdgeWalls = [] {
    std::array<std::array<Row, 2>, kMaxBitSide + 1> walls{};
    for (int n = 0; n <= kMaxBitSide; ++n) {
      for (int at = 0; at < 2 * kHalfRowBytes; ++at) {
        for (int y = 0; y < 2; ++y) {
          const int column = 2 * (at % kHalfRowBytes) + (y + at / kHalfRowBytes) % 2;
          walls[n][y][at] = column < n ? 0 : 0xFF;
        }
      }
    }
    return walls;
  }();

  alignas(simd::kBytes) std::array<Row, kMaxBitSide> rows_;
};

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::shark
