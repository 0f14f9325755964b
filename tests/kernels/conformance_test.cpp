// Every kernel, on every instruction set that this CPU has, against the oracles.
#include <algorithm>
#include <cstdlib>
#include <random>

#include <gtest/gtest.h>

#include "kernels/catalog/catalog.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/oracles.hpp"
#include "tests/support/read.hpp"
#include "tests/support/shapes.hpp"

namespace gridbfs::test {
namespace {

struct Case {
  core::OwnedGrid grid;
  std::string input;
  std::string expected;
};

class Conformance : public ::testing::TestWithParam<const char*> {
 protected:
  void add(core::OwnedGrid grid) {
    std::string input = text::format_input(puzzle_, grid.view());
    std::string expected = oracle::solve(GetParam(), input);
    cases_.push_back({std::move(grid), std::move(input), std::move(expected)});
  }

  void add_families(std::initializer_list<int> sizes, int each) {
    for (const int n : sizes) {
      for (const core::Family& family : puzzle_.families) {
        for (int k = 0; k < each; ++k) add(core::generate(family, n, n, k));
      }
    }
  }

  /// Checks the kernels from `first_kernel` on against the oracle. One solver takes all the cases
  /// in spans of `span_size`, so that its buffers are reused.
  void expect_agreement(std::size_t span_size, std::string_view first_kernel = {}) {
    const auto first_used = std::ranges::find(puzzle_.kernels, first_kernel, &core::Kernel::name);
    for (const core::Kernel& kernel :
         first_kernel.empty() ? puzzle_.kernels : std::span(first_used, puzzle_.kernels.end())) {
      core::GridList grids;
      std::vector<const Case*> supported;
      for (const Case& one : cases_) {
        if (one.grid.n > kernel.max_n) continue;
        grids.add(one.grid.view());
        supported.push_back(&one);
      }
      for (const core::Isa isa : core::usable_isas()) {
        SCOPED_TRACE(std::string(kernel.name) + " on " + std::string(name_of(isa)));
        expect_build_agrees(core::Solver(kernel, isa), grids.grids(), supported, span_size);
        if (!kernel.is_vector()) break;
      }
    }
  }

  void expect_oracle_routes() {
    core::GridList grids;
    for (const Case& one : cases_) grids.add(one.grid.view());
    std::vector<core::Answers> by_isa;
    for (const core::Isa isa : core::usable_isas())
      core::Solver(*puzzle_.route_finder, isa).solve(grids.grids(), by_isa.emplace_back());
    for (std::size_t k = 0; k < cases_.size(); ++k) {
      const std::vector<int> expected = oracle::route(GetParam(), cases_[k].input);
      for (const core::Answers& routes : by_isa)
        ASSERT_TRUE(std::ranges::equal(routes[k].path, expected, {}, [](int cell) { return cell; }))
            << cases_[k].input;
    }
  }

  static void expect_build_agrees(core::Solver solver, std::span<const core::Grid> grids,
                                  const std::vector<const Case*>& cases, std::size_t span_size) {
    core::Answers answers;
    for (std::size_t first = 0; first < grids.size(); first += span_size) {
      core::Work work;
      const bool counted = first / span_size % 4 == 3;
      solver.solve(grids.subspan(first, std::min(span_size, grids.size() - first)), answers,
                   counted ? &work : nullptr);
      for (std::size_t k = 0; k < answers.size(); ++k) {
        ASSERT_EQ(text::format_answer(answers[k]), cases[first + k]->expected)
            << cases[first + k]->input;
      }
      if (first / span_size % 4 != 1) continue;
      core::Answers without_paths;
      without_paths.want_paths(false);
      solver.solve(grids.subspan(first, answers.size()), without_paths);
      for (std::size_t k = 0; k < answers.size(); ++k) {
        ASSERT_EQ(without_paths[k].value, answers[k].value) << cases[first + k]->input;
        ASSERT_EQ(without_paths[k].goal, answers[k].path.empty() ? 0 : answers[k].path.back());
      }
    }
  }

  [[nodiscard]] const core::Family& family(std::string_view name) const {
    return *core::find_named(puzzle_.families, name);
  }
  [[nodiscard]] static bool is_shark() { return std::string_view(GetParam()) == "shark"; }

  const core::Puzzle& puzzle_ = core::puzzle_named(GetParam());
  std::vector<Case> cases_;
  std::mt19937 random_{2024};
};

TEST_P(Conformance, EveryFamilyAtSmallSizes) {
  add_families({1, 2, 3, 4, 5, 6, 7, 10, 11, 12, 13}, 12);
  expect_agreement(100);
}

TEST_P(Conformance, SizesAroundWordAndLaneBoundaries) {
  if (is_shark()) {
    add_families({8, 9, 15, 16, 17, 20, 21, 24, 25, 28, 29, 30, 31, 32, 33}, 2);
    for (const int n : {63, 64, 65}) {
      for (const char* few_fish : {"sparse", "maze"})
        add(core::generate(family(few_fish), n, n, 0));
    }
  } else {
    add_families({8, 9, 15, 16, 17, 31, 32, 33, 34, 63, 64, 65, 66, 127, 128, 129}, 1);
  }
  expect_agreement(1);
  expect_agreement(37);
}

TEST_P(Conformance, SmallInputsAfterLargeOnes) {
  for (int round = 0; round < 2; ++round) add_families({is_shark() ? 40 : 150, 2, 32, 1, 19, 3}, 1);
  expect_agreement(1);
  std::shuffle(cases_.begin(), cases_.end(), random_);
  expect_agreement(5);
  expect_agreement(cases_.size());
}

// The mutations open holes in a maze's walls, and add branches and loops to a floor's corridors.
TEST_P(Conformance, MutatedCorridors) {
  constexpr std::array kWinding{"snake", "columns", "labyrinth"};
  const core::Syntax& syntax = puzzle_.syntax;
  for (int k = 0; k < 400; ++k) {
    const int n = 2 + static_cast<int>(random_() % (is_shark() ? 20 : 10 + k / 5));
    core::OwnedGrid grid = core::generate(family(is_shark() ? "maze" : kWinding[k % 3]), n, 3, k);
    for (auto changes = random_() % n; changes-- > 0;) {
      const std::size_t at = random_() % grid.values.size();
      const std::uint8_t below =
          grid.values[(at + 2 * std::size_t{1} * n - 1) % grid.values.size()];
      if (grid.values[at] == syntax.marker || below == syntax.marker) continue;
      grid.values[at] = is_shark() ? static_cast<std::uint8_t>(random_() % 7) : below;
    }
    add(std::move(grid));
  }
  expect_agreement(50);
}

TEST_P(Conformance, StructuredInputs) {
  for (const core::Family& shape : is_shark() ? board_shapes() : floor_shapes()) {
    for (const int n :
         is_shark() ? std::vector{5, 12, 17, 30, 31, 32} : std::vector{9, 40, 71, 100}) {
      for (int k = 0; k < 2; ++k) add(core::generate(shape, n, n, k));
    }
  }
  if (is_shark()) add(core::generate(board_shapes().back(), 70, 1, 0));
  expect_agreement(1);
  std::shuffle(cases_.begin(), cases_.end(), random_);
  expect_agreement(cases_.size());
}

TEST_P(Conformance, FastPathReadsEveryLineEnding) {
  add_families({2, 3, 7, 8, 9, 16, 20, 31, 32, 33}, 1);
  if (!is_shark()) add(core::generate(puzzle_.families.front(), 140, 1, 0));
  for (const Case& one : cases_) {
    for (const auto& [separator, line_ending] : {std::pair(" ", "\n"),
                                                 {" ", "\r\n"},
                                                 {" ", " \n"},
                                                 {" ", " \r\n"},
                                                 {"\t", "\n"},
                                                 {",", "\r\n"}}) {
      const std::string text = replaced(replaced(one.input, " ", separator), "\n", line_ending);
      ASSERT_GT(lexed_lines(text, std::nullopt), 1U);
      for (const core::Isa isa : core::usable_isas()) {
        ASSERT_EQ(read(text, isa).cases, one.input);
        ASSERT_LE(lexed_lines(text, isa), text.size() > 60'000 ? 6U : 1U);
        std::string mutated = text;
        mutated[mutated.find_first_of("123456", random_() % (text.size() / 2) + 4) % text.size()] =
            '7';
        ASSERT_EQ(read(mutated, isa), read(mutated, std::nullopt));
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Puzzles, Conformance, ::testing::Values("shark", "tiles"),
                         [](const auto& one) { return one.param; });

class SharkSpans : public Conformance {};

// Enough crowded boards to fill the widest vector in bit slicing (one board per bit), with a
// remainder that falls back to the lanes. The last three have an odd size, a large size, and a size
// too large for bit slicing.
TEST_P(SharkSpans, CrowdedBoardsMatchOracle) {
  for (int k = 0; k < 640; ++k) {
    core::OwnedGrid grid =
        core::generate(family("feast"), 14 - (k % 16 == 0 ? k / 16 % 3 : 0), 5, k);
    if (k % 7 == 0) {  // a band of water, for long swims
      std::replace_if(
          grid.values.begin() + k % 100, grid.values.begin() + k % 100 + 30,
          [](int value) { return value != 9; }, 0);
    }
    add(std::move(grid));
  }
  for (const int n : {15, 24, 25}) add(core::generate(family("feast"), n, 5, 0));
  expect_agreement(cases_.size(), "bitboard");
  expect_agreement(250, "bit-sliced");
}

TEST_P(SharkSpans, RoutesMatchOracle) {
  add_families({1, 2, 3, 6, 13, 20, 30, 31, 32, 33}, 2);
  for (const core::Family& shape : board_shapes()) {
    for (const int n : {5, 17, 32}) add(core::generate(shape, n, n, 0));
  }
  std::shuffle(cases_.begin(), cases_.end(), random_);
  expect_oracle_routes();
}

class SmallFloors : public Conformance {};

// `row-lanes` takes more vectors after each 8 rows with SSE2, and after 16 with AVX2. It starts at
// the first fork, and gives up in a long corridor, so the corridors get a fork at a random offset.
TEST_P(SmallFloors, MatchOracleAtEverySizeThatFitsTheLanes) {
  for (int n = 1; n <= 33; ++n) {
    add_families({n}, 2);
    for (const char* corridor : {"snake", "columns", "snake", "columns"}) {
      core::OwnedGrid grid = core::generate(family(corridor), n, 1, 0);
      const std::size_t size = grid.values.size();
      const std::size_t at =
          random_() % (random_() % 2 == 0 ? size : std::min<std::size_t>(size, 8));
      grid.values[(at + 2 * n - 1) % size] = grid.values[at];
      if (random_() % 2 == 0) grid.values[size - 1 - random_() % size / 4] = 1;
      add(std::move(grid));
    }
  }
  std::shuffle(cases_.begin(), cases_.end(), random_);
  expect_agreement(7, "row-lanes");
}

INSTANTIATE_TEST_SUITE_P(Puzzles, SmallFloors, ::testing::Values("tiles"),
                         [](const auto& one) { return one.param; });

// These searches are long enough for `bitboard` to switch its frontier representation many times.
class LongSearches : public Conformance {};

TEST_P(LongSearches, MatchOracleAcrossFrontierSwitches) {
  for (const core::Family& shape : floor_shapes()) add(core::generate(shape, 170, 1, 0));
  for (int k = 0; k < 6; ++k) {
    core::OwnedGrid grid = core::generate(family("labyrinth"), 200, 7, k);
    const auto hall = static_cast<std::ptrdiff_t>(random_() % (grid.values.size() * 3 / 4));
    std::fill_n(grid.values.begin() + hall, 2000 * k, 1);  // an open band across the floor
    add(std::move(grid));
  }
  expect_agreement(3, "branchless");
}

INSTANTIATE_TEST_SUITE_P(Puzzles, LongSearches, ::testing::Values("tiles"),
                         [](const auto& one) { return one.param; });
INSTANTIATE_TEST_SUITE_P(Puzzles, SharkSpans, ::testing::Values("shark"),
                         [](const auto& one) { return one.param; });

// The scripts in tests/cpus set the variable, to prove that they test the intended instruction set.
TEST(InstructionSets, EmulatorSelectsExpectedIsa) {
  const char* const expected = std::getenv("GRIDBFS_EXPECT_ISA");
  if (expected == nullptr) GTEST_SKIP() << "not under an emulator";
  EXPECT_EQ(name_of(core::choose_isa()), expected);
}

}  // namespace
}  // namespace gridbfs::test
