// The scan for any spacing (spaced_scan.hpp). It works as the first stage of simdjson does
// (Langdale and Lemire, "Parsing Gigabytes of JSON per Second", 2019): each 64 bytes become masks
// with a bit for each byte, and the rules are tested on whole masks.
#include "kernels/core/simd.hpp"
#include "kernels/text/spaced_scan.hpp"

namespace gridbfs::text {
namespace {

using Mask = std::uint64_t;

constexpr std::size_t kBlock = 64;

struct BlockMasks {
  Mask digits = 0;
  Mask line_ends = 0;  ///< The CR of a CRLF counts as a separator.
  Mask errors = 0;     ///< any other byte, a digit after a digit, and all past the text's end
};

BlockMasks masks_of(const std::uint8_t* block, std::size_t bytes_left, bool follows_digit) {
  BlockMasks masks;
  Mask known = 0;
  for (int at = 0; at < static_cast<int>(kBlock); at += simd::kBytes) {
    const simd::Bytes bytes = simd::load(block + at);
    const auto is = [&](char c) { return bytes == simd::Bytes(c); };
    const auto is_within = [&](char low, char high) {
      const simd::Bytes above = bytes - simd::Bytes(low);
      return xsimd::min(above, simd::Bytes(high - low)) == above;
    };
    const Mask digits = simd::mask_of(is_within('0', '9'));
    const Mask before_lf = simd::mask_of(simd::load(block + at + 1) == simd::Bytes('\n'));
    const Mask line_ends = simd::mask_of(is('\n')) | (simd::mask_of(is('\r')) & ~before_lf);
    const Mask spaces = simd::mask_of(is(' ') | is_within('\t', '\r') | is(',') | is(';') |
                                      is('"') | is('\'') | is('[') | is(']'));
    masks.digits |= digits << at;
    masks.line_ends |= line_ends << at;
    known |= (digits | spaces) << at;
  }
  const Mask after_digit = (masks.digits << 1) | Mask{follows_digit};
  masks.errors = ~known | (masks.digits & after_digit) |
                 ~simd::low_bits(static_cast<std::ptrdiff_t>(bytes_left));
  return masks;
}

/// `below_first` returns the bits below the lowest 1, or all bits if there is none. `up_to_last`
/// returns the bits up to the highest 1.
Mask below_first(Mask mask) { return (mask - 1) & ~mask; }
Mask up_to_last(Mask mask) { return ~Mask{0} >> std::countl_zero(mask); }

/// The shuffle table for left-packing: for each 8-bit mask, the offsets of its 1s and their count.
struct PackingTable {
  std::uint8_t offsets[257][8];  // `pick_bytes` reads past the last entry.
  std::uint8_t counts[256];
};

constexpr PackingTable kPacking = [] {
  PackingTable table{};
  for (int mask = 0; mask < 256; ++mask) {
    for (std::uint8_t offset = 0; offset < 8; ++offset) {
      if ((mask >> offset & 1) == 0) continue;
      table.offsets[mask][table.counts[mask]] = offset;
      ++table.counts[mask];
    }
  }
  return table;
}();

/// Writes the values of a block's digits, and returns their count.
std::size_t pack_block(const std::uint8_t* block, Mask digits, std::uint8_t* values) {
  std::size_t count = 0;
#pragma GCC unroll 8
  for (std::size_t at = 0; at < kBlock; at += 8) {
    const auto eight = static_cast<std::uint8_t>(digits >> at);
    simd::pick_bytes(block + at, kPacking.offsets[eight], kPacking.counts[eight], values + count);
    count += kPacking.counts[eight];
  }
  return count;
}

/// Returns the block's line ends at which the digit count is not a multiple of `width`. Only the
/// first of them is reliable. `before` is the number of digits before the block.
Mask misplaced_ends(const BlockMasks& masks, std::size_t before, std::size_t width) {
  if (width == 2) {
    // Prefix XOR: each bit becomes the sum of the digits up to it, modulo 2.
    Mask is_odd = masks.digits ^ (before & 1);
    for (int shift = 1; shift < static_cast<int>(kBlock); shift *= 2) is_odd ^= is_odd << shift;
    return is_odd & masks.line_ends;
  }
  for (Mask ends = masks.line_ends; ends != 0; ends &= ends - 1) {
    if ((before + std::popcount(masks.digits & below_first(ends))) % width != 0) return ends;
  }
  return 0;
}

/// Returns the digits of a block after its first `count`.
Mask digits_after(Mask digits, std::size_t count) {
  if (count >= kBlock) return 0;
  for (std::size_t k = 0; k < count; ++k) digits &= digits - 1;
  return digits;
}

}  // namespace

template <core::Isa isa>
[[gnu::flatten]] Scanned ScanSpacedLines<isa>::run(const char* text, std::size_t size,
                                                   std::size_t width, std::size_t most,
                                                   std::uint8_t* values) {
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text);
  if (size > 0 && text[size - 1] == '\r') --size;  // An LF may be still to come.
  Scanned taken;
  std::size_t count = 0;
  bool follows_digit = false;
  for (std::size_t at = 0; at < size; at += kBlock) {
    const BlockMasks masks = masks_of(bytes + at, size - at, follows_digit);
    const Mask stops = masks.errors | misplaced_ends(masks, count, width) |
                       digits_after(masks.digits, most - count);
    const Mask ends = masks.line_ends & below_first(stops);
    if (ends != 0) {
      taken.bytes = at + std::bit_width(ends);
      taken.values = count + std::popcount(masks.digits & up_to_last(ends));
      taken.lines += std::popcount(ends);
    }
    count += pack_block(bytes + at, masks.digits, values + count);
    if (stops != 0) break;
    follows_digit = masks.digits >> (kBlock - 1) != 0;
  }
  return taken;
}

template <core::Isa isa>
[[gnu::flatten]] Scanned ScanSpacedValues<isa>::run(const char* text, std::size_t size,
                                                    std::uint8_t* values) {
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text);
  Scanned taken;
  bool follows_digit = false;
  for (Mask stops = 0; stops == 0 && taken.bytes < size;) {
    const BlockMasks masks = masks_of(bytes + taken.bytes, size - taken.bytes, follows_digit);
    stops = masks.errors | masks.line_ends;
    taken.values +=
        pack_block(bytes + taken.bytes, masks.digits & below_first(stops), values + taken.values);
    taken.bytes += std::countr_zero(stops);
    follows_digit = masks.digits >> (kBlock - 1) != 0;
  }
  if (taken.bytes > 0 && text[taken.bytes - 1] == '\r') --taken.bytes;  // The CR ends the line.
  // The last digit may be the start of a longer token.
  if (taken.bytes > 0 && text[taken.bytes - 1] >= '0' && text[taken.bytes - 1] <= '9') {
    --taken.bytes;
    --taken.values;
  }
  return taken;
}

template struct ScanSpacedLines<simd::kIsa>;
template struct ScanSpacedValues<simd::kIsa>;

}  // namespace gridbfs::text
