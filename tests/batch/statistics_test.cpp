// The statistics and the schedule of compare, on synthetic timings whose truth is known.
#include "batch/timing/statistics.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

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

/// Drift in the machine's speed moves both kernels alike, and far more than their own noise of 1%
/// does.
Ratio simulated_speedup(double slowdown, int seed) {
  core::Random random(34, seed);
  Samples baseline;
  Samples other;
  for (int k = 0; k < 12; ++k) {
    const double drift = noise(random, 0.2);
    baseline.push_back({100 * drift * noise(random, 0.01), 100});
    other.push_back({25 * slowdown * drift * noise(random, 0.01), 25});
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
  int covered = 0;
  int found = 0;
  int false_alarms = 0;
  for (int seed = 0; seed < 400; ++seed) {
    const Ratio slower = simulated_speedup(1.06, seed);
    covered += slower.low <= 1 / 1.06 && 1 / 1.06 <= slower.high ? 1 : 0;
    found += slower.standing() == Standing::slower && is_slower(slower, 3) ? 1 : 0;
    EXPECT_FALSE(is_slower(slower, 8)) << seed;
    false_alarms += simulated_speedup(1, seed).standing() == Standing::tied ? 0 : 1;
  }
  EXPECT_NEAR(covered, 380, 14);
  EXPECT_EQ(found, 400);
  EXPECT_EQ(false_alarms, 0);
}

// One case in ten takes the first kernel thirty times as long, as on critical floors.
TEST(Statistics, AFamilysIntervalCoversTheChoiceOfCasesHoweverOftenTheyAreTimed) {
  const double truth = (0.9 + 0.1 * 30) / 2;
  int covered = 0;
  for (int seed = 0; seed < 200; ++seed) {
    core::Random random(28, seed);
    Samples groups(12, {0, 25});
    for (int k = 0; k < 300; ++k) groups[k % 12].seconds += random.below(10) == 0 ? 30 : 1;
    Samples uneven;
    for (int k = 0; k < 120; ++k) uneven.push_back(groups[k % 12]);
    const Ratio ratio = speedup(uneven, Samples(120, {50, 25}), 12);
    covered += ratio.low <= truth && truth <= ratio.high ? 1 : 0;
    ASSERT_LT(ratio.high / ratio.low, 3);
  }
  EXPECT_GE(covered, 180);
}

TEST(Statistics, TheStandingFollowsTheInterval) {
  for (const auto& [low, high, standing] : {std::tuple(1.01, 1.04, Standing::faster),
                                            {1.01, 1.029, Standing::tied},
                                            {0.972, 0.99, Standing::tied},
                                            {0.96, 0.99, Standing::slower},
                                            {0.99, 1.04, Standing::inconclusive}})
    EXPECT_EQ((Ratio{std::sqrt(low * high), low, high, 0.95}.standing()), standing)
        << low << ' ' << high;
  EXPECT_EQ((Ratio{9, 9, 9, 0}.standing()), Standing::inconclusive);
  EXPECT_TRUE(is_precise(Ratio{1, 0.986, 1.014, 0.95}));
  EXPECT_FALSE(is_precise(Ratio{1.06, 1.04, 1.08, 0.95}));
  EXPECT_TRUE(is_precise(Ratio{100, 96, 104, 0.95}));
}

TEST(Schedule, KernelsOfSimilarSpeedShareASlicingAndSlowOnesTakeFewerCases) {
  const std::vector<batch::compare::Speed> speeds{
      {1e-6, true}, {350e-6, false}, {35e-6, false}, {12e-6, false}, {11e-6, false}};
  const std::vector<batch::compare::Slicing> slicings = choose_slicings(speeds, 6000, 0.07, 12);
  EXPECT_EQ(slicings[0], (batch::compare::Slicing{700, true, 1}));
  EXPECT_EQ(slicings[1], (batch::compare::Slicing{2, false, 12}));
  for (const std::size_t k : {2, 3, 4})
    EXPECT_EQ(slicings[k], (batch::compare::Slicing{20, false, 3}));
}

TEST(Schedule, EachCaseIsTakenOnceInAStrideAndLanesGetWholeSpans) {
  const core::Puzzle& shark = core::puzzle_named("shark");
  const batch::compare::Dataset dataset =
      batch::compare::generate(shark, shark.families[0], 3, 1300, 1);
  for (const batch::compare::Slicing slicing :
       {batch::compare::Slicing{1, false, 12}, {30, false, 5}, {30, true, 2}, {1100, false, 1}}) {
    std::vector<int> times(1300);
    for (std::size_t repetition = 7; repetition < 7 + slicing.stride; ++repetition) {
      for (const auto [first, count] : slices_of(dataset.spans(), slicing, repetition)) {
        EXPECT_TRUE(!slicing.takes_whole_spans || (first % 512 == 0 && count >= 276));
        for (std::size_t k = first; k < first + count; ++k) ++times.at(k);
      }
    }
    EXPECT_EQ(times, std::vector<int>(1300, 1)) << slicing.slice_cases;
  }
}

TEST(Schedule, APairTakesTheSameCasesHalfALapApartInEitherOrder) {
  std::vector<batch::compare::CaseRange> slices;
  for (std::size_t k = 0; k < 200; ++k) slices.push_back({k, 1});
  core::Random random(1, 0);
  const std::vector<batch::compare::TimeSlice> schedule =
      batch::compare::interleave(std::vector{slices, slices}, random);
  ASSERT_EQ(schedule.size(), 400U);
  std::size_t second_leads = 0;
  for (std::size_t k = 0; k < 200; ++k) {
    for (const batch::compare::TimeSlice& slice : {schedule[2 * k], schedule[2 * k + 1]})
      EXPECT_EQ(slice.cases.first, (k + 100 * slice.kernel) % 200);
    EXPECT_NE(schedule[2 * k].kernel, schedule[2 * k + 1].kernel);
    second_leads += schedule[2 * k].kernel;
  }
  EXPECT_NEAR(second_leads, 100, 25);
}

}  // namespace
}  // namespace gridbfs::test
