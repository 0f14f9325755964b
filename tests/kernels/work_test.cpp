// Golden tests of the kernels' work counters, which detect a performance change without timing
// noise. Update a kernel's line when a change is intended. A kernel without a line is not checked.
#include <array>
#include <cstdint>

#include <gtest/gtest.h>

#include "kernels/catalog/catalog.hpp"

namespace gridbfs::test {
namespace {

struct GoldenCount {
  std::string_view puzzle;
  std::string_view kernel;
  std::array<std::uint64_t, 3> visited;  ///< for 128, 256 and 512 bits; scalar: one value
};

// clang-format off
constexpr auto kGoldenCounts = std::to_array<GoldenCount>({
    {"shark", "copy-map", {1100961}},
    {"shark", "reset-map", {1100961}},
    {"shark", "early-stop", {246651}},
    {"shark", "reuse-map", {246651}},
    {"shark", "copy-flat", {148241}},
    {"shark", "reset-buffer", {148241}},
    {"shark", "undo", {148241}},
    {"shark", "epoch", {148241}},
    {"shark", "bitset", {148241}},
    {"shark", "bit-rows", {1017437}},
    {"shark", "multi-source", {552523}},
    {"shark", "bitboard", {1672064, 1672064, 1672064}},
    {"shark", "lanes", {1484224, 1492736, 1496320}},
    {"shark", "checkerboard", {1512448, 1514240, 1544704}},
    {"shark", "bit-sliced", {971264, 992768, 1032192}},
    {"shark", "open-water", {114960, 114960, 114960}},
    {"shark", "auto", {971264, 992768, 1032192}},
    {"tiles", "cell-grid", {93814}},
    {"tiles", "tile-graph", {41191, 41191, 41191}},
    {"tiles", "spent-links", {41183, 41183, 41183}},
    {"tiles", "thin-front", {41183, 41183, 41183}},
    {"tiles", "branchless", {84976, 84976, 84976}},
    {"tiles", "blocks", {71718, 50790, 39948}},
    {"tiles", "bitboard", {26559, 23137, 21379}},
    {"tiles", "auto", {26559, 23137, 21379}},
});
// clang-format on

/// Some cases of every family, after enough crowded boards to trigger bit slicing.
core::GridList cases_of(const core::Puzzle& puzzle) {
  const bool shark = puzzle.name == "shark";
  core::GridList grids;
  for (int k = 0; shark && k < 512; ++k) {
    grids.add(core::generate(*core::find_named(puzzle.families, "feast"), 14, 2, k).view());
  }
  for (const core::Family& family : puzzle.families.first(shark ? 4 : 8)) {
    for (int k = 0; k < (shark ? 8 : 1); ++k)
      grids.add(core::generate(family, shark ? 14 : 90, 1, k).view());
  }
  return grids;
}

TEST(Work, VisitedCountsMatchGoldenValues) {
  for (const GoldenCount& golden : kGoldenCounts) {
    const core::Puzzle& puzzle = core::puzzle_named(golden.puzzle);
    const core::Kernel& kernel = *core::find_named(puzzle.kernels, golden.kernel);
    const core::GridList grids = cases_of(puzzle);
    for (const core::Isa isa : core::usable_isas()) {
      core::Work work;
      core::Answers answers;
      core::Solver(kernel, isa).solve(grids.grids(), answers, &work);
      EXPECT_EQ(work.visited, golden.visited[isa == core::Isa::neon ? 0 : index_of(isa)])
          << golden.puzzle << ' ' << golden.kernel << " on " << name_of(isa);
      if (!kernel.is_vector()) break;
    }
  }
}

TEST(Work, RowLanesHandsOnALongCorridor) {
  const core::Puzzle& tiles = core::puzzle_named("tiles");
  core::OwnedGrid snake = core::generate(*core::find_named(tiles.families, "snake"), 32, 1, 0);
  const auto visited = [&](std::string_view kernel) {
    core::GridList grids;
    grids.add(snake.view());
    core::Work work;
    core::Answers answers;
    core::Solver(*core::find_named(tiles.kernels, kernel), core::choose_isa())
        .solve(grids.grids(), answers, &work);
    return work.visited;
  };
  EXPECT_EQ(visited("row-lanes"), visited("bitboard"));
  // Two more links at the first bend make a fork. The lanes start there, walk the first row again,
  // and give up after 2N levels of corridor.
  snake.values[64 + 59] = snake.values[64 + 60] = snake.values[0];
  EXPECT_GE(visited("row-lanes"), visited("bitboard") + 64);
  EXPECT_LE(visited("row-lanes"), visited("bitboard") + 4 * 32);
}

TEST(Work, LargeBoardDoesNotWidenLanesOfTinyBoards) {
  const core::Puzzle& shark = core::puzzle_named("shark");
  const auto visited = [&](int large, int tiny) {
    core::GridList grids;
    for (int k = 0; k < large + tiny; ++k)
      grids.add(core::generate(shark.families.front(), k < large ? 32 : 2, 1, k).view());
    core::Work work;
    core::Answers answers;
    core::Solver(shark.automatic(), core::choose_isa()).solve(grids.grids(), answers, &work);
    return work.visited;
  };
  EXPECT_LE(visited(1, 100), visited(1, 0) + 2 * visited(0, 100));
}

}  // namespace
}  // namespace gridbfs::test
