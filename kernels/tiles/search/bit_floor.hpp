// The floor as rows of bits, laid out for a top-down sweep (detour_search.hpp).
//
// A long row and the short row below it are a pair. Each row is split into 64-bit words, in which
// bit i stands for the row's i-th tile. In a sweep, a word depends on the word above it and the
// word to its left. So the lanes of a vector cannot hold the words of one pair, but they can hold
// an anti-diagonal (wavefront parallelism): word w of pair j lies in lane w of diagonal j + w.
//
//                 word 0   word 1   word 2
//      pair 0       0        1        2          The numbers are the diagonals. The word above
//      pair 1       1        2        3          and the word to the left are both in the
//      pair 2       2        3        4          diagonal before.
//
// A diagonal that is wider than a vector takes several vectors.
#pragma once

#include "kernels/core/buffer.hpp"
#include "kernels/core/simd.hpp"
#include "kernels/tiles/search/axial.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

using simd::QuadArray;
using simd::Quads;

/// The links of a pair. The last four are seen from tile i of the short row, which lies between
/// tiles i and i + 1 of the long rows above and below it.
struct PairLinks {
  void clear() {
    for (QuadArray* links :
         {&long_right, &short_right, &up_left, &up_right, &down_left, &down_right})
      links->set(Quads(0));
  }

  QuadArray long_right;
  QuadArray short_right;
  QuadArray up_left;
  QuadArray up_right;
  QuadArray down_left;
  QuadArray down_right;
};

/// A bit plane: a set of tiles. Each array stores its words diagonal by diagonal.
struct TilePlane {
  std::uint64_t* long_rows;
  std::uint64_t* short_rows;
};

class BitFloor {
 public:
  static constexpr int kWordBits = 64;
  static constexpr int kMaxVectors = (kMaxSide - 1) / (kWordBits * simd::kQuads) + 1;
  /// A sweep reads the planes up to this many diagonals ahead.
  static constexpr int kAhead = 2;

  BitFloor(Floor floor, core::Buffer& memory)
      : floor_(floor),
        pairs_((floor.n + 1) / 2),
        words_((floor.n - 1) / kWordBits + 1),
        vectors_((words_ - 1) / simd::kQuads + 1) {
    const std::size_t count = std::size_t{1} * (diagonals() + kAhead + 1) * vectors_;
    links_ = reinterpret_cast<PairLinks*>(
        memory.reserve<std::byte>(count * (sizeof(PairLinks) + 6 * sizeof(QuadArray))));
    auto* words = reinterpret_cast<std::uint64_t*>(links_ + count);
    for (TilePlane& plane : planes_) {
      plane = {words, words + count * simd::kQuads};
      words += 2 * count * simd::kQuads;
    }
    for (int diagonal = 0; diagonal <= kAhead; ++diagonal) clear_planes(diagonal);
    for (int diagonal = 0; diagonal + 1 < words_; ++diagonal) clear_links(diagonal);
  }

  [[nodiscard]] int diagonals() const { return pairs_ + words_ - 1; }
  /// Returns the vectors in a diagonal.
  [[nodiscard]] int vectors() const { return vectors_; }
  [[nodiscard]] const PairLinks* links() const { return links_; }
  /// The reached tiles are kept in three planes, by their detour modulo 3.
  [[nodiscard]] TilePlane plane(int detour) const { return planes_[(detour + 3) % 3]; }

  /// Returns how many diagonals are ready for a sweep.
  [[nodiscard]] int built() const { return built_; }

  /// Builds the next pair, which completes the links of the diagonal of its first word.
  [[gnu::noinline]] void build_next() {
    const int pair = built_++;
    clear_planes(pair + kAhead + 1);
    if (pair >= pairs_) return;
    clear_links(pair + words_ - 1);
    for (int word = 0; word < words_; ++word) build_word(pair, word);
  }

  [[nodiscard]] static int diagonal_of(Axial coord) {
    return coord.y / 2 + index_in_row(coord) / kWordBits;
  }

  /// The tile's diagonal, or one of the kAhead before it, must be built.
  [[nodiscard]] bool has(TilePlane plane, Axial coord) const {
    const std::uint64_t* const rows = coord.y % 2 == 0 ? plane.long_rows : plane.short_rows;
    const unsigned index = index_in_row(coord);
    const std::uint64_t word =
        rows[diagonal_of(coord) * vectors_ * simd::kQuads + index / kWordBits];
    return (word >> index % kWordBits & 1) != 0;
  }

  /// Estimates the number of tiles in a plane's first diagonals, by sampling.
  [[nodiscard]] int estimate_tiles(TilePlane plane, int diagonals) const {
    constexpr int kSampleStride = 16;
    int tiles = 0;
    for (int diagonal = kSampleStride / 2; diagonal < diagonals; diagonal += kSampleStride) {
      const int first = diagonal * vectors_ * simd::kQuads;
      for (int word = first; word < first + words_; ++word)
        tiles += std::popcount(plane.long_rows[word]) + std::popcount(plane.short_rows[word]);
    }
    return kSampleStride * tiles;
  }

 private:
  /// Returns the tile's index within its row.
  static int index_in_row(Axial coord) { return coord.x - (coord.y + 1) / 2; }

  void clear_links(int diagonal) {
    for (int vector = diagonal * vectors_; vector < (diagonal + 1) * vectors_; ++vector)
      links_[vector].clear();
  }

  void clear_planes(int diagonal) {
    for (int vector = diagonal * vectors_; vector < (diagonal + 1) * vectors_; ++vector) {
      for (const TilePlane plane : planes_) {
        Quads(0).store_aligned(plane.long_rows + vector * simd::kQuads);
        Quads(0).store_aligned(plane.short_rows + vector * simd::kQuads);
      }
    }
  }

  void build_word(int pair, int word) {
    const int n = floor_.n;
    const int first = word * kWordBits;
    const bool has_short_row = 2 * pair + 1 < n;
    const bool has_row_below = 2 * pair + 2 < n;
    // A row that is missing is read from the one before it, and its links are masked out.
    const std::uint8_t* const upper = floor_.halves + 2 * (floor_.row_begin(2 * pair) + first);
    const std::uint8_t* const middle = upper + (has_short_row ? 2 * n : 0);
    const std::uint8_t* const lower = middle + (has_row_below ? 2 * (n - 1) : 0);
    // Compares two halves for each of 64 tiles. Offset 0 is a tile's left half, 1 its right half,
    // and 2 the left half of the next tile.
    const auto equal = [](const std::uint8_t* one, const std::uint8_t* other) {
      std::uint64_t bits = 0;
      for (int k = 0; k < kWordBits; k += simd::kBytes)
        bits |= simd::mask_of(simd::even_bytes(one + 2 * k) == simd::even_bytes(other + 2 * k))
                << k;
      return bits;
    };
    const std::uint64_t inside = simd::low_bits(n - 1 - first);
    const std::uint64_t above = has_short_row ? inside : 0;
    const std::uint64_t below = has_row_below ? inside : 0;
    const std::uint64_t long_right = equal(upper + 1, upper + 2) & inside;
    const std::uint64_t short_right =
        equal(middle + 1, middle + 2) & above & simd::low_bits(n - 2 - first);
    const std::uint64_t up_left = equal(middle, upper + 1) & above;
    const std::uint64_t up_right = equal(middle + 1, upper + 2) & above;
    const std::uint64_t down_left = equal(middle, lower + 1) & below;
    const std::uint64_t down_right = equal(middle + 1, lower + 2) & below;

    PairLinks& links = links_[(pair + word) * vectors_ + word / simd::kQuads];
    const int lane = word % simd::kQuads;
    links.long_right.lane[lane] = long_right;
    links.short_right.lane[lane] = short_right;
    links.up_left.lane[lane] = up_left;
    links.up_right.lane[lane] = up_right;
    links.down_left.lane[lane] = down_left;
    links.down_right.lane[lane] = down_right;
  }

  Floor floor_;
  int pairs_;
  int words_;    ///< in a row
  int vectors_;  ///< in a diagonal
  int built_ = 0;
  PairLinks* links_;
  std::array<TilePlane, 3> planes_;
};

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
