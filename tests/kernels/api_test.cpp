#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "gridbfs/gridbfs.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/oracles.hpp"

namespace gridbfs::test {
namespace {

using ::testing::ElementsAre;

TEST(Api, InputOutlivesItsSourceTextAndVector) {
  std::vector<Warning> warnings;
  const Input input = parse("# two\n" + repeated(kFloor, 2), "", &warnings).back();
  EXPECT_EQ(input.puzzle(), "tiles");
  EXPECT_EQ(input.n(), 2);
  EXPECT_THAT(std::vector(input.values().begin(), input.values().end()),
              ElementsAre(1, 2, 2, 3, 4, 2));
  ASSERT_EQ(warnings.size(), 1U);
  EXPECT_EQ(warnings[0].where.line, 1U);
  EXPECT_EQ(Solver().solve(input), (Answer{3, {1, 2, 3}}));
}

TEST(Api, SpanMayMixBothPuzzles) {
  std::vector<Input> inputs;
  std::vector<std::string> expected;
  for (int k = 0; k < 60; ++k) {
    const std::string puzzle = k % 3 == 0 ? "tiles" : "shark";
    const std::string text = generated(puzzle, k % 3 == 0 ? "open" : "feast", 2 + k % 15, k);
    inputs.push_back(parse(text).front());
    expected.push_back(oracle::solve(puzzle, text));
  }
  const std::vector<Answer> answers = Solver("lanes").solve(inputs);
  for (std::size_t k = 0; k < inputs.size(); ++k) EXPECT_EQ(answers.at(k).text(), expected[k]);
  EXPECT_TRUE(Solver().solve(std::span<const Input>()).empty());
}

TEST(Api, InputErrorHasLineAndColumn) {
  try {
    parse("2\n9 0\n0 8\n");
    FAIL() << "the 8 was accepted";
  } catch (const InputError& error) {
    EXPECT_EQ(error.where().line, 3U);
    EXPECT_EQ(error.where().column, 3U);
  }
  EXPECT_THROW(parse(kBoard, "tiles"), InputError);
}

TEST(Api, BadPuzzleKernelIsaOrSizeThrowsInvalidArgument) {
  EXPECT_THROW(parse(kBoard, "chess"), std::invalid_argument);
  EXPECT_THROW(Solver("quantum"), std::invalid_argument);
  EXPECT_THROW(Solver("auto", "mmx"), std::invalid_argument);
  EXPECT_THROW(Solver("lanes").solve(parse(generated("shark", "feast", 33))),
               std::invalid_argument);
}

TEST(Api, SolvesLargestSharkBoardOfEveryFamily) {
  for (const core::Family& family : core::puzzle_named("shark").families) {
    const Input input = parse(generated("shark", family.name, 1024)).front();
    EXPECT_EQ(Solver().solve(input), Solver("multi-source").solve(input)) << family.name;
  }
}

TEST(Api, LargeFloorsMatchBaseline) {
  for (const core::Family& family : core::puzzle_named("tiles").families) {
    for (const int n : {500, 1025}) {
      const Input input = parse(generated("tiles", family.name, n)).front();
      EXPECT_TRUE(Solver().solve(input) == Solver("cell-grid").solve(input)) << family.name << n;
    }
  }
}

TEST(Library, MakesAnInputFromNumbers) {
  const Input board = make_input("shark", 3, std::vector{0, 0, 1, 0, 0, 0, 0, 9, 0});
  EXPECT_EQ(Solver().solve(board).value, 3);
  const Input floor = make_input("tiles", 2, std::vector<std::uint8_t>{1, 2, 2, 3, 4, 2});
  EXPECT_EQ(Solver().solve(floor).text(), "3\n1 2 3\n");
}

TEST(Library, RejectsInvalidNumbers) {
  for (const std::vector<int>& values : std::vector<std::vector<int>>{
           {9, 1, 1}, {9, 1, 1, 7}, {9, 1, 1, 257}, {9, 9, 1, 1}, {0, 1, 1, 1}, {9, 1, -1, 1}})
    EXPECT_THROW(make_input("shark", 2, values), InputError);
  for (const int half : {-1, 0, 7, 9})
    EXPECT_THROW(make_input("tiles", 1, std::vector{1, half}), InputError);
  for (const int n : {-1, 0, 1025})
    EXPECT_THROW(make_input("shark", n, std::vector{9}), InputError);
  EXPECT_THROW(make_input("chess", 1, std::vector{9}), std::invalid_argument);
}

}  // namespace
}  // namespace gridbfs::test
