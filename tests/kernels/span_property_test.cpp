// A result depends neither on the other cases of its span, nor on their order, nor on what the
// memory held before.
#include <algorithm>
#include <deque>
#include <random>

#include <gtest/gtest.h>

#include "kernels/catalog/catalog.hpp"
#include "tests/support/shapes.hpp"
#include "tests/support/spans.hpp"

namespace gridbfs::test {
namespace {

/// One test configuration: the range of case sizes, and the number of cases in a span.
struct Mix {
  const char* puzzle;
  int smallest;
  int largest;
  int distinct_cases;  ///< cases
  std::size_t span;
  const char* only_family = nullptr;
};

class SpanProperty : public ::testing::TestWithParam<Mix> {
 protected:
  void SetUp() override {
    const Mix mix = GetParam();
    std::vector<core::Family> families(puzzle_.families.begin(), puzzle_.families.end());
    const auto shapes = puzzle_.syntax.has_path ? floor_shapes() : board_shapes();
    if (mix.smallest >= 9) families.insert(families.end(), shapes.begin(), shapes.end());
    if (mix.only_family != nullptr)
      families = {*core::find_named(puzzle_.families, mix.only_family)};
    for (int k = 0; k < mix.distinct_cases; ++k) {
      const int n = mix.smallest + static_cast<int>(random_() % (mix.largest - mix.smallest + 1));
      known_.emplace_back(puzzle_, core::generate(families[random_() % families.size()], n, 11, k));
    }
  }

  /// Returns cases in a random order. Each group of `run` cases is sorted by decreasing size, so
  /// that all the lanes shrink together and then grow again.
  std::vector<const KnownCase*> random_cases(std::size_t count, std::size_t run) {
    std::vector<const KnownCase*> cases;
    while (cases.size() < count) cases.push_back(&known_[random_() % known_.size()]);
    const auto is_larger = [](auto* one, auto* other) { return one->grid.n > other->grid.n; };
    for (std::size_t at = 0; at < count; at += run)
      std::sort(cases.begin() + at, cases.begin() + std::min(at + run, count), is_larger);
    return cases;
  }

  const core::Puzzle& puzzle_ = core::puzzle_named(GetParam().puzzle);
  std::deque<KnownCase> known_;
  std::mt19937 random_{5213};
};

TEST_P(SpanProperty, EveryKernelMatchesOracleInPoisonedMemory) {
  constexpr std::array<Poison, 4> kPoisons{{{0xFF}, {1, true}, {0x01}, {0x4C}}};
  const std::size_t span = GetParam().span;
  const std::array<std::size_t, 4> runs{span, 1, span / 4 + 1, span / 2};
  for (std::size_t round = 0; round < 8; ++round) {
    const SpanCheck check{.cases = random_cases(round < 6 ? span : 1 + span / 16, runs[round % 4]),
                          .poison = kPoisons[round / 2],
                          .wants_paths = round % 3 != 1,
                          .max_scalar_cases = 1 + span / 16};
    ASSERT_EQ(first_difference(puzzle_, check), "") << "round " << round;
  }
}

constexpr auto kMixes = std::to_array<Mix>({
    {"shark", 1, 6, 300, 500},
    {"shark", 5, 12, 300, 500},
    {"shark", 12, 20, 200, 500},
    {"shark", 12, 15, 60, 1400, "feast"},  // fills the widest bit slices more than once
    {"shark", 18, 25, 24, 700, "feast"},
    {"shark", 17, 20, 100, 400, "sparse"},
    {"shark", 27, 34, 24, 200},
    {"shark", 62, 67, 8, 16, "sparse"},
    {"shark", 126, 130, 4, 6, "maze"},
    {"tiles", 1, 9, 300, 500},
    {"tiles", 9, 20, 200, 300},
    {"tiles", 28, 36, 80, 80},
    {"tiles", 58, 70, 40, 32},
    {"tiles", 110, 130, 6, 8, "labyrinth"},
    {"tiles", 140, 170, 36, 24},            // switches frontier representation many times
    {"tiles", 126, 129, 6, 6, "open"},      // `auto` starts to use row sweeps at this size
    {"tiles", 90, 101, 12, 12, "columns"},  // long straight corridors
});

INSTANTIATE_TEST_SUITE_P(NeighbouringSizes, SpanProperty, ::testing::ValuesIn(kMixes),
                         [](const auto& one) {
                           return std::string(one.param.puzzle) + '_' +
                                  std::to_string(one.param.smallest) + "_to_" +
                                  std::to_string(one.param.largest);
                         });

}  // namespace
}  // namespace gridbfs::test
