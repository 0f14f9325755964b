// A row of the board as the bits of a word, or of each lane of a vector. Bit c is column c, so the
// lowest set bit is the leftmost cell, and a move to the right is a shift to the left.
//
// Vector sources use these too, so none may be left out of line (see core/simd.hpp).
#pragma once

namespace gridbfs::shark {

template <class Bits>
[[gnu::always_inline]] inline Bits moved_right(Bits row) {
  return row + row;
}

template <class Bits>
[[gnu::always_inline]] inline Bits moved_left(Bits row) {
  return row >> 1;
}

/// The cells of a row that are one move from a marked one, given the rows above and below it.
template <class Bits>
[[gnu::always_inline]] inline Bits neighbours(Bits above, Bits row, Bits below) {
  return (above | below) | (moved_right(row) | moved_left(row));
}

/// The leftmost marked cell alone.
template <class Bits>
[[gnu::always_inline]] inline Bits leftmost(Bits row) {
  return row & (Bits(0) - row);
}

}  // namespace gridbfs::shark
