// The statistics and the schedule of compare, on made-up timings whose truth is known.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "batch/timing/measure.hpp"
#include "batch/timing/schedule.hpp"

namespace gridbfs::test {
namespace {

using batch::compare::Ratio;
using batch::compare::Sample;
using batch::compare::Standing;
using Samples = std::vector<Sample>;

/// Returns a factor near 1, whose logarithm has that standard deviation.
double noise(core::Random& random, double deviation) {
  double sum = 0;
  for (int k = 0; k < 12; ++k) sum += random.below(1001) / 1000.0 - 0.5;
  return std::exp(deviation * sum);
}

/// The machine's mood moves both kernels alike, and far more than their own noise of 1% does.
Ratio made_up(double slowdown, int seed) {
  core::Random random(34, seed);
  Samples baseline;
  Samples other;
  for (int k = 0; k < 12; ++k) {
    const double mood = noise(random, 0.2);
    baseline.push_back({100 * mood * noise(random, 0.01), 100});
    other.push_back({25 * slowdown * mood * noise(random, 0.01), 25});
  }
  return speedup(baseline, other);
}

TEST(Statistics, MedianAndSpreadOfKnownSamples) {
  EXPECT_EQ(batch::compare::median({5}), 5);
  EXPECT_EQ(batch::compare::median({9, 1, 1000}), 9);
  EXPECT_EQ(batch::compare::median({4, 1, 3, 2}), 2.5);
  EXPECT_DOUBLE_EQ(batch::compare::spread({10, 9, 500, 11, 1}), 0.1);
}

// The logarithms are -0.01, 0 and 0.01, twice. Their standard error is 0.00365, and t is 2.57.
TEST(Statistics, TheIntervalIsStudentsOnTheLogarithms) {
  Samples other;
  for (int k = 0; k < 6; ++k) other.push_back({std::exp(0.01 * (k % 3 - 1)), 1});
  const Ratio ratio = speedup(Samples(6, {2, 1}), other);
  EXPECT_NEAR(ratio.value, 2, 1e-3);
  EXPECT_NEAR(std::log(ratio.high / ratio.value), 2.57 * 0.00365, 2e-5);
  EXPECT_FALSE(speedup(Samples(2, {9, 1}), Samples(2, {1, 1})).has_interval());
}

TEST(Statistics, AChangeOfSixPercentIsFoundAndNoneIsMadeUp) {
  int held = 0;
  int found = 0;
  int accused = 0;
  for (int seed = 0; seed < 400; ++seed) {
    const Ratio slower = made_up(1.06, seed);
    held += slower.low <= 1 / 1.06 && 1 / 1.06 <= slower.high ? 1 : 0;
    found += slower.standing() == Standing::behind && is_slower(slower, 3) ? 1 : 0;
    EXPECT_FALSE(is_slower(slower, 8)) << seed;
    accused += made_up(1, seed).standing() == Standing::level ? 0 : 1;
  }
  EXPECT_NEAR(held, 380, 14);
  EXPECT_EQ(found, 400);
  EXPECT_EQ(accused, 0);
}

// One case in ten takes the first kernel thirty times as long, as on critical floors.
TEST(Statistics, AFamilysIntervalCoversTheChoiceOfCasesHoweverOftenTheyAreTimed) {
  const double truth = (0.9 + 0.1 * 30) / 2;
  int held = 0;
  for (int seed = 0; seed < 200; ++seed) {
    core::Random random(28, seed);
    Samples shares(12, {0, 25});
    for (int k = 0; k < 300; ++k) shares[k % 12].seconds += random.below(10) == 0 ? 30 : 1;
    Samples uneven;
    for (int k = 0; k < 120; ++k) uneven.push_back(shares[k % 12]);
    const Ratio ratio = speedup(uneven, Samples(120, {50, 25}), 12);
    held += ratio.low <= truth && truth <= ratio.high ? 1 : 0;
    ASSERT_LT(ratio.high / ratio.low, 3);
  }
  EXPECT_GE(held, 180);
}

TEST(Statistics, TheWordsFollowTheInterval) {
  for (const auto& [low, high, standing] : {std::tuple(1.01, 1.04, Standing::ahead),
                                            {1.01, 1.029, Standing::level},
                                            {0.972, 0.99, Standing::level},
                                            {0.96, 0.99, Standing::behind},
                                            {0.99, 1.04, Standing::cannot_tell}})
    EXPECT_EQ((Ratio{std::sqrt(low * high), low, high, 0.95}.standing()), standing)
        << low << ' ' << high;
  EXPECT_EQ((Ratio{9, 9, 9, 0}.standing()), Standing::cannot_tell);
  EXPECT_TRUE(is_precise(Ratio{1, 0.986, 1.014, 0.95}));
  EXPECT_FALSE(is_precise(Ratio{1.06, 1.04, 1.08, 0.95}));
  EXPECT_TRUE(is_precise(Ratio{100, 96, 104, 0.95}));
}

TEST(Schedule, KernelsOfLikeSpeedShareAPaceAndSlowOnesTakeFewerCases) {
  const std::vector<batch::compare::Speed> speeds{
      {1e-6, true}, {350e-6, false}, {35e-6, false}, {12e-6, false}, {11e-6, false}};
  const std::vector<batch::compare::Pace> paces = choose_paces(speeds, 6000, 0.07, 12);
  EXPECT_EQ(paces[0], (batch::compare::Pace{700, true, 1}));
  EXPECT_EQ(paces[1], (batch::compare::Pace{2, false, 12}));
  for (const std::size_t k : {2, 3, 4}) EXPECT_EQ(paces[k], (batch::compare::Pace{20, false, 3}));
}

TEST(Schedule, EachCaseIsTakenOnceInAStrideAndLanesGetWholeSpans) {
  const core::Puzzle& shark = core::puzzle_named("shark");
  const batch::compare::Dataset dataset =
      batch::compare::generate(shark, shark.families[0], 3, 1300, 1);
  for (const batch::compare::Pace pace :
       {batch::compare::Pace{1, false, 12}, {30, false, 5}, {30, true, 2}, {1100, false, 1}}) {
    std::vector<int> times(1300);
    for (std::size_t repetition = 7; repetition < 7 + pace.stride; ++repetition) {
      for (const auto [first, count] : slices_of(dataset.spans(), pace, repetition)) {
        EXPECT_TRUE(!pace.takes_whole_spans || (first % 512 == 0 && count >= 276));
        for (std::size_t k = first; k < first + count; ++k) ++times.at(k);
      }
    }
    EXPECT_EQ(times, std::vector<int>(1300, 1)) << pace.slice_cases;
  }
}

TEST(Schedule, APairTakesTheSameCasesHalfALapApartInEitherOrder) {
  std::vector<batch::compare::CaseRange> slices;
  for (std::size_t k = 0; k < 200; ++k) slices.push_back({k, 1});
  core::Random random(1, 0);
  const std::vector<batch::compare::Turn> turns =
      batch::compare::interleave(std::vector{slices, slices}, random);
  ASSERT_EQ(turns.size(), 400U);
  std::size_t second_leads = 0;
  for (std::size_t k = 0; k < 200; ++k) {
    for (const batch::compare::Turn& turn : {turns[2 * k], turns[2 * k + 1]})
      EXPECT_EQ(turn.cases.first, (k + 100 * turn.kernel) % 200);
    EXPECT_NE(turns[2 * k].kernel, turns[2 * k + 1].kernel);
    second_leads += turns[2 * k].kernel;
  }
  EXPECT_NEAR(second_leads, 100, 25);
}

}  // namespace
}  // namespace gridbfs::test
