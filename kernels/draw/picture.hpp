// What the pictures of both puzzles share.
#pragma once

#include <string>
#include <string_view>

#include "kernels/core/puzzle.hpp"
#include "kernels/draw/svg.hpp"
#include "kernels/output/counted.hpp"

namespace gridbfs::draw {

/// Where the board's corner stands, below the heading.
inline constexpr Point kBoardCorner{24, 76};
/// A picture is never narrower than its captions.
inline constexpr double kLeastWidth = 560;

inline void heading(Svg& svg, std::string_view title, std::string_view facts) {
  svg.text({kBoardCorner.x, 26}, title, {.size = 17, .bold = true});
  svg.text({kBoardCorner.x, 51}, facts, {.colour = kFaintInk});
}

/// Calls `run(first, length, key)` for each run of equal `key(k)` in [0, count).
void for_each_run(int count, auto key, auto run) {
  for (int first = 0, end = 0; first < count; first = end) {
    const auto value = key(first);
    while (end < count && key(end) == value) ++end;
    run(first, end - first, value);
  }
}

/// `text` in the terminal style with the given SGR code, if colour is on.
inline std::string styled(core::TextStyle style, std::string_view code, std::string_view text) {
  return style.colour ? fmt::format("\x1b[{}m{}\x1b[0m", code, text) : std::string(text);
}

inline void end_line(std::string& out) {
  out.erase(out.find_last_not_of(' ') + 1);
  out += '\n';
}

}  // namespace gridbfs::draw
