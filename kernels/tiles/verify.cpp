// The checker for tiles. Any shortest path to the goal is right, so the output is walked step by
// step; the right answer only supplies the goal and the length.

#include <fmt/format.h>

#include "kernels/text/checker.hpp"
#include "kernels/tiles/floor.hpp"
#include "kernels/tiles/tiles.hpp"

namespace gridbfs::tiles {
namespace {

/// Returns why the step between two labels is illegal; empty if it is legal.
std::string step_fault(const Floor& floor, std::int64_t from, std::int64_t to) {
  const auto tile = static_cast<int>(from - 1);
  const Links neighbours = floor.neighbours_of(floor.row_of(tile), tile);
  for (int direction = 0; direction < kDirections; ++direction) {
    if ((neighbours & link(direction)) == 0 || from + floor.steps()[direction] != to) continue;
    const int own = floor.halves[Floor::own_half(tile, direction)];
    const int facing = floor.halves[floor.facing_half(tile, direction)];
    return own == facing ? "" : fmt::format("their touching halves are {} and {}", own, facing);
  }
  return "they do not touch";
}

/// Returns the fault of the label at `place` in the path, counted from 1; empty if it has none.
std::string label_fault(const Floor& floor, std::int64_t place, std::int64_t before,
                        std::int64_t label) {
  if (label < 1 || label > floor.tiles()) {
    return fmt::format("there is no tile {} (place {} of the path); labels run from 1 to {}", label,
                       place, floor.tiles());
  }
  if (place == 1) return label == 1 ? "" : fmt::format("the path starts at tile {}, not 1", label);
  const std::string fault = step_fault(floor, before, label);
  if (fault.empty()) return "";
  return fmt::format("step {} from tile {} to tile {} is illegal: {}", place - 1, before, label,
                     fault);
}

/// Returns why a legal path is not the answer; empty if it is.
std::string end_fault(core::AnswerView right, std::int64_t length, std::int64_t last) {
  if (last != right.goal) {
    return fmt::format("the path ends at tile {}, but the goal is tile {}, the highest in reach",
                       last, right.goal);
  }
  if (length == right.value) return "";
  return fmt::format("the path of {} tiles is longer than the shortest, which has {}", length,
                     right.value);
}

/// Follows a path through many labels at once. It only tells how many of them are right, and knows
/// the row that it is in, so it needs no division.
class Follower {
 public:
  explicit Follower(const Floor& floor) : floor_(floor), row_end_(floor.n) {}

  /// Goes on from tile 1, or from where it stopped. Returns how many of the labels are legal steps.
  std::size_t follow(std::span<const std::uint32_t> labels) {
    const std::ptrdiff_t n = floor_.n;
    const std::ptrdiff_t tiles = floor_.tiles();
    const std::uint8_t* const halves = floor_.halves;
    std::ptrdiff_t tile = tile_;
    std::ptrdiff_t begin = row_begin_;
    std::ptrdiff_t end = row_end_;
    std::size_t count = 0;
    for (; count < labels.size(); ++count) {
      const std::ptrdiff_t next = std::ptrdiff_t{labels[count]} - 1;
      const std::ptrdiff_t low = std::min(tile, next);
      const std::ptrdiff_t step = std::max(tile, next) - low;
      if (next >= begin && next < end) {
        if (step != 1 || halves[2 * low + 1] != halves[2 * low + 2]) break;
      } else {
        // A row and the next hold 2N - 1 tiles, and a half lies that many above the one it touches.
        const std::ptrdiff_t other_length = 2 * n - 1 - (end - begin);
        const std::ptrdiff_t other = next < begin ? begin - other_length : end;
        if (next < std::max<std::ptrdiff_t>(other, 0) ||
            next >= std::min(other + other_length, tiles))
          break;
        const std::ptrdiff_t upper_half = 2 * low + (step - (n - 1));
        if ((step != n && step != n - 1) || halves[upper_half] != halves[upper_half + 2 * n - 1])
          break;
        begin = other;
        end = other + other_length;
      }
      tile = next;
    }
    tile_ = tile;
    row_begin_ = begin;
    row_end_ = end;
    return count;
  }

 private:
  Floor floor_;
  std::ptrdiff_t tile_ = 0;
  std::ptrdiff_t row_begin_ = 0;
  std::ptrdiff_t row_end_;
};

/// Returns the verdict on a legal path, whose length stood on `first_line`. A length that is too
/// small cuts the path short; before another case, only the line can tell.
Verdict finish(const std::string& fault, std::int64_t length, text::NumberReader& output,
               bool is_last, std::size_t first_line) {
  const bool can_tell = is_last || (!fault.empty() && output.line() > first_line);
  const auto more = static_cast<std::int64_t>(can_tell ? output.take_rest(!is_last) : 0);
  const Verdict::Kind kind = fault.empty() ? Verdict::Kind::malformed : Verdict::Kind::wrong;
  if (more > 0)
    return {kind, fmt::format("the length is {}, but {} labels follow", length, length + more)};
  return fault.empty() ? Verdict{} : Verdict{kind, fault};
}

}  // namespace

Verdict verify(core::Grid grid, core::AnswerView right, text::NumberReader& output, bool is_last) {
  const Floor floor(grid);
  const std::optional<std::int64_t> length = output.next();
  if (!length) return output.malformed("the length of the path");
  if (*length < 1) {
    return {Verdict::Kind::wrong,
            fmt::format("the length is {}, but a path holds at least tile 1", *length)};
  }

  const std::size_t first_line = output.line();
  // The labels after a fault are read too, so that the next case starts in the right place.
  std::string fault;
  std::int64_t last = 0;
  Follower follower(floor);
  std::array<std::uint32_t, 512> room;
  for (std::int64_t done = 0; done < *length;) {
    const std::size_t most = std::min<std::int64_t>(room.size(), *length - done);
    const auto labels =
        std::span(room).first(done == 0 ? 0 : output.take_plain({room.data(), most}));
    if (!labels.empty()) {
      const std::size_t legal = follower.follow(labels);
      const std::int64_t before = legal == 0 ? last : labels[legal - 1];
      if (fault.empty() && legal < labels.size())
        fault = label_fault(floor, done + legal + 1, before, labels[legal]);
      done += std::ssize(labels);
      last = labels.back();
      continue;
    }
    const std::optional<std::int64_t> label = output.next();
    if (!label && fault.empty())
      return output.malformed(fmt::format("label {} of {}", done + 1, *length));
    if (!label) break;
    if (fault.empty()) fault = label_fault(floor, done + 1, last, *label);
    if (fault.empty() && done > 0) follower.follow(std::array{static_cast<std::uint32_t>(*label)});
    ++done;
    last = *label;
  }
  if (!fault.empty()) return {Verdict::Kind::wrong, fault};
  return finish(end_fault(right, *length, last), *length, output, is_last, first_line);
}

}  // namespace gridbfs::tiles
