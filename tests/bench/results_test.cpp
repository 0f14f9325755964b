#include "bench/report/results.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/inputs.hpp"

namespace gridbfs::test {
namespace {

using nlohmann::json;

bench::Results run_with(const std::map<std::string, double>& nanoseconds, int cases = 10) {
  json run{{"context", {{"cpu", "a CPU"}, {"host_name", "private"}}},
           {"benchmarks", json::array()}};
  for (const auto& [kernel, time] : nanoseconds) {
    for (const char* aggregate : {"median", "stddev"}) {
      run["benchmarks"].push_back({{"run_name", "kernel/shark/feast/20/" + kernel + "/scalar"},
                                   {"aggregate_name", aggregate},
                                   {"real_time", aggregate[0] == 'm' ? json(time) : json()},
                                   {"cases", cases}});
    }
  }
  return bench::Results(replaced(run.dump(1), "null", "NaN"));
}

TEST(BenchAgainst, OnlyALargeAndConsistentSlowdownIsARegression) {
  bench::BuildComparison comparison;
  // The machine's speed changes between rounds, and bitset is hit by noise in three of five.
  for (const auto& [slowdown, noise] : {std::pair(1.0, 2.0), {3, 2}, {1, 0.9}, {2, 2}, {1, 1}}) {
    comparison.add(
        run_with(
            {{"copy-map", 1000 * slowdown}, {"epoch", 20 * slowdown}, {"bitset", 25 * slowdown}}),
        run_with({{"copy-map", 1050 * slowdown},
                  {"epoch", 25 * slowdown},
                  {"bitset", 25 * slowdown * noise},
                  {"newcomer", 9000}}));
  }
  EXPECT_THAT(comparison.regressions(),
              ::testing::ElementsAre("kernel/shark/feast/20/epoch/scalar"));
  EXPECT_THAT(comparison.table(), ::testing::ContainsRegex("epoch/scalar .* 0.800× .* regression"));
  EXPECT_THAT(comparison.table(), ::testing::Not(::testing::HasSubstr("newcomer")));
}

TEST(BenchAgainst, TimesOfDifferentCasesAreNotCompared) {
  bench::BuildComparison comparison;
  for (int round = 0; round < 5; ++round) {
    comparison.add(run_with({{"bitset", 20}}), run_with({{"bitset", 20}}));
    comparison.add(run_with({{"epoch", 8}}, 8), run_with({{"epoch", 900}}, 300));
  }
  EXPECT_THAT(comparison.regressions(), ::testing::IsEmpty());
  EXPECT_THAT(comparison.table(), ::testing::HasSubstr("epoch/scalar is left out"));
}

TEST(BenchAgainst, BuildsWithNoBenchmarkInCommonAreAnError) {
  bench::BuildComparison comparison;
  comparison.add(run_with({{"epoch", 20}}), run_with({{"bitset", 20}}));
  EXPECT_THROW((void)comparison.table(), std::runtime_error);
}

TEST(BenchResult, TheFastestRepetitionIsKept) {
  json run{{"context", json::object()}, {"benchmarks", json::array()}};
  for (const int time : {50, 20, 40})
    run["benchmarks"].push_back({{"run_name", "a"}, {"real_time", time}, {"cases", 1}});
  run["benchmarks"].push_back(
      {{"run_name", "a"}, {"aggregate_name", "stddev"}, {"real_time", 12}, {"cases", 1}});
  EXPECT_DOUBLE_EQ(bench::Results(bench::Results(run.dump()).to_json()).seconds("a"), 20e-9);
}

TEST(BenchResult, TheCommittedJsonKeepsTheTimesAndDropsTheHost) {
  const std::string text = run_with({{"copy-map", 1000}}).to_json();
  EXPECT_THAT(text, ::testing::Not(::testing::HasSubstr("private")));
  EXPECT_DOUBLE_EQ(bench::Results(text).seconds("kernel/shark/feast/20/copy-map/scalar"), 1e-7);
}

}  // namespace
}  // namespace gridbfs::test
