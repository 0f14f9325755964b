// The floor as 8×8 blocks of bits, for the bitboard rung.
//
// Shift each row right by half its number and the brick lattice becomes a square grid with one
// diagonal: tile i of row y stands at x = i - y(N-1), and its neighbours are (y, x±1), (y±1, x) and
// (y±1, x±1) with equal signs. Bit 8(y % 8) + x % 8 of a block is the tile at (y, x).
//
// A band is the blocks of eight rows. Bands lie `stride` blocks apart, so a block's
// neighbours are fixed offsets away, and they are built only when the search comes near them.
#pragma once

#include <array>
#include <cstring>

#include "kernels/core/buffer.hpp"
#include "kernels/tiles/link_vectors.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

using Bits = std::uint64_t;

/// One cache line. A link is recorded at the earlier of its two tiles.
struct Block {
  Bits right;
  Bits down;      ///< to (y + 1, x)
  Bits diagonal;  ///< to (y + 1, x + 1)
  Bits reached;
  Bits arriving;               ///< the block's part of the next level
  std::array<Bits, 3> phases;  ///< the reached tiles by distance modulo 3
};

struct Spot {
  int y;
  int x;

  [[nodiscard]] Bits bit() const { return Bits{1} << (8 * (y & 7) + (x & 7)); }
};

/// What each Direction adds to a Spot.
inline constexpr std::array<Spot, kDirections> kSpotSteps{
    {{-1, -1}, {-1, 0}, {0, -1}, {0, 1}, {1, 0}, {1, 1}}};

class BlockFloor {
 public:
  BlockFloor(const Floor& floor, core::Buffer& memory)
      : floor_(floor), stride_(floor.n / 8 + 3), bands_((floor.n + 7) / 8) {
    // Empty blocks above the first band and below the last spare the search its bounds checks.
    const int margin = stride_ + 1;
    blocks_ = memory.reserve<Block>(margin + band_begin(bands_ + 2)) + margin;
    std::memset(blocks_ - margin, 0, margin * sizeof(Block));
    built_end_ = blocks_;
  }

  [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
  [[nodiscard]] std::size_t capacity() const { return band_begin(bands_); }

  [[nodiscard]] Block* block_of(Spot spot) const {
    return blocks_ + (spot.y >> 3) * stride() + (spot.x >> 3);
  }
  [[nodiscard]] int tile_of(Spot spot) const { return spot.y * (floor_.n - 1) + spot.x; }
  [[nodiscard]] Spot spot_of(int row, int tile) const { return {row, tile - tile_of({row, 0})}; }
  [[nodiscard]] Spot spot_of(const Block* block, int bit) const {
    const auto index = static_cast<int>(block - blocks_);
    const int band = (2 * index + 1) / (2 * stride_ + 1);  // the inverse of band_begin
    return {8 * band + bit / 8, 8 * (index - band * stride_) + bit % 8};
  }

  [[nodiscard]] bool is_built(const Block* block) const { return block < built_end_; }

  /// Makes sure of the block and all its neighbours.
  void build_around(const Block* block, auto tally) {
    while (!is_built(block + stride_ + 1)) build_band(tally);
  }

  /// The highest tile that is marked as reached.
  [[nodiscard]] Spot last_reached() const {
    for (int band = built_bands_ - 1;; --band) {
      Spot last{-1, 0};
      for (int index = band_begin(band); index < band_begin(band + 1); ++index) {
        const Bits reached = blocks_[index].reached;
        if (reached == 0) continue;
        const Spot spot = spot_of(blocks_ + index, 63 - std::countl_zero(reached));
        if (spot.y >= last.y) last = spot;
      }
      if (last.y >= 0) return last;
    }
  }

 private:
  /// Every second band starts one block farther right.
  [[nodiscard]] int band_begin(int band) const { return band * stride_ + band / 2; }

  void build_band(auto tally) {
    const int band = built_bands_++;
    const std::size_t bytes = (band_begin(band + 1) - band_begin(band)) * sizeof(Block);
    std::memset(built_end_, 0, bytes);
    tally.cleared(bytes);
    built_end_ = blocks_ + band_begin(band + 1);
    for (int row = 8 * band; row < 8 * band + 8 && row < floor_.n; ++row) build_row(row);
  }

  void build_row(int row) {
    const Floor floor = floor_;  // a copy that the byte stores below cannot alias
    const int first = spot_of(row, floor.row_begin(row)).x;
    const int end = spot_of(row, floor.row_end(row)).x;
    const int overhang = 1 - row % 2;  // a long row has no neighbour below its outer halves
    const bool has_below = row + 1 < floor.n;
    int x = first & ~7;
    int tile = tile_of({row, x});
    Block* block = block_of({row, x});
    for (; x < end; x += simd::kBytes, tile += simd::kBytes, block += simd::kBytes / 8) {
      Bits right = simd::mask_of(halves_match(floor, tile, kRight));
      Bits down = has_below ? simd::mask_of(halves_match(floor, tile, kDownLeft)) : 0;
      Bits diagonal = has_below ? simd::mask_of(halves_match(floor, tile, kDownRight)) : 0;
      if (x > first && x + simd::kBytes < end) {
        store_row(block, simd::kBytes / 8, row, right, down, diagonal);
        continue;
      }
      const auto between = [&](int from, int to) {
        return simd::low_bits(to - x) & ~simd::low_bits(from - x);
      };
      const int tiles = end - x < simd::kBytes ? end - x : simd::kBytes;
      store_row(block, (tiles + 7) / 8, row, right & between(first, end - 1),
                down & between(first + overhang, end), diagonal & between(first, end - overhang));
    }
  }

  /// Deals the masks out to consecutive blocks, a byte each.
  static void store_row(Block* block, int count, int row, Bits right, Bits down, Bits diagonal) {
    static_assert(std::endian::native == std::endian::little);
    const auto put = [&](Bits& plane, Bits bits) {
      reinterpret_cast<std::uint8_t*>(&plane)[row & 7] = static_cast<std::uint8_t>(bits);
    };
    for (int k = 0; k < count; ++k) {
      put(block[k].right, right >> (8 * k));
      put(block[k].down, down >> (8 * k));
      put(block[k].diagonal, diagonal >> (8 * k));
    }
  }

  Floor floor_;
  int stride_;
  int bands_;
  int built_bands_ = 0;
  Block* blocks_;
  Block* built_end_;
};

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
