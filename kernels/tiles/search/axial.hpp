// Axial coordinates, as for a hexagonal grid. Shift each row right by half its number, and the
// tiles form a square grid with one diagonal. Tile i of row y is then in column x = i - y(N - 1):
//
//       [ A ][ B ]            A B .        A: up-left,   at (y - 1, x - 1)     B: up-right
//    [ C ][ * ][ D ]          C * D
//       [ E ][ F ]            . E F        F: down-right, at (y + 1, x + 1)    E: down-left
#pragma once

#include "kernels/tiles/floor.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

struct Axial {
  int y;
  int x;

  [[nodiscard]] Axial toward(int direction) const {
    constexpr std::array<int, kDirections> kDown{-1, -1, 0, 0, 1, 1};
    constexpr std::array<int, kDirections> kAcross{-1, 0, -1, 1, 0, 1};
    return {y + kDown[direction], x + kAcross[direction]};
  }
};

inline int tile_of(Floor floor, Axial coord) { return coord.y * (floor.n - 1) + coord.x; }

inline Axial coord_of(Floor floor, int tile) {
  const int y = floor.row_of(tile);
  return {y, tile - y * (floor.n - 1)};
}

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
