// The checker for tiles. Any shortest path to the goal is right, so the output is walked step by
// step; the right answer only supplies the goal and the length.
#include <fmt/format.h>

#include "kernels/text/number_reader.hpp"
#include "kernels/tiles/floor.hpp"
#include "kernels/tiles/tiles.hpp"

namespace gridbfs::tiles {
namespace {

/// Why the step between two labels is illegal; empty if it is legal.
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

/// The fault of the label at `place` in the path, counted from 1; empty if it has none.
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

}  // namespace

Verdict verify(core::Grid grid, core::AnswerView right, text::NumberReader& output) {
  const Floor floor(grid);
  const std::optional<std::int64_t> length = output.next();
  if (!length) return output.malformed("the length of the path");
  if (*length < 1) {
    return {Verdict::Kind::wrong,
            fmt::format("the length is {}, but a path holds at least tile 1", *length)};
  }

  // The labels after a fault are read too, so that the next case starts in the right place.
  std::string fault;
  std::int64_t last = 0;
  for (std::int64_t place = 1; place <= *length; ++place) {
    const std::optional<std::int64_t> label = output.next();
    if (!label && fault.empty()) {
      return output.malformed(fmt::format("label {} of {}", place, *length));
    }
    if (!label) break;
    if (fault.empty()) fault = label_fault(floor, place, last, *label);
    last = *label;
  }
  if (fault.empty() && last != right.path.back()) {
    fault = fmt::format("the path ends at tile {}, but the goal is tile {}, the highest in reach",
                        last, right.path.back());
  }
  if (fault.empty() && *length != right.value) {
    fault = fmt::format("the path of {} tiles is longer than the shortest, which has {}", *length,
                        right.value);
  }
  return {fault.empty() ? Verdict::Kind::accepted : Verdict::Kind::wrong, fault};
}

}  // namespace gridbfs::tiles
