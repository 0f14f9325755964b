// Floor::links_of for a vector of consecutive tiles. Every neighbour is a fixed distance away in
// the values, so a direction is one comparison of two strided loads. The ends of a row are the
// caller's to mask.
#pragma once

#include "kernels/core/simd.hpp"
#include "kernels/tiles/floor.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

using simd::Bytes;

inline simd::ByteFlags halves_match(const Floor& floor, int tile, int direction) {
  return simd::even_bytes(floor.halves + Floor::own_half(tile, direction)) ==
         simd::even_bytes(floor.halves + floor.facing_half(tile, direction));
}

/// A byte of Links for each of the tiles from `tile` on, as if all were inside the row.
inline Bytes link_bytes(const Floor& floor, int row, int tile) {
  const Links neighbours = floor.neighbours_in(row);
  Bytes links(0);
#pragma GCC unroll 6
  for (int direction = 0; direction < kDirections; ++direction) {
    if ((neighbours & link(direction)) == 0) continue;
    links |= simd::keep(halves_match(floor, tile, direction), Bytes(link(direction)));
  }
  return links;
}

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
