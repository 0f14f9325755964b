// The floor in slanted columns. Shift each row right by half its number, and the bricks become a
// square grid with one diagonal. Tile i of row y then stands at x = i - y(N - 1):
//
//       [ A ][ B ]            A B .        A: up-left,   at (y - 1, x - 1)     B: up-right
//    [ C ][ * ][ D ]          C * D
//       [ E ][ F ]            . E F        F: down-right, at (y + 1, x + 1)    E: down-left
#pragma once

#include "kernels/tiles/floor.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

struct Spot {
  int y;
  int x;

  [[nodiscard]] Spot toward(int direction) const {
    constexpr std::array<int, kDirections> kDown{-1, -1, 0, 0, 1, 1};
    constexpr std::array<int, kDirections> kAcross{-1, 0, -1, 1, 0, 1};
    return {y + kDown[direction], x + kAcross[direction]};
  }
};

inline int tile_of(Floor floor, Spot spot) { return spot.y * (floor.n - 1) + spot.x; }

inline Spot spot_of(Floor floor, int tile) {
  const int y = floor.row_of(tile);
  return {y, tile - y * (floor.n - 1)};
}

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
