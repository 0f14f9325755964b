// Floor::links_of for a vector of consecutive tiles. Every half touches three others, each a fixed
// distance away in the values, so a direction is one comparison with a shifted load:
//
//      up-left | up-right          the values 2N - 1 before
//       left [ L R ] right         the value before L, and the value after R
//    down-left | down-right        the values 2N - 1 after
#pragma once

#include "kernels/core/simd.hpp"
#include "kernels/tiles/floor.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

using simd::Bytes;

/// Returns kLeftHalf in the lanes of left halves, and kRightHalf in the lanes of right halves.
template <Links kLeftHalf, Links kRightHalf>
Bytes by_half() {
  static constexpr auto kLanes = [] {
    std::array<Links, simd::kBytes> lanes{};
    for (int k = 0; k < simd::kBytes; ++k) lanes[k] = k % 2 == 0 ? kLeftHalf : kRightHalf;
    return lanes;
  }();
  return simd::load(kLanes.data());
}

/// Writes each tile's Links to `links[tile]` for one row. May overwrite up to a vector past the
/// row.
inline void write_links(Floor floor, int row, Links* links) {
  const std::ptrdiff_t up = row > 0 ? 1 - 2 * floor.n : 0;
  const std::ptrdiff_t down = row + 1 < floor.n ? 2 * floor.n - 1 : 0;
  const Bytes possible(floor.neighbours_in(row));
  const Bytes upward = by_half<link(kUpLeft), link(kUpRight)>() & possible;
  const Bytes downward = by_half<link(kDownLeft), link(kDownRight)>() & possible;
  const auto links_of_halves = [&](const std::uint8_t* halves) {
    const Bytes own = simd::load(halves);
    return simd::keep(own == simd::load(halves + up), upward) |
           simd::keep(own == simd::load(halves - 1), by_half<link(kLeft), 0>()) |
           simd::keep(own == simd::load(halves + 1), by_half<0, link(kRight)>()) |
           simd::keep(own == simd::load(halves + down), downward);
  };
  const int first = floor.row_begin(row);
  const int last = floor.row_end(row) - 1;
  for (std::ptrdiff_t tile = first; tile <= last; tile += simd::kBytes) {
    const std::uint8_t* const halves = floor.halves + 2 * tile;
    simd::sum_pairs(links_of_halves(halves), links_of_halves(halves + simd::kBytes))
        .store_unaligned(links + tile);
  }
  links[first] &= floor.neighbours_of(row, first);
  links[last] &= floor.neighbours_of(row, last);
}

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
