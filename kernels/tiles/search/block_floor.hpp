// The floor as blocks of bits. A block is one vector: each 16-bit lane is a row of 16 columns, in
// axial coordinates (axial.hpp). A band is a row of blocks, and a strip is a column of blocks.
//
// A position past the end of its row aliases a tile of the next or the previous row. No link leads
// there, so it is never reached and needs no mask.
#pragma once

#include "kernels/tiles/search/axial.hpp"
#include "kernels/tiles/search/search.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

using simd::HalfArray;
using simd::Halves;

inline constexpr int kBlockColumns = 16;
inline constexpr int kBlockRows = simd::kHalves;

/// A tile's lane and bit within its block.
inline int lane_of(Axial coord) { return coord.y & (kBlockRows - 1); }
inline std::uint16_t bit_of(Axial coord) { return 1U << (coord.x & (kBlockColumns - 1)); }

struct Block {
  std::array<HalfArray, kDirections> links;
  HalfArray unreached;
  HalfArray frontier;
};

/// Blocks are numbered band by band, with a margin of empty blocks all round. The reached tiles are
/// also kept in three bit planes, by their distance modulo 3 (the phase). In a plane, the words of
/// a strip are contiguous, so a load that is offset by one word gives a block's rows shifted by
/// one.
class BlockFloor {
 public:
  BlockFloor(Search& search, core::Buffer& memory)
      : search_(search),
        slope_(search.floor.n - 1),
        bands_((search.floor.n + kBlockRows - 1) / kBlockRows + 2),
        strips_((search.floor.n + search.floor.n / 2) / kBlockColumns + 3),
        height_(bands_ * kBlockRows) {
    const std::size_t count = std::size_t{1} * bands_ * strips_;
    blocks_ = reinterpret_cast<Block*>(
        memory.reserve<std::byte>(count * (sizeof(Block) + 3 * sizeof(HalfArray) +
                                           sizeof(BlockState) + 2 * sizeof(BlockRef))));
    words_ = reinterpret_cast<std::uint16_t*>(blocks_ + count);
    lists_ = reinterpret_cast<BlockRef*>(words_ + 3 * count * kBlockRows);
    states_ = reinterpret_cast<BlockState*>(lists_ + 2 * count);
  }

  /// A block's bookkeeping, which is valid even before the block is built.
  struct BlockState {
    std::uint32_t epoch;  ///< the epoch of the last active list that held the block, or kRetired
    std::uint32_t built;
  };
  static constexpr std::uint32_t kRetired = ~std::uint32_t{0};

  /// A block's number, and the offset of its first word in plane 0.
  struct BlockRef {
    int block;
    int word;
  };

  [[nodiscard]] BlockRef* list(int which) const { return lists_ + which * bands_ * strips_; }
  [[nodiscard]] Block& block(int number) const { return blocks_[number]; }
  [[nodiscard]] BlockState& state(int number) const { return states_[number]; }
  [[nodiscard]] std::uint16_t* plane(int phase) const { return words_ + phase * height_; }
  /// Returns the distance from a word to the one that holds the next 16 columns.
  [[nodiscard]] std::ptrdiff_t strip_pitch() const { return 3 * height_; }

  [[nodiscard]] BlockRef neighbour(BlockRef at, int down, int across) const {
    return {at.block + down * strips_ + across, at.word + down * kBlockRows + across * 3 * height_};
  }
  [[nodiscard]] BlockRef block_at(Axial coord) const {
    return neighbour({}, static_cast<unsigned>(coord.y + kBlockRows) / kBlockRows,
                     static_cast<unsigned>(coord.x + kBlockColumns) / kBlockColumns);
  }
  [[nodiscard]] std::uint16_t& word(int phase, Axial coord) const {
    const unsigned strip = static_cast<unsigned>(coord.x + kBlockColumns) / kBlockColumns;
    return plane(phase)[strip * strip_pitch() + coord.y + kBlockRows];
  }
  [[nodiscard]] Axial corner_of(int number) const {
    return {(number / strips_ - 1) * kBlockRows, (number % strips_ - 1) * kBlockColumns};
  }
  [[nodiscard]] int tile_of(Axial coord) const { return coord.y * slope_ + coord.x; }
  [[nodiscard]] Axial coord_of(int tile) const { return tiles::coord_of(search_.floor, tile); }

  /// Returns the bytes that were cleared since the last call.
  std::size_t take_bytes_cleared() {
    const int bands = prepared_ - std::exchange(counted_, prepared_);
    return std::size_t{1} * bands * strips_ * (3 * sizeof(HalfArray) + sizeof(BlockState));
  }

  /// Ensures that the states and the planes around a block are initialized.
  void prepare_around(int number) {
    while (prepared_ * strips_ <= number + strips_ + 1 && prepared_ < bands_) prepare_band();
  }

  /// Transposes the link bytes of a block's tiles into a bit plane per direction.
  [[gnu::noinline]] void build(int number) {
    states_[number].built = 1;
    prepare_around(number);
    const Axial corner = corner_of(number);
    const int rows = std::min(kBlockRows, search_.floor.n - corner.y);
    search_.build_to(tile_of({corner.y + rows - 1, corner.x + kBlockColumns}));
    const std::uint8_t* const first = search_.bytes + tile_of(corner);
    const std::ptrdiff_t slope = slope_;
    const auto row = [&](int y) { return y < rows ? first + y * slope : kNoLinks.data(); };

    Block& block = blocks_[number];
    constexpr int kRowsAtOnce = simd::kBytes / kBlockColumns;
#pragma GCC unroll 8
    for (int y = 0; y < kBlockRows; y += kRowsAtOnce) {
      Bytes links = simd::load_sixteens([&](int k) { return row(y + k); });
      links += links;  // each doubling brings the next lower direction to the top bit
      for (int direction = kDirections - 1; direction >= 0; --direction) {
        links += links;
        const std::uint64_t bits = simd::top_bits(links);
        std::memcpy(&block.links[direction].lane[y], &bits, 2 * kRowsAtOnce);
      }
    }
    block.unreached.set(Halves(0xFFFF));
    block.frontier.set(Halves(0));
  }

  /// Returns the highest reached tile, or `tile` if none is higher.
  [[nodiscard]] int highest_reached(int tile) const {
    const int lowest_band = search_.floor.row_of(tile) / kBlockRows + 1;
    const int least = tile;
    for (int band = prepared_ - 1; band >= lowest_band && tile == least; --band) {
      for (int number = band * strips_; number < (band + 1) * strips_; ++number) {
        if (states_[number].built == 0) continue;
        const Halves reached = ~blocks_[number].unreached.get();
        const int lane = std::bit_width(simd::nonzero_lanes(reached)) - 1;
        if (lane < 0) continue;
        const int column =
            kBlockColumns - 1 - std::countl_one(blocks_[number].unreached.lane[lane]);
        const Axial corner = corner_of(number);
        tile = std::max(tile, tile_of({corner.y + lane, corner.x + column}));
      }
    }
    return tile;
  }

  [[nodiscard]] bool is_reached(Axial coord) const {
    const int number = block_at(coord).block;
    return number < prepared_ * strips_ && states_[number].built != 0 &&
           (blocks_[number].unreached.lane[lane_of(coord)] & bit_of(coord)) == 0;
  }

 private:
  static constexpr std::array<std::uint8_t, kBlockColumns> kNoLinks{};

  void prepare_band() {
    const int band = prepared_++;
    BlockState* const states = states_ + band * strips_;
    const bool is_margin = band == 0 || band + 1 == bands_;
    std::fill_n(states, strips_, BlockState{is_margin ? kRetired : 0, 0});
    states[0].epoch = states[strips_ - 1].epoch = kRetired;
    std::uint16_t* word = words_ + band * kBlockRows;
    for (int k = 3 * strips_, height = height_; k > 0; --k, word += height)
      Halves(0).store_aligned(word);
  }

  Search& search_;
  int slope_;
  int bands_;
  int strips_;
  int height_;        ///< words in a strip of a plane
  int prepared_ = 0;  ///< the number of initialized bands
  int counted_ = 0;
  Block* blocks_;
  std::uint16_t* words_;
  BlockRef* lists_;
  BlockState* states_;
};

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
