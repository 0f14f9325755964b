// Pictures of a floor. A terminal gets the tiles with their values or, if those do not fit, a
// scaled-down map. An SVG picture shows the reachable region shaded by distance, the path and the
// goal.

#include "kernels/picture/picture.hpp"
#include "kernels/tiles/floor.hpp"
#include "kernels/tiles/tiles.hpp"

namespace gridbfs::tiles {
namespace {

using namespace draw;

/// In ascending priority: a map character that covers several tiles shows their highest role.
enum Role : std::uint8_t { kOutOfReach, kInReach, kOnPath, kGoal };

struct Appearance {
  std::string_view frame;  ///< left of, between and right of the two values
  std::string_view dot;
  std::string_view style;
};

constexpr std::array<Appearance, 4> kAppearances{
    {{"   ", " ", "2"}, {"[ ]", ".", "36"}, {"###", "#", "1;33"}, {"***", "*", "1;31"}}};

constexpr int kBrickWidth = 6;

std::string draw_bricks(const Floor& floor, const std::vector<Role>& roles, core::TextStyle style) {
  std::string out = "#a#b# path   *a*b* goal   [a b] in reach   left: the row's first label\n\n";
  for (int row = 0; row < floor.n; ++row) {
    out += fmt::format("{:>5}  {}", floor.row_begin(row) + 1, row % 2 == 1 ? "   " : "");
    for (int tile = floor.row_begin(row); tile < floor.row_end(row); ++tile) {
      const Appearance& appearance = kAppearances[roles[tile]];
      out += styled(style, appearance.style,
                    fmt::format("{}{}{}{}{}", appearance.frame[0],
                                floor.halves[Floor::own_half(tile, kLeft)], appearance.frame[1],
                                floor.halves[Floor::own_half(tile, kRight)], appearance.frame[2]));
      out += ' ';
    }
    end_line(out);
  }
  return out;
}

std::string draw_map(const Floor& floor, const std::vector<Role>& roles, core::TextStyle style) {
  const int scale = (2 * floor.n - 1) / std::max(style.width - 1, 1) + 1;  // halves per character
  const int columns = (2 * floor.n - 1) / scale + 1;
  std::string out =
      fmt::format("# path   * goal   . in reach   (a line is {})\n\n", text::counted(scale, "row"));
  for (int top = 0; top < floor.n; top += scale) {
    std::vector<Role> line(columns, kOutOfReach);
    for (int row = top; row < std::min(top + scale, floor.n); ++row) {
      for (int half = 0; half < 2 * (floor.row_end(row) - floor.row_begin(row)); ++half) {
        Role& shown = line[(half + row % 2) / scale];
        shown = std::max(shown, roles[floor.row_begin(row) + half / 2]);
      }
    }
    for (const Role role : line)
      out += styled(style, kAppearances[role].style, kAppearances[role].dot);
    end_line(out);
  }
  return out;
}

constexpr int kLargestWithDigits = 24;
constexpr int kShades = 32;
constexpr std::array<Rgb, 4> kDistanceColours{0xF3F7B5, 0xA5DDB2, 0x5BBFC9, 0x5C8FD6};
constexpr Rgb kOutOfReachColour = 0xEEF0F3;
constexpr Rgb kPathColour = 0xD62839;
constexpr Rgb kPalePathColour = 0xF2838D;  ///< pale enough for dark digits on top

class Picture {
 public:
  Picture(core::Grid grid, core::AnswerView answer)
      : floor_(grid),
        path_(answer.path),
        distance_(distances(grid)),
        farthest_(std::ranges::max(distance_)),
        detailed_(grid.n <= kLargestWithDigits),
        half_(detailed_ ? std::clamp(280 / grid.n, 26, 56) : 500.0 / grid.n),
        row_(detailed_ ? 1.5 * half_ : 2 * half_) {}

  std::string render(std::string_view title, std::string_view facts) {
    heading(svg_, title, facts);
    if (detailed_) {
      draw_bricks();
    } else {
      draw_runs();
    }
    const double y = kBoardCorner.y + floor_.n * row_ + 26;
    draw_legend(y);
    const double width = std::max(2 * half_ * floor_.n, kMinPictureWidth);
    return svg_.finish({width + 2 * kBoardCorner.x, y + 26});
  }

 private:
  /// Returns the tile's distance from the left edge, in half tiles.
  [[nodiscard]] int left_edge(int row, int tile) const {
    return 2 * (tile - floor_.row_begin(row)) + row % 2;
  }

  [[nodiscard]] Point centre(int tile) const {
    const int row = floor_.row_of(tile);
    return {kBoardCorner.x + (left_edge(row, tile) + 1) * half_,
            kBoardCorner.y + (row + 0.5) * row_};
  }

  [[nodiscard]] int goal() const { return static_cast<int>(path_.back()) - 1; }

  /// Returns kShades for a tile out of reach.
  [[nodiscard]] int shade_of(int tile) const {
    if (distance_[tile] == kUnreached) return kShades;
    return static_cast<int>(std::int64_t{distance_[tile]} * (kShades - 1) / std::max(farthest_, 1));
  }

  static Rgb colour_of(int shade) {
    return shade == kShades ? kOutOfReachColour : blend(kDistanceColours, shade / (kShades - 1.0));
  }

  void draw_bricks() {
    for (const std::uint32_t label : path_) {
      const Point at = centre(static_cast<int>(label) - 1);
      svg_.rect({at.x - half_, at.y - row_ / 2}, {2 * half_, row_}, kPathColour, 6.5);
    }
    for (int tile = 0; tile < floor_.tiles(); ++tile) {
      const Point at = centre(tile);
      svg_.rect({at.x - half_ + 1.5, at.y - row_ / 2 + 1.5}, {2 * half_ - 3, row_ - 3},
                colour_of(shade_of(tile)), 5);
      svg_.line({at.x, at.y - 0.4 * row_}, {at.x, at.y + 0.4 * row_}, kPaper, 1);
    }
    // Along a row, the path runs below the digits.
    const auto waypoint = [&](int tile) {
      return Point{centre(tile).x, centre(tile).y + 0.27 * row_};
    };
    std::vector<Point> points;
    for (const std::uint32_t label : path_) points.push_back(waypoint(static_cast<int>(label) - 1));
    svg_.line(points, kPalePathColour, 0.12 * half_);
    for (const Point& point : points) svg_.circle(point, 0.1 * half_, kPathColour, kPathColour, 0);
    mark_goal(waypoint(goal()), 0.2 * half_);

    for (int tile = 0; tile < floor_.tiles(); ++tile) {
      const Point at = centre(tile);
      const Rgb ink = distance_[tile] == kUnreached ? 0x8B96A1 : kInk;
      for (const int side : {0, 1}) {
        svg_.text({at.x + (side - 0.5) * 1.1 * half_, at.y},
                  std::to_string(floor_.halves[Floor::own_half(tile, side)]),
                  {.size = 0.5 * half_, .colour = ink, .anchor = "middle", .bold = true});
      }
      svg_.text({at.x - half_ + 5, at.y - 0.31 * row_}, std::to_string(tile + 1),
                {.size = std::max(0.2 * half_, 7.5), .colour = ink});
    }
  }

  /// Draws each run of equally shaded tiles as one stroke, which keeps a large picture small. A
  /// unit is half a tile's width, and a row is two units high.
  void draw_runs() {
    const Point origin{kBoardCorner.x, kBoardCorner.y + half_};
    svg_.rect(kBoardCorner, {2 * half_ * floor_.n, row_ * floor_.n}, kOutOfReachColour);
    std::array<Path, kShades> runs;
    for (int row = 0; row < floor_.n; ++row) {
      const int first = floor_.row_begin(row);
      for_each_run(
          floor_.row_end(row) - first, [&](int k) { return shade_of(first + k); },
          [&](int k, int length, int shade) {
            if (shade < kShades) runs[shade].run(left_edge(row, first + k), 2 * row, 2 * length);
          });
    }
    for (int shade = 0; shade < kShades; ++shade) {
      svg_.stroke(runs[shade], origin, half_, colour_of(shade), row_, false);
    }

    Path line;
    line.move_to(1, 0);
    for (const std::uint32_t label : path_) {
      const int tile = static_cast<int>(label) - 1;
      const int row = floor_.row_of(tile);
      line.line_to(left_edge(row, tile) + 1, 2 * row);
    }
    // A path that fills the floor is drawn thin, so that the shading shows through.
    const bool dense = std::ssize(path_) > floor_.tiles() / 8;
    svg_.stroke(line, origin, half_, kPathColour, dense ? 0.2 * row_ : 2.5, true);
    mark_goal(centre(goal()), 7);
  }

  void mark_goal(Point at, double radius) {
    svg_.circle(at, radius, kPaper, kPathColour, 0.45 * radius);
  }

  void draw_legend(double y) {
    const Font font{.size = 12, .colour = kFaintInk};
    const double x = kBoardCorner.x;
    svg_.text({x, y}, "distance 0", font);
    for (int shade = 0; shade < kShades; ++shade) {
      svg_.rect({x + 70 + 4 * shade, y - 7}, {4.5, 14}, colour_of(shade));
    }
    svg_.text({x + 205, y}, std::to_string(farthest_), font);
    svg_.rect({x + 275, y - 7}, {22, 14}, kOutOfReachColour, 3);
    svg_.text({x + 303, y}, "out of reach", font);
    svg_.line({x + 400, y}, {x + 424, y}, kPathColour, 3);
    svg_.text({x + 430, y}, "path", font);
    mark_goal({x + 490, y}, 6);
    svg_.text({x + 503, y}, "goal", font);
  }

  Floor floor_;
  std::span<const std::uint32_t> path_;
  std::vector<int> distance_;
  int farthest_;
  bool detailed_;
  double half_;  ///< pixels in half a tile's width
  double row_;   ///< pixels in a tile's height
  Svg svg_;
};

/// Returns the answer in a sentence.
std::string describe(core::Grid grid, core::AnswerView answer) {
  const auto last = static_cast<std::uint32_t>(tile_count(grid.n));
  return fmt::format("tiles, N={}: a path of {} to tile {}, {}", grid.n,
                     text::counted(answer.value, "tile"), answer.path.back(),
                     answer.path.back() == last ? "the last one"
                                                : fmt::format("the highest in reach of {}", last));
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

std::string draw_svg(core::Grid grid, core::AnswerView answer, std::string_view title) {
  return Picture(grid, answer).render(title, describe(grid, answer));
}

}  // namespace gridbfs::tiles
