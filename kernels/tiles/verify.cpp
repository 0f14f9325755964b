// The checker for tiles. Any shortest path to the goal is correct, so the output is validated step
// by step; the expected answer only supplies the goal and the length.

#include <fmt/format.h>

#include "kernels/text/checker.hpp"
#include "kernels/tiles/step_check.hpp"
#include "kernels/tiles/tiles.hpp"

namespace gridbfs::tiles {
namespace {

/// Returns why the step between two labels is illegal; empty if it is legal.
std::string step_error(const Floor& floor, std::int64_t from, std::int64_t to) {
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

/// Returns the error in the label at `position` (from 1) of the path; empty if there is none.
std::string label_error(const Floor& floor, std::int64_t position, std::int64_t previous,
                        std::int64_t label) {
  if (label < 1 || label > floor.tiles()) {
    return fmt::format("there is no tile {} (position {} of the path); labels run from 1 to {}",
                       label, position, floor.tiles());
  }
  if (position == 1)
    return label == 1 ? "" : fmt::format("the path starts at tile {}, not 1", label);
  const std::string error = step_error(floor, previous, label);
  if (error.empty()) return "";
  return fmt::format("step {} from tile {} to tile {} is illegal: {}", position - 1, previous,
                     label, error);
}

/// Returns why a legal path is not the answer; empty if it is.
std::string end_error(core::AnswerView expected, std::int64_t length, std::int64_t last) {
  if (last != expected.goal) {
    return fmt::format("the path ends at tile {}, but the goal is tile {}, the highest in reach",
                       last, expected.goal);
  }
  if (length == expected.value) return "";
  return fmt::format("the path of {} tiles is longer than the shortest, which has {}", length,
                     expected.value);
}

/// Returns the first error in a run of labels that follows `done` others; empty if there is none.
std::string run_error(const Floor& floor, std::optional<core::Isa> isa, std::int64_t done,
                      std::int64_t previous, std::span<const std::uint32_t> labels) {
  static constexpr auto kStepChecks = core::builds_of<CheckSteps>();
  // The fast check does not see the step that leads into the run.
  if (isa && kStepChecks[index_of(*isa)](floor, labels)) labels = labels.first(1);
  for (const std::uint32_t label : labels) {
    std::string error = label_error(floor, ++done, previous, label);
    if (!error.empty()) return error;
    previous = label;
  }
  return "";
}

/// Returns the verdict on a legal path whose length was on `first_line`. A length that is too small
/// leaves labels unread. If another case follows, only the line breaks can tell those labels from
/// that case's output.
Verdict finish(const std::string& error, std::int64_t length, text::NumberReader& output,
               bool is_last, std::size_t first_line) {
  const bool can_tell = is_last || (!error.empty() && output.line() > first_line);
  const auto extra_labels = static_cast<std::int64_t>(can_tell ? output.take_rest(!is_last) : 0);
  const Verdict::Kind kind = error.empty() ? Verdict::Kind::malformed : Verdict::Kind::wrong;
  if (extra_labels > 0)
    return {kind,
            fmt::format("the length is {}, but {} labels follow", length, length + extra_labels)};
  return error.empty() ? Verdict{} : Verdict{kind, error};
}

}  // namespace

Verdict verify(core::Grid grid, core::AnswerView expected, text::NumberReader& output,
               bool is_last) {
  const Floor floor(grid);
  const std::optional<std::int64_t> length = output.next();
  if (!length) return output.malformed("the length of the path");
  if (*length < 1) {
    return {Verdict::Kind::wrong,
            fmt::format("the length is {}, but a path holds at least tile 1", *length)};
  }

  const std::size_t first_line = output.line();
  // The labels after an error are read too, so that the next case starts at the right position.
  std::string error;
  std::int64_t last = 0;
  for (std::int64_t done = 0; done < *length;) {
    const std::span<const std::uint32_t> labels = output.take_run(*length - done);
    if (!labels.empty()) {
      if (error.empty()) error = run_error(floor, output.isa(), done, last, labels);
      done += std::ssize(labels);
      last = labels.back();
      continue;
    }
    const std::optional<std::int64_t> label = output.next();
    if (!label && error.empty())
      return output.malformed(fmt::format("label {} of {}", done + 1, *length));
    if (!label) break;
    if (error.empty()) error = label_error(floor, done + 1, last, *label);
    ++done;
    last = *label;
  }
  if (!error.empty()) return {Verdict::Kind::wrong, error};
  return finish(end_error(expected, *length, last), *length, output, is_last, first_line);
}

}  // namespace gridbfs::tiles
