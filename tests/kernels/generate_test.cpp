#include <algorithm>

#include <fmt/format.h>
#include <gtest/gtest.h>

#include "gridbfs/gridbfs.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/oracles.hpp"

namespace gridbfs::test {
namespace {

double frequency(const std::string& text, char digit) {
  const std::string body = text.substr(text.find('\n') + 1);
  return 2.0 * static_cast<double>(std::ranges::count(body, digit)) /
         static_cast<double>(body.size());
}

// Users identify datasets by their seed, so these FNV-1a hashes must never change.
TEST(Generate, SeedGivesStableBytes) {
  std::map<std::string, std::uint32_t> hashes;
  for (const core::Puzzle& puzzle : core::puzzles()) {
    for (const core::Family& family : puzzle.families) {
      std::uint32_t hash = 2166136261;
      for (const char c : generated(puzzle.name, family.name, 20, 3))
        hash = (hash ^ static_cast<unsigned char>(c)) * 16777619;
      hashes[fmt::format("{} {}", puzzle.name, family.name)] = hash;
    }
  }
  const std::map<std::string, std::uint32_t> expected{
      {"tiles critical", 1867650932}, {"shark feast", 3979090440},     {"tiles flat", 289217935},
      {"shark maze", 961478927},      {"tiles open", 3659574335},      {"tiles random", 3743619669},
      {"tiles snake", 714591623},     {"shark sparse", 3096035682},    {"shark uniform", 925631941},
      {"tiles columns", 3463284543},  {"tiles labyrinth", 3082154226}, {"tiles thicket", 846146099},
      {"shark mixed", 2696499032},    {"tiles mixed", 1902370856}};
  EXPECT_EQ(hashes, expected);
}

TEST(Generate, SharkFamiliesHaveExpectedValueFrequencies) {
  EXPECT_NEAR(frequency(generated("shark", "uniform", 200), '0'), 1.0 / 7, 0.01);
  EXPECT_NEAR(frequency(generated("shark", "feast", 200), '1'), 0.5, 0.01);
  EXPECT_EQ(frequency(generated("shark", "feast", 200), '0'), 0);
  EXPECT_NEAR(frequency(generated("shark", "sparse", 200), '0'), 0.9, 0.01);
  const std::string maze = generated("shark", "maze", 20);
  EXPECT_EQ(std::ranges::count(maze, '1'), 13);
  EXPECT_EQ(std::ranges::count(maze, '6'), 10 * 19);
}

TEST(Generate, TilesFamiliesHaveExpectedReachability) {
  const auto reached = [](std::string_view family) {
    return oracle::tile_distances(oracle::tile_graph(generated("tiles", family, 60))).size();
  };
  EXPECT_LT(reached("random"), 20U);
  EXPECT_GE(reached("critical"), 64U);
  EXPECT_GT(reached("open"), 3300U);
  EXPECT_EQ(reached("flat"), 3570U);
  EXPECT_GT(reached("thicket"), 1800U);
  EXPECT_GT(std::stoi(oracle::tiles(generated("tiles", "snake", 60))), 3500);
}

TEST(Generate, LabyrinthIsSpanningTreeAndColumnsIsOneCorridor) {
  for (const int n : {1, 2, 3, 4, 7, 30, 121}) {
    const oracle::Graph tree = oracle::tile_graph(generated("tiles", "labyrinth", n, n));
    std::size_t degree_sum = 0;
    for (const auto& [label, linked] : tree) degree_sum += linked.size();
    EXPECT_EQ(oracle::tile_distances(tree).size(), tree.size()) << n;
    EXPECT_EQ(degree_sum, 2 * (tree.size() - 1)) << n;

    const oracle::Graph corridor = oracle::tile_graph(generated("tiles", "columns", n, n));
    EXPECT_GE(oracle::tile_distances(corridor).size(), n * (n - 1U)) << n;
    for (const auto& [label, linked] : corridor) EXPECT_LE(linked.size(), 2U) << n;
  }
}

TEST(Generate, MixedAnswersCoverTheirRange) {
  for (const auto& [puzzle, longest] : {std::pair("shark", 400), {"tiles", 360}}) {
    std::set<std::int64_t> buckets;
    for (int k = 0; k < 1000; ++k) {
      const std::int64_t answer =
          Solver().solve(parse(generated(puzzle, "mixed", 20, k)).front()).value;
      if (answer < longest) buckets.insert(answer / 20);
    }
    EXPECT_EQ(std::ssize(buckets), longest / 20) << puzzle;
  }
}

TEST(Generate, CropsAreSmallerValidInputs) {
  for (const core::Puzzle& puzzle : core::puzzles()) {
    for (int n = 2; n < 10; ++n) {
      const std::vector<core::OwnedGrid> crops =
          puzzle.crops(core::generate(puzzle.families[0], n, 1, n).view());
      ASSERT_FALSE(crops.empty());
      EXPECT_EQ(crops.back().n, n - 1);
      for (const core::OwnedGrid& crop : crops) {
        EXPECT_EQ(parse(text::format_input(puzzle, crop.view()), puzzle.name).at(0).n(), crop.n);
      }
    }
  }
}

}  // namespace
}  // namespace gridbfs::test
