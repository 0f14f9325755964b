// The floor as blocks of bits: 16 slanted columns (spot.hpp), in the 16-bit lanes of a vector, by
// as many rows.
//
// A place past the end of its row stands for a tile of the next row or of the last one. No link
// leads there, so it is never reached and needs no mask.
#pragma once

#include "kernels/tiles/search/search.hpp"
#include "kernels/tiles/search/axial.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

using simd::HalfArray;
using simd::Halves;

inline constexpr int kBlockColumns = 16;
inline constexpr int kBlockRows = simd::kHalves;

/// These two give a tile's place within its block.
inline int lane_of(Spot spot) { return spot.y & (kBlockRows - 1); }
inline std::uint16_t bit_of(Spot spot) { return 1U << (spot.x & (kBlockColumns - 1)); }

struct Block {
  std::array<HalfArray, kDirections> links;
  HalfArray unreached;
  HalfArray frontier;
};

/// Blocks are numbered band by band, with a margin of empty ones all round. The reached tiles are
/// also kept in three planes, by their distance modulo 3. In a plane the words of a strip, a column
/// of blocks, follow each other, so a load that is a word off gives a block's rows moved by one.
class BlockFloor {
 public:
  BlockFloor(Search& search, core::Buffer& memory)
      : search_(search),
        slope_(search.floor.n - 1),
        bands_((search.floor.n + kBlockRows - 1) / kBlockRows + 2),
        strips_((search.floor.n + search.floor.n / 2) / kBlockColumns + 3),
        height_(bands_ * kBlockRows) {
    const std::size_t count = std::size_t{1} * bands_ * strips_;
    blocks_ = reinterpret_cast<Block*>(memory.reserve<std::byte>(
        count * (sizeof(Block) + 3 * sizeof(HalfArray) + sizeof(Note) + 2 * sizeof(Listed))));
    words_ = reinterpret_cast<std::uint16_t*>(blocks_ + count);
    lists_ = reinterpret_cast<Listed*>(words_ + 3 * count * kBlockRows);
    notes_ = reinterpret_cast<Note*>(lists_ + 2 * count);
  }

  /// What is known of a block before it is built.
  struct Note {
    std::uint32_t listed;  ///< the number of the last list that held it, or kRetired
    std::uint32_t built;
  };
  static constexpr std::uint32_t kRetired = ~std::uint32_t{0};

  /// A block's number, and the place of its first word in the plane of distance 0.
  struct Listed {
    int block;
    int word;
  };

  [[nodiscard]] Listed* list(int which) const { return lists_ + which * bands_ * strips_; }
  [[nodiscard]] Block& block(int number) const { return blocks_[number]; }
  [[nodiscard]] Note& note(int number) const { return notes_[number]; }
  [[nodiscard]] std::uint16_t* plane(int phase) const { return words_ + phase * height_; }
  /// Returns the distance from a word to the one that holds the next 16 columns.
  [[nodiscard]] std::ptrdiff_t strip_pitch() const { return 3 * height_; }

  [[nodiscard]] Listed beside(Listed at, int down, int across) const {
    return {at.block + down * strips_ + across, at.word + down * kBlockRows + across * 3 * height_};
  }
  [[nodiscard]] Listed holding(Spot spot) const {
    return beside({}, static_cast<unsigned>(spot.y + kBlockRows) / kBlockRows,
                  static_cast<unsigned>(spot.x + kBlockColumns) / kBlockColumns);
  }
  [[nodiscard]] std::uint16_t& word(int phase, Spot spot) const {
    const unsigned strip = static_cast<unsigned>(spot.x + kBlockColumns) / kBlockColumns;
    return plane(phase)[strip * strip_pitch() + spot.y + kBlockRows];
  }
  [[nodiscard]] Spot corner_of(int number) const {
    return {(number / strips_ - 1) * kBlockRows, (number % strips_ - 1) * kBlockColumns};
  }
  [[nodiscard]] int tile_of(Spot spot) const { return spot.y * slope_ + spot.x; }
  [[nodiscard]] Spot spot_of(int tile) const { return tiles::spot_of(search_.floor, tile); }

  /// Returns the bytes that were cleared since the last call.
  std::size_t take_bytes_cleared() {
    const int bands = prepared_ - std::exchange(counted_, prepared_);
    return std::size_t{1} * bands * strips_ * (3 * sizeof(HalfArray) + sizeof(Note));
  }

  /// Makes sure of the notes and the planes around this block.
  void prepare_around(int number) {
    while (prepared_ * strips_ <= number + strips_ + 1 && prepared_ < bands_) prepare_band();
  }

  /// Turns the bytes of its tiles into a plane for each direction.
  [[gnu::noinline]] void build(int number) {
    notes_[number].built = 1;
    prepare_around(number);
    const Spot corner = corner_of(number);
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

  /// Returns the highest tile that is reached, if it is above `tile`.
  [[nodiscard]] int highest_reached(int tile) const {
    const int lowest_band = search_.floor.row_of(tile) / kBlockRows + 1;
    const int least = tile;
    for (int band = prepared_ - 1; band >= lowest_band && tile == least; --band) {
      for (int number = band * strips_; number < (band + 1) * strips_; ++number) {
        if (notes_[number].built == 0) continue;
        const Halves reached = ~blocks_[number].unreached.get();
        const int lane = std::bit_width(simd::nonzero_lanes(reached)) - 1;
        if (lane < 0) continue;
        const int column =
            kBlockColumns - 1 - std::countl_one(blocks_[number].unreached.lane[lane]);
        const Spot corner = corner_of(number);
        tile = std::max(tile, tile_of({corner.y + lane, corner.x + column}));
      }
    }
    return tile;
  }

  [[nodiscard]] bool is_reached(Spot spot) const {
    const int number = holding(spot).block;
    return number < prepared_ * strips_ && notes_[number].built != 0 &&
           (blocks_[number].unreached.lane[lane_of(spot)] & bit_of(spot)) == 0;
  }

 private:
  static constexpr std::array<std::uint8_t, kBlockColumns> kNoLinks{};

  void prepare_band() {
    const int band = prepared_++;
    Note* const notes = notes_ + band * strips_;
    const bool is_margin = band == 0 || band + 1 == bands_;
    std::fill_n(notes, strips_, Note{is_margin ? kRetired : 0, 0});
    notes[0].listed = notes[strips_ - 1].listed = kRetired;
    std::uint16_t* word = words_ + band * kBlockRows;
    for (int k = 3 * strips_, height = height_; k > 0; --k, word += height)
      Halves(0).store_aligned(word);
  }

  Search& search_;
  int slope_;
  int bands_;
  int strips_;
  int height_;        ///< words in a strip of a plane
  int prepared_ = 0;  ///< bands
  int counted_ = 0;
  Block* blocks_;
  std::uint16_t* words_;
  Listed* lists_;
  Note* notes_;
};

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
