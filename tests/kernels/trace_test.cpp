#include <gtest/gtest.h>

#include "kernels/shark/shark.hpp"
#include "kernels/tiles/tiles.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/oracles.hpp"

namespace gridbfs::test {
namespace {

TEST(Trace, SharkRouteIsLegalAndMatchesAnswer) {
  const core::Puzzle& puzzle = core::puzzle_named("shark");
  for (int k = 0; k < 80; ++k) {
    core::OwnedGrid board = core::generate(puzzle.families[k % 4], 1 + k / 4, 5, k);
    const shark::Trace game = shark::trace(board.view());
    ASSERT_EQ(std::to_string(game.route.size() - 1) + '\n',
              oracle::shark(text::format_input(puzzle, board.view())));
    board.values[game.start] = 0;
    int size = 2;
    std::int64_t second = 0;
    for (const shark::TracedMeal& meal : game.meals) {
      for (; second < meal.seconds; ++second) {
        const int from = game.route[second];
        const int to = game.route[second + 1];
        ASSERT_EQ(std::abs(from / board.n - to / board.n) + std::abs(from % board.n - to % board.n),
                  1);
        ASSERT_LE(board.values[to], size);
      }
      ASSERT_EQ(game.route[second], meal.cell);
      board.values[meal.cell] = 0;
      size = meal.size;
    }
  }
}

TEST(Trace, TileDistancesMatchOracle) {
  const core::Puzzle& puzzle = core::puzzle_named("tiles");
  for (int k = 0; k < 60; ++k) {
    const core::OwnedGrid floor =
        core::generate(puzzle.families[k % puzzle.families.size()], 1 + k / 2, 5, k);
    std::map<int, int> reached;
    int label = 0;
    for (const int distance : tiles::distances(floor.view())) {
      ++label;
      if (distance != tiles::kUnreached) reached[label] = distance;
    }
    EXPECT_EQ(reached,
              oracle::tile_distances(oracle::tile_graph(text::format_input(puzzle, floor.view()))));
  }
}

}  // namespace
}  // namespace gridbfs::test
