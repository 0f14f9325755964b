// Pictures of a game. A terminal gets a table of the meals, the board, and the order of the meals
// on it; the boards come last, since a long table would scroll them away. An SVG picture has the
// board, the route in the colour of the shark's size, and its growth over time.

#include "kernels/picture/picture.hpp"
#include "kernels/shark/shark.hpp"

namespace gridbfs::shark {
namespace {

using namespace draw;

constexpr std::string_view kSharkStyle = "1;31";
constexpr std::string_view kMealStyle = "1;33";
constexpr std::string_view kDim = "2";

std::string draw_boards(core::Grid grid, const Trace& game, core::TextStyle style) {
  std::vector<std::size_t> order(grid.values.size());
  for (std::size_t k = 0; k < game.meals.size(); ++k) order[game.meals[k].cell] = k + 1;
  const int digits = static_cast<int>(std::to_string(game.meals.size()).size());

  const auto board_cell = [&](int cell) {
    const std::uint8_t value = grid.values[cell];
    if (value == kShark) return styled(style, kSharkStyle, "S");
    if (value == kWater) return styled(style, kDim, ".");
    return styled(style, order[cell] > 0 ? kMealStyle : "0", std::to_string(value));
  };
  const auto order_cell = [&](int cell) {
    const auto padded = [&](auto text) { return fmt::format("{:>{}}", text, digits); };
    if (order[cell] > 0) return styled(style, kMealStyle, padded(order[cell]));
    if (cell == game.start) return styled(style, kSharkStyle, padded('S'));
    return styled(style, kDim, padded(grid.values[cell] == kWater ? '.' : 'x'));
  };
  std::string out;
  const auto add_board = [&](std::string_view caption, int cell_width, auto draw_cell) {
    if (grid.n * (cell_width + 1) + 1 > style.width) {
      out += fmt::format("\n{}: too wide for the terminal; --out draws it as SVG\n", caption);
      return;
    }
    out += fmt::format("\n{}\n", caption);
    for (int cell = 0; cell < grid.n * grid.n; ++cell) {
      out += (cell % grid.n == 0 ? "  " : " ") + draw_cell(cell);
      if ((cell + 1) % grid.n == 0) out += '\n';
    }
  };
  add_board("board (S shark, . water)", 1, board_cell);
  add_board("order of meals (x never eaten)", digits, order_cell);
  return out;
}

std::string list_meals(int n, const Trace& game, core::TextStyle style) {
  std::string out;
  const auto row = [&](auto... cells) {
    out += fmt::format("\n{:>6} {:>14} {:>5} {:>9} {:>7} {:>5}", cells...);
  };
  row("meal", "cell (row,col)", "fish", "distance", "time", "size");
  for (std::size_t k = 0; k < game.meals.size(); ++k) {
    const TracedMeal& meal = game.meals[k];
    row(k + 1, fmt::format("{},{}", meal.cell / n + 1, meal.cell % n + 1), meal.fish, meal.distance,
        meal.seconds, meal.size);
    if (meal.grew) out += "  " + styled(style, kMealStyle, "grows");
    if (meal.tied_fish > 0) out += fmt::format("  wins a tie of {}", meal.tied_fish + 1);
  }
  return out + '\n';
}

constexpr int kMaxDetailedSide = 32;
constexpr std::array<Rgb, 2> kFishColours{0xDCEAF5, 0x7FA3C4};
constexpr Rgb kWaterColour = 0xF8FAFC;
constexpr std::array<Rgb, 4> kGrowthColours{0xE08A00, 0xD9442E, 0xA51C72, 0x3D1A78};

class Picture {
 public:
  explicit Picture(core::Grid grid)
      : grid_(grid),
        game_(trace(grid)),
        detailed_(grid.n <= kMaxDetailedSide),
        cell_(detailed_ ? std::clamp(560 / grid.n, 44, 112) : 1000.0 / grid.n),
        side_(cell_ * grid.n),
        width_(std::max(side_, kMinPictureWidth)),
        final_size_(game_.meals.empty() ? kStartSize : game_.meals.back().size) {}

  std::string render(std::int64_t seconds, std::string_view title) {
    heading(svg_, title,
            fmt::format("shark, N={}: {} in {}, ending at size {}", grid_.n,
                        text::counted(game_.meals.size(), "meal"), text::counted(seconds, "second"),
                        final_size_));
    draw_cells();
    draw_route();
    if (detailed_) draw_meals();
    const double start_radius = detailed_ ? 0.25 * cell_ : 9;
    svg_.circle(centre(game_.start), start_radius, kInk, kPaper, 2);
    label(centre(game_.start), "S", 1.2 * start_radius, kPaper);

    double y = kBoardCorner.y + side_ + 22;
    svg_.text({kBoardCorner.x, y},
              detailed_ ? "S: start. Circles number the meals. Filled: it grows. Ringed: a tie. "
                          "Corner digit: fish size."
                        : "S: start. Darker cells hold larger fish. The route has the colour of "
                          "the shark's size.",
              {.size = 12, .colour = kFaintInk});
    if (seconds > 0) y = draw_growth(y + 30, seconds);
    return svg_.finish({width_ + 2 * kBoardCorner.x, y + 22});
  }

 private:
  [[nodiscard]] Point centre(int cell) const {
    const int row = cell / grid_.n;
    return {kBoardCorner.x + (cell % grid_.n + 0.5) * cell_, kBoardCorner.y + (row + 0.5) * cell_};
  }

  [[nodiscard]] Rgb colour_of(int size) const {
    return blend(kGrowthColours,
                 (size - kStartSize) / std::max<double>(final_size_ - kStartSize, 1));
  }

  void label(Point at, std::string_view text, double size, Rgb colour) {
    svg_.text(at, text, {.size = size, .colour = colour, .anchor = "middle", .bold = true});
  }

  void draw_cells() {
    svg_.rect(kBoardCorner, {side_, side_}, kWaterColour);
    std::array<Path, kShark + 1> runs;
    for (int row = 0; row < grid_.n; ++row) {
      for_each_run(
          grid_.n, [&](int column) { return grid_.values[row * grid_.n + column]; },
          [&](int column, int length, int value) { runs[value].run(column, row, length); });
    }
    for (int fish = 1; fish <= kLargestFish; ++fish) {
      svg_.stroke(runs[fish], {kBoardCorner.x, centre(0).y}, cell_,
                  blend(kFishColours, (fish - 1) / 5.0), cell_, false);
    }
    if (!detailed_) return;

    Path lines;
    for (int k = 0; k <= grid_.n; ++k) {
      lines.run(0, k, grid_.n);
      lines.move_to(k, 0);
      lines.line_to(k, grid_.n);
    }
    svg_.stroke(lines, kBoardCorner, cell_, kRule, 1, false);
    for (int cell = 0; cell < grid_.n * grid_.n; ++cell) {
      const int fish = grid_.values[cell];
      if (fish == kWater || fish == kShark) continue;
      svg_.text({centre(cell).x - 0.35 * cell_, centre(cell).y - 0.33 * cell_},
                std::to_string(fish), {.size = 0.22 * cell_, .anchor = "middle"});
    }
  }

  /// Draws a stroke for each size. On a small board later strokes are thinner, so that both show
  /// where the route overlaps itself.
  void draw_route() {
    std::int64_t second = 0;
    for (const TracedMeal& meal : game_.meals) {
      if (!meal.grew && &meal != &game_.meals.back()) continue;
      Path path;
      path.move_to(game_.route[second] % grid_.n, game_.route[second] / grid_.n);
      while (second < meal.seconds) {
        const int cell = game_.route[++second];
        path.line_to(cell % grid_.n, cell / grid_.n);
      }
      const int size = meal.size - (meal.grew ? 1 : 0);
      const double thinning = (size - kStartSize) / std::max<double>(final_size_ - kStartSize, 1);
      const double pixels = detailed_ ? cell_ * (0.15 - 0.1 * thinning) : 0.5 * cell_;
      svg_.stroke(path, centre(0), cell_, colour_of(size), pixels, true);
    }
  }

  void draw_meals() {
    for (std::size_t k = 0; k < game_.meals.size(); ++k) {
      const TracedMeal& meal = game_.meals[k];
      const Rgb colour = colour_of(meal.size);
      if (meal.tied_fish > 0) svg_.circle(centre(meal.cell), 0.34 * cell_, kPaper, colour, 1);
      svg_.circle(centre(meal.cell), 0.27 * cell_, meal.grew ? colour : kPaper, colour, 1.5);
      label(centre(meal.cell), std::to_string(k + 1), (k < 99 ? 0.27 : 0.23) * cell_,
            meal.grew ? kPaper : kInk);
    }
  }

  /// Draws a step chart of size against time. Returns its lower edge.
  double draw_growth(double top, std::int64_t seconds) {
    constexpr double kHeight = 80;
    const double left = kBoardCorner.x + 60;
    const double right = kBoardCorner.x + width_;
    const double bottom = top + kHeight;
    const auto x_of = [&](std::int64_t second) {
      return left + (right - left) * static_cast<double>(second) / static_cast<double>(seconds);
    };
    const auto y_of = [&](int size) { return bottom - kHeight * size / final_size_; };
    std::int64_t since = 0;
    const auto step = [&](int size, std::int64_t until) {
      const double width = std::max(x_of(until) - x_of(since), 1.0) + 0.5;
      svg_.rect({x_of(since), y_of(size)}, {width, bottom - y_of(size)}, colour_of(size));
      if (width > 16)
        label({x_of(since) + width / 2, y_of(size) - 9}, std::to_string(size), 11, kInk);
      since = until;
    };
    for (const TracedMeal& meal : game_.meals) {
      if (meal.grew) step(meal.size - 1, meal.seconds);
    }
    step(final_size_, seconds);
    const Font axis{.size = 12, .colour = kFaintInk, .anchor = "end"};
    svg_.text({left - 12, top + kHeight / 2}, "size", axis);
    svg_.text({left - 12, top}, std::to_string(final_size_), axis);
    svg_.text({left + 16, bottom + 13}, "0 s", axis);
    svg_.text({right, bottom + 13}, fmt::format("{} s", seconds), axis);
    return bottom + 13;
  }

  core::Grid grid_;
  Trace game_;
  bool detailed_;
  double cell_;
  double side_;
  double width_;
  int final_size_;
  Svg svg_;
};

}  // namespace

std::string draw_text(core::Grid grid, core::AnswerView answer, core::TextStyle style) {
  const Trace game = trace(grid);
  std::string out =
      fmt::format("shark, N={}: {} in {}\n", grid.n, text::counted(game.meals.size(), "meal"),
                  text::counted(answer.value, "second"));
  if (!game.meals.empty()) out += list_meals(grid.n, game, style);
  return out + draw_boards(grid, game, style);
}

std::string draw_svg(core::Grid grid, core::AnswerView answer, std::string_view title) {
  return Picture(grid).render(answer.value, title);
}

}  // namespace gridbfs::shark
