// The checker's fast path. Most labels of a path have as many digits as the previous one, so their
// offsets are known in advance, and one vector decodes several at once.
#pragma once

#include "kernels/core/isa.hpp"

namespace gridbfs::text {

/// The layout of a number in a text: `gap` bytes of white space, then `digits` digits.
struct NumberLayout {
  static constexpr std::size_t kWidestGap = 7;
  static constexpr std::size_t kMostDigits = 8;

  std::size_t gap = 0;
  std::size_t digits = 0;

  [[nodiscard, gnu::always_inline]] std::size_t bytes() const { return gap + digits; }
};

/// A run is decoded this many numbers at a time, which is a whole number of vectors.
inline constexpr std::size_t kLongestRun = 512;
/// A vector may go this many values past the last one.
inline constexpr std::size_t kSpareValues = 16;

template <core::Isa>
struct ScanNumbers {
  /// The text starts with a number of this layout. Decodes up to `most` numbers, for as long as
  /// they have the same gap, as many digits, and no leading zero. Returns how many there are; the
  /// last one may have more digits. Reads up to 256 bytes past the end of `most` numbers.
  static std::size_t run(const char* text, NumberLayout layout, std::size_t most,
                         std::uint32_t* values);
};

}  // namespace gridbfs::text
