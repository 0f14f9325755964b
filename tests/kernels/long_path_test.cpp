// The fast paths that format, parse and check a tile path, on every instruction set, against simple
// references.
#include <fmt/ranges.h>
#include <gtest/gtest.h>

#include "kernels/text/checker.hpp"
#include "kernels/tiles/step_check.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/oracles.hpp"
#include "tests/support/verdicts.hpp"

namespace gridbfs::test {
namespace {

/// Returns numbers of every digit count, in runs both shorter and longer than a vector.
std::vector<std::uint32_t> numbers_of_every_length() {
  std::vector<std::uint32_t> numbers{0, UINT32_MAX};
  core::Random random(1, 0);
  for (std::uint32_t power = 1; power <= 100'000'000; power *= 10) {
    for (const int run : {1, 7, 16, 17, 1100}) {
      for (int k = 0; k < run; ++k) numbers.push_back(power + random.next() % (9 * power));
      numbers.insert(numbers.end(), {power, 10 * power - 1, power - 1, 10 * power});
    }
  }
  return numbers;
}

TEST(LongPaths, FormatsLabelsOfEveryDigitCount) {
  const std::vector<std::uint32_t> labels = numbers_of_every_length();
  EXPECT_EQ(text::format_answer({12, labels}), fmt::format("12\n{}\n", fmt::join(labels, " ")));
}

TEST(LongPaths, ParsesLabelsOfEveryDigitCount) {
  const std::vector<std::uint32_t> labels = numbers_of_every_length();
  for (const core::Isa isa : core::usable_isas()) {
    for (const std::string_view gap : {" ", "\n", "\r\n", " \n\t\n   ", "        "}) {
      const std::string output = fmt::format("{}", fmt::join(labels, gap));
      text::MemorySource source(output);
      text::NumberReader reader(isa);
      reader.open(source);
      std::vector<std::uint32_t> read;
      std::size_t in_runs = 0;
      while (read.size() < labels.size()) {
        const auto run = reader.take_run(1 + read.size() % 700);
        read.insert(read.end(), run.begin(), run.end());
        in_runs += run.size();
        if (run.empty()) read.push_back(reader.next().value_or(-2));
      }
      EXPECT_EQ(read, labels) << name_of(isa);
      EXPECT_EQ(reader.line(), 1 + std::ranges::count(output, '\n'));
      EXPECT_EQ(in_runs > labels.size() * 3 / 4, gap.size() <= text::NumberLayout::kWidestGap);
    }
  }
}

// On a flat floor, only the ends of the rows can make a step illegal.
TEST(LongPaths, SimdStepCheckAcceptsExactlyTheLegalSteps) {
  for (const auto& [family, n] : {std::pair("flat", 3), {"flat", 4}, {"flat", 9}, {"open", 14}}) {
    const core::OwnedGrid grid = floor_of(family, n);
    const oracle::Graph graph = oracle::tile_graph(generated("tiles", family, n));
    const tiles::Floor floor(grid.view());
    for (const auto& [from, linked] : graph) {
      for (int to = 1; to <= floor.tiles() + n + 1; ++to) {
        // A varying number of legal steps comes first, so that the tested step lands in every lane.
        const std::size_t before = linked.empty() ? 0 : (from + to) % 40;
        std::vector<std::uint32_t> labels(before + 1, from);
        for (std::size_t back = 1; back <= before; back += 2)
          labels[before - back] = *linked.begin();
        labels.resize(before + 2 + text::kSpareValues, to);
        for (const core::Isa isa : core::usable_isas()) {
          const auto check = core::builds_of<tiles::CheckSteps>()[index_of(isa)];
          ASSERT_EQ(check(floor, std::span(labels).first(before + 2)), linked.contains(to))
              << family << ' ' << n << ": " << from << " to " << to << " on " << name_of(isa);
        }
      }
    }
  }
}

TEST(LongPaths, SimdVerdictMatchesScalarOnMutatedOrTruncatedOutput) {
  const SolvedFloors floors{floor_of("snake", 11), floor_of("flat", 1), floor_of("flat", 2),
                            floor_of("open", 33)};
  for (const char* gap : {" ", "\r\n"}) {
    const std::string right = replaced(floors.correct_output(), " ", gap);
    ASSERT_EQ(floors.first_difference(right), "");
    for (std::size_t at = 0; at < right.size(); ++at) {
      ASSERT_EQ(floors.first_difference(right.substr(0, at)), "") << "cut at " << at;
      for (const char* other : {"", "0", "1", "77", " ", "\n", "/", ":", "\xB1", "\x1A"}) {
        const std::string output = std::string(right).replace(at, 1, other);
        ASSERT_EQ(floors.first_difference(output), "") << output;
      }
    }
  }
}

TEST(LongPaths, SimdVerdictMatchesScalarAtBufferBoundary) {
  const SolvedFloors floors{floor_of("snake", 120)};
  const std::string right = floors.correct_output();
  ASSERT_GT(right.size(), text::Window::kCapacity + 100);
  for (std::size_t at = text::Window::kCapacity - 14; at < text::Window::kCapacity + 14; ++at) {
    ASSERT_EQ(floors.first_difference(right.substr(0, at)), "") << "cut at " << at;
    for (const char* other : {"", "3", " "})
      ASSERT_EQ(floors.first_difference(std::string(right).replace(at, 1, other)), "") << at;
  }
}

}  // namespace
}  // namespace gridbfs::test
