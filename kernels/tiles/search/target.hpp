// Predicts the goal before the search, so that the search can stop early. The prediction is the
// highest tile that is not in a pocket: a small connected component without the first tile.
//
//        . . . . . . .         The last three tiles have links only to each other, so no search
//         . . . . +-----       from the first tile gets there. If it gets to T, it can stop:
//        . . . T  | o o o      T is the goal.
//
// The prediction is never too low. If it is too high, the search simply never reaches it.
#pragma once

#include <optional>

#include "kernels/tiles/search/axial.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

class TargetFinder {
 public:
  explicit TargetFinder(Floor floor) : floor_(floor), last_(coord_of(floor, floor.tiles() - 1)) {}

  /// Returns nothing if all of the last kCandidates tiles lie in pockets.
  std::optional<Axial> find() {
    const int row_length = floor_.tiles() - floor_.row_begin(last_.y);
    for (int back = 0; back < std::min(kCandidates, row_length); ++back) {
      const Axial candidate{last_.y, last_.x - back};
      if (!is_in_pocket(candidate)) return candidate;
    }
    return std::nullopt;
  }

 private:
  /// Only pockets within this many rows and columns of the last tile are detected.
  static constexpr int kRows = 16;
  static constexpr int kColumns = 64;
  static constexpr int kCandidates = 16;

  /// Depth-first search that tries upward links first, to find a way out early if there is one. A
  /// tile that an earlier call visited is in that call's pocket.
  bool is_in_pocket(Axial start) {
    std::array<Axial, kRows * kColumns> stack;
    int size = 0;
    if (visit(start)) stack[size++] = start;
    while (size > 0) {
      const Axial coord = stack[--size];
      const int tile = tile_of(floor_, coord);
      if (tile == 0) return false;
      const Links links = floor_.links_of(coord.y, tile);
      for (int direction = kDirections - 1; direction >= 0; --direction) {
        if ((links & link(direction)) == 0) continue;
        const Axial next = coord.toward(direction);
        if (last_.y - next.y >= kRows || last_.x - next.x >= kColumns) return false;
        if (visit(next)) stack[size++] = next;
      }
    }
    return true;
  }

  /// Marks the tile as visited. Returns true if it was not visited before.
  bool visit(Axial coord) {
    std::uint64_t& row = visited_[last_.y - coord.y];
    const std::uint64_t bit = std::uint64_t{1} << (last_.x - coord.x);
    const bool is_new = (row & bit) == 0;
    row |= bit;
    return is_new;
  }

  Floor floor_;
  Axial last_;  ///< No tile lies in a later row or column.
  std::array<std::uint64_t, kRows> visited_{};
};

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
