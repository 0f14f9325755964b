// The geometry of a floor, the input of Baekjoon 5213. Rows alternate between N and N-1 dominoes
// (tiles), and the short rows are indented by half a tile. Two tiles whose touching halves are
// equal are joined by a link, an edge of the graph. The answer is a shortest path from the first
// tile to the goal, which is the highest reachable tile.
//
// Tiles count from 0 here; a label is the tile plus 1. Whatever its row, tile i's neighbours are
// i±1, i±(N-1) and i±N, and a half at index j of the values lies above the half at j + 2N - 1.
// The halves at the multiples of 2N - 1 stick out at the ends of the long rows, and touch nothing.
#pragma once

#include <array>

#include "kernels/core/grid.hpp"

namespace gridbfs::tiles {

inline constexpr int kMaxSide = 5000;

/// The directions are in the order of the neighbours' labels. The canonical path, walking back from
/// the goal, takes the first direction that leads one step nearer to the start.
enum Direction : std::uint8_t { kUpLeft, kUpRight, kLeft, kRight, kDownLeft, kDownRight };
inline constexpr int kDirections = 6;

constexpr int opposite(int direction) { return kDirections - 1 - direction; }

/// A bit mask of directions: a tile's adjacency mask.
using Links = std::uint8_t;
constexpr Links link(int direction) { return static_cast<Links>(1U << direction); }
inline constexpr Links kUpward = link(kUpLeft) | link(kUpRight);
inline constexpr Links kSideways = link(kLeft) | link(kRight);
inline constexpr Links kDownward = link(kDownLeft) | link(kDownRight);

constexpr int tile_count(int n) { return n * n - n / 2; }

/// The largest floor whose tiles fit the bits of one word.
inline constexpr int kWordSide = 8;
static_assert(tile_count(kWordSide) <= 64 && tile_count(kWordSide + 1) > 64);

/// The largest floor whose rows each fit a 32-bit vector lane.
inline constexpr int kLaneSide = 32;

/// A view of one floor's values. Vector sources use this struct too, so every member must be
/// inlined (see core/simd.hpp).
struct Floor {
  constexpr explicit Floor(core::Grid grid) : n(grid.n), halves(grid.values.data()) {}

  [[nodiscard]] constexpr int tiles() const { return tile_count(n); }
  [[nodiscard]] constexpr int row_begin(int row) const { return row * n - row / 2; }
  [[nodiscard]] constexpr int row_end(int row) const { return row_begin(row + 1); }
  [[nodiscard]] constexpr int row_of(int tile) const {
    const int pair = 2 * n - 1;
    return 2 * (tile / pair) + (tile % pair >= n ? 1 : 0);
  }

  /// Returns the difference in tile index for each direction.
  [[nodiscard]] std::array<int, kDirections> steps() const { return {-n, 1 - n, -1, 1, n - 1, n}; }

  /// Return indexes into `halves`: of the tile's own half on that side, and of the neighbour's half
  /// that touches it.
  [[nodiscard]] static std::ptrdiff_t own_half(int tile, int direction) {
    return 2 * std::ptrdiff_t{tile} + direction % 2;
  }
  [[nodiscard, gnu::always_inline]] std::ptrdiff_t facing_half(int tile, int direction) const {
    return own_half(tile + steps()[direction], direction + 1);
  }

  /// Returns the directions in which the tiles inside a row have neighbours.
  [[nodiscard]] constexpr Links neighbours_in(int row) const {
    return kSideways | (row > 0 ? kUpward : 0) | (row + 1 < n ? kDownward : 0);
  }

  /// Returns the directions in which a tile has neighbours. The long rows stick out at both ends.
  [[nodiscard, gnu::always_inline]] constexpr Links neighbours_of(int row, int tile) const {
    const bool sticks_out = row % 2 == 0;
    unsigned missing = 0;
    if (tile == row_begin(row)) {
      missing |= link(kLeft) | (sticks_out ? link(kUpLeft) | link(kDownLeft) : 0);
    }
    if (tile + 1 == row_end(row)) {
      missing |= link(kRight) | (sticks_out ? link(kUpRight) | link(kDownRight) : 0);
    }
    return static_cast<Links>(neighbours_in(row) & ~missing);
  }

  /// Returns the directions in which a step is legal.
  [[nodiscard, gnu::always_inline]] Links links_of(int row, int tile) const {
    const Links neighbours = neighbours_of(row, tile);
    unsigned links = 0;
#pragma GCC unroll 6
    for (int direction = 0; direction < kDirections; ++direction) {
      if ((neighbours & link(direction)) == 0) continue;
      const bool equal = halves[own_half(tile, direction)] == halves[facing_half(tile, direction)];
      links |= static_cast<unsigned>(equal) << direction;
    }
    return static_cast<Links>(links);
  }

  int n;
  const std::uint8_t* halves;  ///< each tile's left value, then its right value
};

}  // namespace gridbfs::tiles
