// Every kernel, on every instruction set that this CPU has, against the oracles.
#include <algorithm>
#include <cstdlib>
#include <random>

#include <gtest/gtest.h>

#include "kernels/catalog.hpp"
#include "tests/support/oracles.hpp"
#include "tests/support/read.hpp"

namespace gridbfs::test {
namespace {

struct Case {
  core::Draft draft;
  std::string input;
  std::string expected;
};

class Conformance : public ::testing::TestWithParam<const char*> {
 protected:
  void add(core::Draft draft) {
    std::string input = text::format_input(puzzle_, draft.view());
    std::string expected = oracle::solve(GetParam(), input);
    cases_.push_back({std::move(draft), std::move(input), std::move(expected)});
  }

  void add_families(std::initializer_list<int> sizes, int each) {
    for (const int n : sizes) {
      for (const core::Family& family : puzzle_.families) {
        for (int k = 0; k < each; ++k) add(core::generate(family, n, n, k));
      }
    }
  }

  /// One solver takes the cases in spans of `span_size`, so its memory is never fresh.
  void expect_agreement(std::size_t span_size) {
    for (const core::Kernel& kernel : puzzle_.kernels) {
      core::GridList grids;
      std::vector<const Case*> taken;
      for (const Case& one : cases_) {
        if (one.draft.n > kernel.max_n) continue;
        grids.add(one.draft.view());
        taken.push_back(&one);
      }
      for (const core::Isa isa : core::usable_isas()) {
        SCOPED_TRACE(std::string(kernel.name) + " on " + std::string(name_of(isa)));
        expect_build_agrees(core::Solver(kernel, isa), grids.grids(), taken, span_size);
        if (!kernel.is_vector()) break;
      }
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
    }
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
    add_families({8, 9, 15, 16, 17, 20, 21, 24, 25, 28, 29, 31, 32, 33}, 2);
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

// Damage opens holes in a maze's walls, and branches and loops off a snake's corridors.
TEST_P(Conformance, DamagedCorridors) {
  const core::Syntax& syntax = puzzle_.syntax;
  for (int k = 0; k < 400; ++k) {
    const int n = 2 + static_cast<int>(random_() % (is_shark() ? 20 : 10 + k / 5));
    core::Draft draft = core::generate(puzzle_.families.back(), n, 3, k);
    for (auto changes = random_() % n; changes-- > 0;) {
      const std::size_t at = random_() % draft.values.size();
      const std::uint8_t below =
          draft.values[(at + 2 * std::size_t{1} * n - 1) % draft.values.size()];
      if (draft.values[at] == syntax.marker || below == syntax.marker) continue;
      draft.values[at] = is_shark() ? static_cast<std::uint8_t>(random_() % 7) : below;
    }
    add(std::move(draft));
  }
  expect_agreement(50);
}

TEST_P(Conformance, TheFastPathReadsEveryLineEnding) {
  add_families({2, 3, 7, 8, 9, 16, 20, 31, 32, 33}, 1);
  if (!is_shark()) add(core::generate(puzzle_.families.front(), 140, 1, 0));
  for (const Case& one : cases_) {
    for (const std::string_view ending : {"\n", "\r\n", " \n", " \r\n"}) {
      std::string text;
      for (const char c : one.input) text += c == '\n' ? ending : std::string_view(&c, 1);
      for (const core::Isa isa : core::usable_isas()) {
        ASSERT_EQ(read(text, isa).cases, one.input);
        std::string damaged = text;
        damaged[damaged.find_first_of("123456", random_() % (text.size() / 2) + 4) % text.size()] =
            '7';
        ASSERT_EQ(read(damaged, isa), read(damaged, std::nullopt));
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Puzzles, Conformance, ::testing::Values("shark", "tiles"),
                         [](const auto& one) { return one.param; });

// An emulator's run sets the variable, to show that it tested the build that it was meant to.
TEST(InstructionSets, TheBestIsTheWidestThatTheCpuHas) {
  EXPECT_EQ(core::choose_isa(), core::usable_isas().back());
  EXPECT_EQ(core::usable_isas().front(), core::kBuiltIsas.front());
  EXPECT_THROW(core::choose_isa("mmx"), std::invalid_argument);
  if (const char* expected = std::getenv("GRIDBFS_EXPECT_ISA")) {
    EXPECT_EQ(name_of(core::choose_isa()), expected);
  }
}

}  // namespace
}  // namespace gridbfs::test
