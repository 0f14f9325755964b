// One board's values, dealt out by the colours of a chessboard, for the checkerboard rung. A half
// row is the cells of one colour in one row, and it keeps column x in place x / 2.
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

class DealtBoard {
 public:
  /// Returns where the shark is, and leaves water there.
  HalfRowCell deal(core::Grid grid) {
    const int n = grid.n;
    const std::uint8_t* const values = grid.values.data();
    for (int y = 0; y < n; ++y) {
      const std::uint8_t* const row = values + y * n;
      const auto edge = [&](int at) { return simd::load(&kPastTheEdge[n][y % 2][at]); };
      if constexpr (simd::kBytes == kRoom) {
        (simd::even_bytes(row + y % 2) | edge(0)).store_aligned(rows_[y].data());
        (simd::even_bytes(row + 1 - y % 2) | edge(kRoom)).store_aligned(rows_[y].data() + kRoom);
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
    rows_[y][colour * kRoom + x / 2] = kWater;
    return {2 * y + colour, x / 2};
  }

  /// Calls `take(half_row, passable, newly_edible)` for a shark that has just grown to `size`.
  void reveal(int n, int size, auto take) const {
    const Bytes own(size);
    const Bytes smaller(size - 1);
#pragma GCC unroll 2
    for (int y = 0; y < n; ++y) {
      std::uint64_t passable = 0;
      std::uint64_t edible = 0;
      for (int at = 0; at < 2 * kRoom; at += simd::kBytes) {
        const Bytes cells = simd::load(&rows_[y][at]);
        passable |= simd::mask_of(xsimd::min(cells, own) == cells) << at;
        edible |= simd::mask_of(cells == smaller) << at;
      }
      take(2 * y, passable, edible);
      take(2 * y + 1, passable >> kRoom, edible >> kRoom);
    }
  }

 private:
  using Bytes = simd::Bytes;

  /// The bytes for a half row: 16, or more where that makes a row one vector.
  static constexpr int kRoom = std::max(16, simd::kBytes / 2);
  using Row = std::array<std::uint8_t, 2 * kRoom>;

  /// For each side, and for even and odd rows: a wall wherever a dealt row has no cell.
  static constexpr auto kPastTheEdge = [] {
    std::array<std::array<Row, 2>, kMaxBitSide + 1> walls{};
    for (int n = 0; n <= kMaxBitSide; ++n) {
      for (int at = 0; at < 2 * kRoom; ++at) {
        for (int y = 0; y < 2; ++y) {
          const int column = 2 * (at % kRoom) + (y + at / kRoom) % 2;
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
