#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "kernels/core/buffer.hpp"

namespace gridbfs::core {

/// A number (seconds, or a path's length) and, where the puzzle asks for one, a path of labels.
struct AnswerView {
  std::int64_t value = 0;
  std::span<const std::uint32_t> path;  ///< empty if paths were not wanted
  std::uint32_t goal = 0;               ///< the last label of the path, even then

  bool operator==(const AnswerView& other) const {
    return value == other.value && goal == other.goal && std::ranges::equal(path, other.path);
  }
};

/// The answers to a span of grids, in memory that is reused. The members that kernels call are out
/// of line, so that vector sources instantiate no container.
class Answers {
 public:
  void reset(std::size_t count);
  void set(std::size_t index, std::int64_t value, std::uint32_t goal = 0);

  /// Reports and the checker need only a path's length and goal. A kernel may then `set` those.
  void want_paths(bool wanted) { wants_paths_ = wanted; }
  [[nodiscard]] bool wants_paths() const { return wants_paths_; }

  /// Room for a path of up to `most` labels. `set_path` keeps the first `length` of them.
  std::uint32_t* path_room(std::size_t most);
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
  bool wants_paths_ = true;
};

}  // namespace gridbfs::core
