#pragma once

#include "kernels/core/puzzle.hpp"
#include "kernels/text/line.hpp"

namespace gridbfs::text {

/// Validates the values of a case of size N as they are read. If N is out of the puzzle's range,
/// every value is rejected.
struct CaseBody {
  CaseBody(const core::Puzzle& of, std::uint64_t size);

  /// Returns the length of the valid prefix of `values`, and adds its markers to `markers`.
  std::size_t count_valid(Values values);
  /// Adds values to the case. Returns false if they are invalid or too many, or complete a case
  /// that lacks its marker.
  bool add(Values values);
  /// Returns true if a line can hold that many values.
  [[nodiscard]] bool fits_line(std::size_t values) const {
    return n > 0 && values > 0 && (values == width || values % width == 0);
  }
  [[nodiscard]] bool is_complete() const { return count == needed; }
  /// Returns the error that explains why the line's values, from token `from` on, are invalid.
  /// `size` is the line that holds N.
  [[nodiscard]] InputError error(const Line& size, const Line& line, std::size_t from = 0) const;

  const core::Puzzle* puzzle;
  int n;
  std::size_t width;  ///< of a line in the contest format
  std::size_t needed;
  std::size_t count = 0;
  std::size_t markers = 0;
};

}  // namespace gridbfs::text
