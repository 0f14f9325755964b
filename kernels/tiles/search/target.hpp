// A guess at the goal, made before the search: the highest tile that is not in a small closed
// pocket.
//
//        . . . . . . .         The last three tiles have links only to each other, so no search
//         . . . . +-----       from the first tile gets there. If it gets to T, it can stop:
//        . . . T  | o o o      T is the goal.
//
// The guess is never too low. If it is too high, the search just does not get there.
#pragma once

#include <optional>

#include "kernels/tiles/search/axial.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

class TargetFinder {
 public:
  explicit TargetFinder(Floor floor) : floor_(floor), last_(spot_of(floor, floor.tiles() - 1)) {}

  /// Returns nothing if all of the last few tiles lie in pockets.
  std::optional<Spot> find() {
    const int row_length = floor_.tiles() - floor_.row_begin(last_.y);
    for (int back = 0; back < std::min(kCandidates, row_length); ++back) {
      const Spot candidate{last_.y, last_.x - back};
      if (!is_in_pocket(candidate)) return candidate;
    }
    return std::nullopt;
  }

 private:
  /// A pocket is small if it lies within this many rows and columns of the last tile.
  static constexpr int kRows = 16;
  static constexpr int kColumns = 64;
  static constexpr int kCandidates = 16;

  /// Searches depth first, and upward first, so that it soon finds a way out if there is one. A
  /// tile that an earlier call has seen is in that call's pocket.
  bool is_in_pocket(Spot start) {
    std::array<Spot, kRows * kColumns> stack;
    int size = 0;
    if (see(start)) stack[size++] = start;
    while (size > 0) {
      const Spot spot = stack[--size];
      const int tile = tile_of(floor_, spot);
      if (tile == 0) return false;
      const Links links = floor_.links_of(spot.y, tile);
      for (int direction = kDirections - 1; direction >= 0; --direction) {
        if ((links & link(direction)) == 0) continue;
        const Spot next = spot.toward(direction);
        if (last_.y - next.y >= kRows || last_.x - next.x >= kColumns) return false;
        if (see(next)) stack[size++] = next;
      }
    }
    return true;
  }

  /// Returns true the first time for each tile.
  bool see(Spot spot) {
    std::uint64_t& row = seen_[last_.y - spot.y];
    const std::uint64_t bit = std::uint64_t{1} << (last_.x - spot.x);
    const bool is_new = (row & bit) == 0;
    row |= bit;
    return is_new;
  }

  Floor floor_;
  Spot last_;  ///< No tile lies in a later row or column.
  std::array<std::uint64_t, kRows> seen_{};
};

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
