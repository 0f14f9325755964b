// Validated inputs and their answers, in the one form that every puzzle and kernel shares.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "kernels/core/buffer.hpp"

namespace gridbfs::core {

/// This many bytes are readable on both sides of a grid's values, so that vector loads need no tail
/// handling.
inline constexpr std::size_t kGridPadding = 256;

/// The size N, and the values after it, one byte each, in the order of the file.
struct Grid {
  int n = 0;
  std::span<const std::uint8_t> values;

  /// Returns the values as a string view, for hashing.
  [[nodiscard]] std::string_view bytes() const {
    return {reinterpret_cast<const char*>(values.data()), values.size()};
  }
};

/// A grid that owns its values. It has no padding, so generators use it but kernels cannot.
struct OwnedGrid {
  int n = 0;
  std::vector<std::uint8_t> values;

  [[nodiscard]] Grid view() const { return {n, values}; }
  bool operator==(const OwnedGrid&) const = default;
};

inline OwnedGrid copy_of(Grid grid) { return {grid.n, {grid.values.begin(), grid.values.end()}}; }

/// An arena of grids: they lie back to back in one padded, reusable buffer.
class GridList {
 public:
  /// Reserves space for the `count` values of the next grid, of which `kept` are written already.
  /// Vector stores may run into the padding after them.
  std::uint8_t* reserve(std::size_t count, std::size_t kept = 0);
  /// Makes a grid of the first `count` reserved values.
  void commit(int n, std::size_t count);
  void add(Grid grid);
  /// Keeps the first `count` grids.
  void truncate(std::size_t count);

  /// The span is valid until the list changes.
  [[nodiscard]] std::span<const Grid> grids() const { return grids_; }
  [[nodiscard]] std::size_t size() const { return grids_.size(); }
  [[nodiscard]] std::size_t capacity() const { return memory_.capacity(); }
  [[nodiscard]] std::size_t bytes() const { return used_; }

 private:
  Buffer memory_;
  std::vector<Grid> grids_;
  std::size_t used_ = 0;
};

/// A number (seconds, or a path's length) and, where the puzzle asks for one, a path of labels.
struct AnswerView {
  std::int64_t value = 0;
  std::span<const std::uint32_t> path;  ///< empty if paths were not wanted
  std::uint32_t goal = 0;               ///< the last label of the path, wanted or not
  std::string_view kernel{};            ///< the kernel that computed the answer

  bool operator==(const AnswerView& other) const {
    return value == other.value && goal == other.goal && std::ranges::equal(path, other.path);
  }
};

/// The answers to a span of grids, in memory that is reused. The members that kernels call are out
/// of line, so that vector sources instantiate no container.
class Answers {
 public:
  /// Prepares `count` empty answers for the named kernel to fill in.
  void reset(std::size_t count, std::string_view kernel = {});
  void set(std::size_t index, std::int64_t value, std::uint32_t goal = 0);

  /// Reports and the checker need only a path's length and goal. If paths are not wanted, a kernel
  /// may `set` just those two.
  void want_paths(bool wanted) { wants_paths_ = wanted; }
  [[nodiscard]] bool wants_paths() const { return wants_paths_; }

  /// Reserves space for a path of up to `max_length` labels. `set_path` keeps the first `length` of
  /// them.
  std::uint32_t* reserve_path(std::size_t max_length);
  void set_path(std::size_t index, std::size_t length);

  [[nodiscard]] AnswerView operator[](std::size_t index) const;
  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] std::size_t capacity() const { return labels_.capacity(); }  ///< in bytes

 private:
  struct Entry {
    std::int64_t value = 0;
    std::size_t path_begin = 0;
    std::uint32_t path_size = 0;
    std::uint32_t goal = 0;
  };

  std::vector<Entry> entries_;
  Buffer labels_;
  std::size_t used_ = 0;
  std::string_view kernel_;
  bool wants_paths_ = true;
};

}  // namespace gridbfs::core
