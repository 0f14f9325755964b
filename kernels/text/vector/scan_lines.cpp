// The SIMD part of the fixed-width fast path (fixed_width_scan.hpp). With LF line ends the whole
// text is alternating digits and separators, and one pass does everything. Longer line ends break
// that stride, so such a text is validated first and decoded in a second pass.
#include "kernels/core/simd.hpp"
#include "kernels/text/fixed_width_scan.hpp"

namespace gridbfs::text {
namespace {

using simd::Bytes;
using simd::load;

constexpr std::size_t kStep = simd::kBytes;

/// The result is not 0 in the lanes where `value > limit`. On AVX2 an unsigned comparison is slower
/// than this.
Bytes excess(Bytes value, Bytes limit) { return xsimd::max(value, limit) ^ limit; }

std::uint64_t nonzero_bytes(Bytes v) { return simd::mask_of(v == Bytes(0)) ^ simd::kEveryByte; }

/// Returns 0, 1, or 2 for more, which is enough to validate the number of markers.
int saturating_count(std::uint64_t bits) {
  return static_cast<int>(bits != 0) + static_cast<int>((bits & (bits - 1)) != 0);
}

/// Returns all ones in the first `count` lanes, for a count from -kStep to 2 * kStep.
Bytes first_lanes(std::ptrdiff_t count) {
  static constexpr auto kRamp = [] {
    std::array<std::uint8_t, 4 * kStep> ramp{};
    for (std::size_t k = 0; k < 2 * kStep; ++k) ramp[k] = 0xFF;
    return ramp;
  }();
  return load(kRamp.data() + 2 * kStep - count);
}

/// Once the pattern is subtracted, a separator is 0 and a digit is its value above the lowest.
template <bool kMarked>
std::ptrdiff_t scan_pairs(const FixedWidthLayout& layout, const std::uint8_t* text,
                          std::size_t size, std::uint8_t* values) {
  const std::uint8_t* const low = layout.low;
  const std::size_t period = layout.period;
  const Bytes lowest(layout.min_value);
  const Bytes marker(static_cast<std::uint8_t>(layout.marker - layout.min_value));
  Bytes any_bits(0);
  Bytes highest(0);
  Bytes marked_once(0);
  Bytes marked_twice(0);
  const auto take = [&](Bytes first, Bytes second, std::uint8_t* to) {
    any_bits |= first | second;
    Bytes digits = simd::even_bytes(first, second);
    (digits + lowest).store_unaligned(to);
    if constexpr (kMarked) {
      const Bytes marked = simd::keep(digits == marker, marker);
      marked_twice |= marked_once & marked;
      marked_once |= marked;
      digits ^= marked;
    }
    highest = xsimd::max(highest, digits);
  };

  for (std::size_t begin = 0; begin < size; begin += period) {
    const std::size_t length = size - begin < period ? size - begin : period;
    const auto at = [&](std::size_t k) { return load(text + begin + k) - load(low + k); };
    std::uint8_t* to = values + begin / 2;
    std::size_t k = 0;
#pragma GCC unroll 2
    for (; k + 2 * kStep <= length; k += 2 * kStep, to += kStep) take(at(k), at(k + kStep), to);
    if (k == length) continue;
    const auto rest = static_cast<std::ptrdiff_t>(length - k);
    take(at(k) & first_lanes(rest), at(k + kStep) & first_lanes(rest - simd::kBytes), to);
  }
  constexpr std::uint64_t kSeparators = 0xAAAAAAAAAAAAAAAA;
  const Bytes range(static_cast<std::uint8_t>(layout.max_value - layout.min_value));
  const std::uint64_t errors =
      (nonzero_bytes(any_bits) & kSeparators) | nonzero_bytes(excess(highest, range));
  if (errors != 0) return -1;
  return saturating_count(nonzero_bytes(marked_once)) +
         saturating_count(nonzero_bytes(marked_twice));
}

bool matches_layout(const FixedWidthLayout& layout, const std::uint8_t* text, std::size_t size) {
  for (std::size_t begin = 0; begin < size; begin += layout.period) {
    const std::size_t length = size - begin < layout.period ? size - begin : layout.period;
    const auto errors_at = [&](std::size_t k) {
      return excess(load(text + begin + k) - load(layout.low + k), load(layout.span + k));
    };
    Bytes errors(0);
    std::size_t k = 0;
#pragma GCC unroll 4
    for (; k + kStep <= length; k += kStep) errors |= errors_at(k);
    const std::uint64_t tail = simd::low_bits(static_cast<std::ptrdiff_t>(length - k));
    if ((nonzero_bytes(errors) | (nonzero_bytes(errors_at(k)) & tail)) != 0) return false;
  }
  return true;
}

/// Extracts the digits at every second byte into consecutive values.
void pack_run(const std::uint8_t* text, std::size_t count, std::uint8_t* values) {
#pragma GCC unroll 2
  for (std::size_t k = 0; k < count; k += kStep) {
    (simd::even_bytes(text + 2 * k) & Bytes(15)).store_unaligned(values + k);
  }
}

void pack_digits(const FixedWidthLayout& layout, const std::uint8_t* text, std::size_t lines,
                 std::uint8_t* values) {
  const std::size_t width = layout.line_values;
  const std::size_t line_bytes = layout.line_bytes;
  if (line_bytes <= 16) {
    const std::size_t group = 16 / line_bytes;
    const std::array<std::uint8_t, 16> offsets = layout.digit_offsets;
#pragma GCC unroll 4
    for (std::size_t line = 0; line < lines; line += group) {
      simd::pick_bytes(text + line * line_bytes, offsets.data(), group * width,
                       values + line * width);
    }
  } else {
    for (std::size_t line = 0; line < lines; ++line) {
      pack_run(text + line * line_bytes, width, values + line * width);
    }
  }
}

/// Returns -1 if a value above the range is not the marker.
std::ptrdiff_t count_markers(const FixedWidthLayout& layout, const std::uint8_t* values,
                             std::size_t count) {
  const Bytes max_value(layout.max_value);
  const Bytes marker(static_cast<std::uint8_t>(layout.marker));
  std::ptrdiff_t markers = 0;
  std::uint64_t invalid_values = 0;
  for (std::size_t k = 0; k < count; k += kStep) {
    const Bytes v = load(values + k);
    const std::uint64_t inside = simd::low_bits(static_cast<std::ptrdiff_t>(count - k));
    const std::uint64_t marked = simd::mask_of(v == marker) & inside;
    markers += saturating_count(marked);
    invalid_values |= (nonzero_bytes(excess(v, max_value)) & inside) ^ marked;
  }
  return invalid_values == 0 ? markers : -1;
}

}  // namespace

template <core::Isa isa>
[[gnu::flatten]] std::ptrdiff_t ScanLines<isa>::run(const FixedWidthLayout& layout,
                                                    const char* text, std::size_t lines,
                                                    std::uint8_t* values) {
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text);
  const std::size_t size = lines * layout.line_bytes;
  const bool marked = layout.marker != core::Syntax::kNoMarker;
  if (layout.line_bytes == 2 * layout.line_values) {
    return marked ? scan_pairs<true>(layout, bytes, size, values)
                  : scan_pairs<false>(layout, bytes, size, values);
  }
  if (!matches_layout(layout, bytes, size)) return -1;
  pack_digits(layout, bytes, lines, values);
  if (!marked) return 0;
  return count_markers(layout, values, lines * layout.line_values);
}

template struct ScanLines<simd::kIsa>;

}  // namespace gridbfs::text
