// Hadlock's algorithm (a maze router, 1977): a search whose levels are detour numbers, not
// distances.
//
// In axial coordinates (axial.hpp) a step advances by at most one column. A step costs 1 minus the
// columns that it gains, and a tile's detour is the least total cost of a path to it:
//
//          2   1
//        2   *   0            distance = column + detour
//          1   0
//
// The tiles of detour d are one step of cost 1 from those of detour d - 1, or one of cost 2 from
// those of d - 2, followed by any number of free steps. No free step leads up or left. So one
// top-down sweep of the rows finds them all, and an open floor needs few sweeps.
#pragma once

#include "kernels/tiles/search/bit_floor.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

/// Flood-fills the tiles to the right along the links, by carry propagation: the carry of an
/// addition ripples through a run of links, from its first tile to the tile after its last link.
inline Quads fill_right(Quads tiles, Quads links) {
  return tiles | (((tiles & links) + links) ^ links);
}

/// The cost and the progress of one sweep.
struct Sweep {
  int words = 0;    ///< words processed; each covers a pair of rows
  int tiles = 0;    ///< an estimate of the tiles found
  float depth = 0;  ///< how far down the floor the search has come, from 0 to 1
};

class DetourSearch {
 public:
  DetourSearch(Floor floor, core::Buffer& memory) : floor_(floor), bits_(floor, memory) {}

  /// Returns the words that a sweep of the whole floor takes.
  [[nodiscard]] int words() const { return bits_.diagonals() * bits_.vectors() * simd::kQuads; }

  /// Finds the tiles of the next detour.
  [[gnu::noinline]] Sweep sweep() {
    ++detour_;
    const int vectors = bits_.vectors();
    const Planes planes{bits_.plane(detour_), bits_.plane(detour_ - 1), bits_.plane(detour_ - 2),
                        vectors * simd::kQuads};
    const PairLinks* const links = bits_.links();
    std::array<Handover, BitFloor::kMaxVectors> handovers;
    for (int k = 0; k < vectors; ++k) handovers[k] = {Quads(0), Quads(0), Quads(0)};
    handovers[0].long_tiles = QuadArray{{1}}.get();  // seeds the search with the first tile

    // A step leads at most two diagonals on: into the next pair, and into its next word.
    int diagonal = 0;
    for (; diagonal < std::min(depth_ + 2, bits_.diagonals()); ++diagonal) {
      if (diagonal == bits_.built()) bits_.build_next();
      Quads found(0);
      Carries carries{Quads(0), Quads(0)};
      for (int k = 0; k < vectors; ++k) {
        const std::ptrdiff_t vector = diagonal * vectors + k;
        found |= advance(planes, links[vector], vector * simd::kQuads, handovers[k], carries);
      }
      if (diagonal >= depth_ && simd::nonzero_lanes(std::bit_cast<simd::Words>(found)) != 0)
        depth_ = diagonal + 1;
    }
    const int in_plane = bits_.estimate_tiles(planes.now, depth_);
    const int in_plane_before = std::exchange(in_planes_[detour_ % 3], in_plane);
    return {.words = diagonal * vectors * simd::kQuads,
            .tiles = in_plane - in_plane_before,
            .depth = 1.0F * depth_ / bits_.diagonals()};
  }

  /// Returns whether the last sweep found the tile. Requires that no earlier sweep found it.
  [[nodiscard]] bool has_found(Axial coord) const {
    return BitFloor::diagonal_of(coord) < depth_ && bits_.has(bits_.plane(detour_), coord);
  }

  /// Stores the canonical path to a goal that the last sweep found, as answer `index`.
  void answer(Axial goal, core::Answers& answers, std::size_t index) const {
    const int length = goal.x + detour_ + 1;
    if (!answers.wants_paths()) return answers.set(index, length, tile_of(floor_, goal) + 1);
    std::uint32_t* const path = answers.reserve_path(length);
    Axial coord = goal;
    for (int distance = length - 1; distance > 0; --distance) {
      path[distance] = tile_of(floor_, coord) + 1;
      coord = step_back(coord, distance);
    }
    path[0] = 1;
    answers.set_path(index, length);
  }

 private:
  struct Planes {
    TilePlane now;
    TilePlane one_less;
    TilePlane two_less;
    std::ptrdiff_t pitch;  ///< from a word to the same word of the next pair
  };

  /// The top bits of a vector's words, which step into the next words to their right.
  struct Carries {
    Quads long_row;
    Quads short_row;
  };

  /// What a vector passes on to the vector at the same position in the next diagonal.
  struct Handover {
    Quads long_tiles;   ///< tiles entered by a step down-left, or from the word to the left
    Quads short_tiles;  ///< tiles entered from the word to the left
    Quads down_right;   ///< tiles of the short row that step down-right
  };

  /// Sweeps one vector of words, which starts at word `at` of the planes. Returns tiles that have
  /// this detour or a smaller one, and among them all that are new.
  static Quads advance(const Planes& planes, const PairLinks& links, std::ptrdiff_t at,
                       Handover& handover, Carries& carries) {
    constexpr int kTopBit = BitFloor::kWordBits - 1;
    const TilePlane now = planes.now;
    const TilePlane one_less = planes.one_less;
    const TilePlane two_less = planes.two_less;
    const std::ptrdiff_t next = planes.pitch;
    const auto row = [&](const std::uint64_t* rows) { return Quads::load_aligned(rows + at); };
    const auto moved_left = [&](const std::uint64_t* rows) {
      return (row(rows) >> 1) | (Quads::load_unaligned(rows + at + next + 1) << kTopBit);
    };

    const Quads rightward = handover.down_right | (row(one_less.short_rows) & links.up_right.get());
    const Quads into_long = handover.long_tiles | (rightward << 1) |
                            (row(two_less.short_rows) & links.up_left.get()) |
                            (moved_left(two_less.long_rows) & links.long_right.get());
    const Quads long_row = fill_right(into_long, links.long_right.get());

    const Quads into_short = handover.short_tiles | (long_row & links.up_left.get()) |
                             (moved_left(one_less.long_rows) & links.up_right.get()) |
                             (row(one_less.long_rows + next) & links.down_left.get()) |
                             (moved_left(two_less.long_rows + next) & links.down_right.get()) |
                             (moved_left(two_less.short_rows) & links.short_right.get());
    const Quads short_row = fill_right(into_short, links.short_right.get());

    const Carries own{(rightward | (long_row & links.long_right.get())) >> kTopBit,
                      (short_row & links.short_right.get()) >> kTopBit};
    handover.long_tiles = simd::slide_up(carries.long_row, own.long_row) |
                          (row(one_less.short_rows) & links.down_left.get());
    handover.short_tiles = simd::slide_up(carries.short_row, own.short_row);
    handover.down_right = short_row & links.down_right.get();
    carries = own;

    const Quads new_long =
        simd::without(long_row, row(one_less.long_rows) | row(two_less.long_rows));
    const Quads new_short =
        simd::without(short_row, row(one_less.short_rows) | row(two_less.short_rows));
    (row(now.long_rows) | new_long).store_aligned(now.long_rows + at);
    (row(now.short_rows) | new_short).store_aligned(now.short_rows + at);
    return long_row | short_row;
  }

  /// Returns the first neighbour that is one step nearer to the start. Such a neighbour's detour is
  /// its distance minus its column; an equally near or farther neighbour lies in another plane.
  [[nodiscard]] Axial step_back(Axial coord, int distance) const {
    const Links links = floor_.links_of(coord.y, tile_of(floor_, coord));
    for (unsigned open = links;; open &= open - 1) {
      const Axial neighbour = coord.toward(std::countr_zero(open));
      if (bits_.has(bits_.plane(distance - 1 - neighbour.x), neighbour)) return neighbour;
    }
  }

  Floor floor_;
  BitFloor bits_;
  int detour_ = -1;                 ///< of the last sweep
  int depth_ = 0;                   ///< No later diagonal holds a reached tile.
  std::array<int, 3> in_planes_{};  ///< the estimated number of tiles in each plane
};

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
