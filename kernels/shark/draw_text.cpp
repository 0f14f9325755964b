// The game for a terminal: a table of the meals, the board, and the order of the meals on it. The
// boards come last, since a long table would scroll them away.
#include "kernels/draw/picture.hpp"
#include "kernels/shark/rules.hpp"
#include "kernels/shark/shark.hpp"
#include "kernels/shark/trace.hpp"

namespace gridbfs::shark {
namespace {

using draw::styled;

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
  const auto draw = [&](std::string_view caption, int cell_width, auto draw_cell) {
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
  draw("board (S shark, . water)", 1, board_cell);
  draw("order of meals (x never eaten)", digits, order_cell);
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
    if (meal.rivals > 0) out += fmt::format("  wins a tie of {}", meal.rivals + 1);
  }
  return out + '\n';
}

}  // namespace

std::string draw_text(core::Grid grid, core::AnswerView answer, core::TextStyle style) {
  const Trace game = trace(grid);
  std::string out =
      fmt::format("shark, N={}: {} in {}\n", grid.n, output::counted(game.meals.size(), "meal"),
                  output::counted(answer.value, "second"));
  if (!game.meals.empty()) out += list_meals(grid.n, game, style);
  return out + draw_boards(grid, game, style);
}

}  // namespace gridbfs::shark
