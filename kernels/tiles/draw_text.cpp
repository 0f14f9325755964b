// The floor for a terminal: bricks with their values or, if those do not fit, a map.
#include <algorithm>
#include <array>

#include <fmt/ranges.h>

#include "kernels/draw/picture.hpp"
#include "kernels/tiles/floor.hpp"
#include "kernels/tiles/tiles.hpp"
#include "kernels/tiles/trace.hpp"

namespace gridbfs::tiles {
namespace {

/// In the order in which they win a character of the map.
enum Role : std::uint8_t { kOutOfReach, kInReach, kOnPath, kGoal };

struct Look {
  std::string_view frame;  ///< left of, between and right of the two values
  std::string_view dot;
  std::string_view style;
};

constexpr std::array<Look, 4> kLooks{
    {{"   ", " ", "2"}, {"[ ]", ".", "36"}, {"###", "#", "1;33"}, {"***", "*", "1;31"}}};

constexpr int kBrickWidth = 6;

std::string draw_bricks(const Floor& floor, const std::vector<Role>& roles, core::TextStyle style) {
  std::string out = "#a#b# path   *a*b* goal   [a b] in reach   left: the row's first label\n\n";
  for (int row = 0; row < floor.n; ++row) {
    out += fmt::format("{:>5}  {}", floor.row_begin(row) + 1, row % 2 == 1 ? "   " : "");
    for (int tile = floor.row_begin(row); tile < floor.row_end(row); ++tile) {
      const Look& look = kLooks[roles[tile]];
      out += draw::styled(
          style, look.style,
          fmt::format("{}{}{}{}{}", look.frame[0], floor.halves[Floor::own_half(tile, kLeft)],
                      look.frame[1], floor.halves[Floor::own_half(tile, kRight)], look.frame[2]));
      out += ' ';
    }
    draw::end_line(out);
  }
  return out;
}

std::string draw_map(const Floor& floor, const std::vector<Role>& roles, core::TextStyle style) {
  const int scale = (2 * floor.n - 1) / std::max(style.width - 1, 1) + 1;  // halves a character
  const int columns = (2 * floor.n - 1) / scale + 1;
  std::string out = fmt::format("# path   * goal   . in reach   (a line is {})\n\n",
                                output::counted(scale, "row"));
  for (int top = 0; top < floor.n; top += scale) {
    std::vector<Role> line(columns, kOutOfReach);
    for (int row = top; row < std::min(top + scale, floor.n); ++row) {
      for (int half = 0; half < 2 * (floor.row_end(row) - floor.row_begin(row)); ++half) {
        Role& shown = line[(half + row % 2) / scale];
        shown = std::max(shown, roles[floor.row_begin(row) + half / 2]);
      }
    }
    for (const Role role : line) out += draw::styled(style, kLooks[role].style, kLooks[role].dot);
    draw::end_line(out);
  }
  return out;
}

}  // namespace

std::string draw_text(core::Grid grid, core::AnswerView answer, core::TextStyle style) {
  const Floor floor(grid);
  std::vector<Role> roles;
  for (const int distance : distances(grid)) {
    roles.push_back(distance == kUnreached ? kOutOfReach : kInReach);
  }
  for (const std::uint32_t label : answer.path) roles[label - 1] = kOnPath;
  roles[answer.path.back() - 1] = kGoal;

  const bool fits = kBrickWidth * (floor.n + 1) <= style.width;
  constexpr std::size_t kEnds = 30;
  const std::string labels =
      answer.path.size() <= 4 * kEnds
          ? fmt::format("{}", fmt::join(answer.path, " "))
          : fmt::format("{} ... {}", fmt::join(answer.path.first(kEnds), " "),
                        fmt::join(answer.path.last(kEnds), " "));
  return fmt::format("{}\n{}\npath: {}\n", describe(grid, answer),
                     fits ? draw_bricks(floor, roles, style) : draw_map(floor, roles, style),
                     labels);
}

std::string describe(core::Grid grid, core::AnswerView answer) {
  const auto last = static_cast<std::uint32_t>(tile_count(grid.n));
  return fmt::format("tiles, N={}: a path of {} to tile {}, {}", grid.n,
                     output::counted(answer.value, "tile"), answer.path.back(),
                     answer.path.back() == last ? "the last one"
                                                : fmt::format("the highest in reach of {}", last));
}

}  // namespace gridbfs::tiles
