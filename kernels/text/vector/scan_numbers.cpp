// Decodes a run of numbers of one layout (number_scan.hpp). Each gets eight bytes of a vector, and
// neighbouring digits are then combined by three multiply-add steps:
//
//     0 0 2 4 9 7 5 0    ->    00 24 97 50    ->    0024 9750    ->    00249750
#include <cstring>

#include "kernels/core/simd.hpp"
#include "kernels/text/number_scan.hpp"

namespace gridbfs::text {
namespace {
inline namespace GRIDBFS_ISA {

using simd::Bytes;
using simd::Halves;
using simd::Quads;
using simd::Words;

/// Returns how many of up to `most` numbers have the layout of the first one. In such a number,
/// each byte equals the byte at the same offset in the previous number, or both are digits.
std::size_t count_same_layout(const char* text, NumberLayout layout, std::size_t most) {
  const std::size_t period = layout.bytes();
  for (std::size_t at = period; at < most * period; at += simd::kBytes) {
    const Bytes bytes = simd::load(text + at);
    const Bytes before = simd::load(text + at - period);
    const Bytes larger_digit = xsimd::max(bytes - Bytes('0'), before - Bytes('0'));
    const std::uint64_t alike =
        simd::mask_of((bytes == before) | simd::at_most(larger_digit, Bytes(9)));
    if (alike != simd::kEveryByte) return std::min(most, (at + std::countr_one(alike)) / period);
  }
  return most;
}

/// Returns eight bytes for each of a few numbers. Every other byte holds two of its digits.
Bytes pairs_of_digits(const char* first_digit, NumberLayout layout) {
  const auto eight_bytes = [&](std::size_t number) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, first_digit + number * layout.bytes(), sizeof bytes);
    return bytes;
  };
  const Quads numbers = [&]<std::size_t... k>(std::index_sequence<k...>) {
    return Quads{eight_bytes(k)...};
  }(std::make_index_sequence<simd::kQuads>{});
  // The shift drops what follows a number, and puts zeros before it.
  const auto zero_bits = static_cast<int>(8 * (NumberLayout::kMostDigits - layout.digits));
  const Bytes digits = std::bit_cast<Bytes>(numbers << zero_bits) & Bytes(0x0F);
  return std::bit_cast<Bytes>(simd::join_pairs(digits, 10));
}

Words decode(const char* first_digit, NumberLayout layout) {
  const Bytes some = pairs_of_digits(first_digit, layout);
  const Bytes others = pairs_of_digits(first_digit + simd::kQuads * layout.bytes(), layout);
  const Halves fours = simd::join_pairs(simd::even_bytes(some, others), 100);
  return simd::join_pairs(fours, 10'000);
}

}  // namespace GRIDBFS_ISA
}  // namespace

template <core::Isa isa>
[[gnu::flatten]] std::size_t ScanNumbers<isa>::run(const char* text, NumberLayout layout,
                                                   std::size_t most, std::uint32_t* values) {
  static_assert(simd::kWords <= kSpareValues);
  static_assert(std::endian::native == std::endian::little);
  std::uint32_t least = 1;  // A smaller number with as many digits has a leading zero.
  for (std::size_t digit = 1; digit < layout.digits; ++digit) least *= 10;

  const std::size_t count = count_same_layout(text, layout, most);
  for (std::size_t done = 0; done < count; done += simd::kWords) {
    const Words numbers = decode(text + done * layout.bytes() + layout.gap, layout);
    numbers.store_unaligned(values + done);
    const std::uint32_t padded = simd::mask_of(simd::at_most(numbers, Words(least - 1)));
    if (padded != 0) return std::min(count, done + std::countr_zero(padded));
  }
  return count;
}

template struct ScanNumbers<simd::kIsa>;

}  // namespace gridbfs::text
