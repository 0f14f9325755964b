#include "bench/report/results.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/inputs.hpp"

namespace gridbfs::test {
namespace {

using nlohmann::json;

bench::Results run_with(const std::map<std::string, double>& nanoseconds) {
  json run{{"context", {{"cpu", "a CPU"}, {"host_name", "private"}}},
           {"benchmarks", json::array()}};
  for (const auto& [kernel, time] : nanoseconds) {
    for (const char* aggregate : {"median", "stddev"}) {
      run["benchmarks"].push_back({{"run_name", "kernel/shark/feast/20/" + kernel + "/scalar"},
                                   {"aggregate_name", aggregate},
                                   {"real_time", aggregate[0] == 'm' ? json(time) : json()},
                                   {"cases", 10}});
    }
  }
  return bench::Results(replaced(run.dump(1), "null", "NaN"));
}

TEST(BenchCheck, OnlyAClearlyFallenRatioFails) {
  const bench::Results committed = run_with({{"copy-map", 1000}, {"epoch", 20}, {"bitset", 25}});
  const bench::Results slower_machine =
      run_with({{"copy-map", 3000}, {"epoch", 66}, {"bitset", 150}});
  EXPECT_THAT(regressions(committed, slower_machine),
              ::testing::ElementsAre(
                  "kernel/shark/feast/20/bitset/scalar: 20.0× over its baseline, down from 40.0×"));
  EXPECT_THROW(regressions(committed, run_with({{"epoch", 20}})), std::runtime_error);
}

TEST(BenchCheck, TheCommittedFormKeepsTheTimesAndDropsTheHost) {
  const std::string text = run_with({{"copy-map", 1000}}).to_json();
  EXPECT_THAT(text, ::testing::Not(::testing::HasSubstr("private")));
  EXPECT_DOUBLE_EQ(bench::Results(text).seconds("kernel/shark/feast/20/copy-map/scalar"), 1e-7);
}

}  // namespace
}  // namespace gridbfs::test
