// A validated input, in the one form that every puzzle and kernel shares.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/core/buffer.hpp"

namespace gridbfs::core {

/// Readable bytes on both sides of a grid's values, so that vector loads need no tail handling.
inline constexpr std::size_t kGridPadding = 256;

/// The size N, and the values after it, one a byte, in the order of the file.
struct Grid {
  int n = 0;
  std::span<const std::uint8_t> values;
};

/// A grid that owns its values, without padding: for making inputs, not for solving them.
struct Draft {
  int n = 0;
  std::vector<std::uint8_t> values;

  [[nodiscard]] Grid view() const { return {n, values}; }
  bool operator==(const Draft&) const = default;
};

/// Grids of one puzzle, packed into one padded block of memory that is reused.
class GridList {
 public:
  /// Room for the next grid: `count` values, the first `kept` of them written already. Vector
  /// stores may run into the padding after them.
  std::uint8_t* reserve(std::size_t count, std::size_t kept = 0);
  /// Makes a grid of the first `count` reserved values.
  void commit(int n, std::size_t count);
  void add(Grid grid);
  /// Keeps the first `count` grids.
  void truncate(std::size_t count);

  /// Valid until the list changes.
  [[nodiscard]] std::span<const Grid> grids() const { return grids_; }
  [[nodiscard]] std::size_t size() const { return grids_.size(); }
  [[nodiscard]] std::size_t capacity() const { return memory_.capacity(); }
  [[nodiscard]] std::size_t bytes() const { return used_; }

 private:
  Buffer memory_;
  std::vector<Grid> grids_;
  std::size_t used_ = 0;
};

}  // namespace gridbfs::core
