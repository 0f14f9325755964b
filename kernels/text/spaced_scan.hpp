// The second fast path. It takes single digits between any ASCII separators, so lines may differ in
// length. Like the first (fixed_width_scan.hpp), it reports only how much of the text is valid, and
// no errors.
#pragma once

#include <cstdint>

#include "kernels/core/isa.hpp"

namespace gridbfs::text {

/// The prefix of a text that a scan has consumed.
struct Scanned {
  std::size_t bytes = 0;
  std::size_t values = 0;
  std::size_t lines = 0;
};

// Both scans read up to 128 bytes past the text, and write up to 128 past the values that they take
// or could take.

template <core::Isa>
struct ScanSpacedLines {
  /// Takes whole lines for as long as each holds a multiple of `width` values, and all together
  /// hold at most `most`.
  static Scanned run(const char* text, std::size_t size, std::size_t width, std::size_t most,
                     std::uint8_t* values);
};

template <core::Isa>
struct ScanSpacedValues {
  /// Takes a part of one line, which ends on a separator.
  static Scanned run(const char* text, std::size_t size, std::uint8_t* values);
};

struct SpacedScanner {
  explicit SpacedScanner(core::Isa isa)
      : lines(core::builds_of<ScanSpacedLines>()[index_of(isa)]),
        values(core::builds_of<ScanSpacedValues>()[index_of(isa)]) {}

  decltype(&ScanSpacedLines<core::kBuiltIsas[0]>::run) lines;
  decltype(&ScanSpacedValues<core::kBuiltIsas[0]>::run) values;
};

}  // namespace gridbfs::text
