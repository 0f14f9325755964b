#include <functional>

#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "gridbfs/gridbfs.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/oracles.hpp"

namespace gridbfs::test {
namespace {

using ::testing::HasSubstr;
using Kind = Verdict::Kind;

std::string output_of(const std::vector<int>& path) {
  return fmt::format("{}\n{}\n", path.size(), fmt::join(path, " "));
}

// Enumerates every legal walk from tile 1, up to one step longer than the shortest path.
TEST(Checker, AcceptsExactlyTheShortestPathsToTheGoal) {
  int alternatives = 0;
  for (int k = 0; k < 120; ++k) {
    std::string text = generated("tiles", "random", 1 + k % 4, k);
    for (char& c : std::span(text).subspan(2)) c = c > '1' && c < '6' ? '1' : c;
    const std::vector<Input> inputs = parse(text);
    const oracle::Graph graph = oracle::tile_graph(text);
    const auto [goal, steps] = *oracle::tile_distances(graph).rbegin();
    std::vector<int> walk{1};
    const std::function<void(int, int)> extend = [&](int to, int length) {
      const bool right = walk.back() == to && std::ssize(walk) == length;
      alternatives += right && output_of(walk) != oracle::tiles(text) ? 1 : 0;
      ASSERT_EQ(check(inputs, output_of(walk)).kind, right ? Kind::accepted : Kind::wrong)
          << text << output_of(walk);
      if (std::ssize(walk) > length) return;
      for (const int next : graph.at(walk.back())) {
        walk.push_back(next);
        extend(to, length);
        walk.pop_back();
      }
    };
    extend(goal, steps + 1);
  }
  EXPECT_GT(alternatives, 20);
}

TEST(Checker, RejectsEveryIllegalStep) {
  const std::string text = generated("tiles", "flat", 5);
  const std::vector<Input> inputs = parse(text);
  const oracle::Graph graph = oracle::tile_graph(text);
  const std::map<int, int> distance = oracle::tile_distances(graph);
  for (const auto& [from, linked] : graph) {
    std::vector<int> path{from};
    while (path.front() != 1) path.insert(path.begin(), *graph.at(path.front()).begin());
    for (const auto& [to, unused] : distance) {
      path.push_back(to);
      // With trailing padding, the labels take the SIMD path.
      for (const char* padding : {"", "                "}) {
        const std::string reason = check(inputs, output_of(path) + padding).reason;
        EXPECT_EQ(reason.find("illegal") != std::string::npos, !linked.contains(to))
            << from << " to " << to;
      }
      path.pop_back();
    }
  }
}

TEST(Checker, FindsErrorAnywhereInLongPath) {
  const std::string text = generated("tiles", "labyrinth", 330);
  const std::vector<Input> inputs = parse(text);
  const std::vector<std::uint32_t> path = Solver().solve(inputs[0]).path;
  ASSERT_GT(path.size(), 15'000U);
  const auto output_with = [&](std::size_t position, const std::string& word,
                               const char* separator) {
    std::string output = std::to_string(path.size());
    for (std::size_t k = 0; k < path.size(); ++k)
      (output += separator) += k == position ? word : std::to_string(path[k]);
    return output;
  };
  for (const char* separator : {" ", "\r\n", "  \t"}) {
    EXPECT_TRUE(check(inputs, output_with(0, "1", separator)).accepted());
    for (std::size_t position = 1; position < path.size(); position += 1 + position * 2 / 3) {
      const std::string label = std::to_string(path[position]);
      const std::string line = std::to_string(separator[0] == '\r' ? position + 2 : 1);
      for (const std::string& word : {'0' + label, label + ':', '+' + label, label + '\xB1'}) {
        EXPECT_THAT(check(inputs, output_with(position, word, separator)).reason,
                    ::testing::AllOf(HasSubstr("label " + std::to_string(position + 1) + " of"),
                                     ::testing::EndsWith("' on line " + line)));
      }
      EXPECT_THAT(
          check(inputs, output_with(position, std::to_string(path[position - 1]), separator))
              .reason,
          HasSubstr("step " + std::to_string(position) + " from"));
      for (const std::string word : {"0", "99999999", "4294967297"}) {
        EXPECT_THAT(check(inputs, output_with(position, word, separator)).reason,
                    HasSubstr("there is no tile " + word + ' '));
      }
    }
  }
}

TEST(Checker, ReportsFirstError) {
  const std::vector<std::tuple<std::string_view, std::string_view, Kind, std::string_view>> table{
      {kFloor, "2\n1 3\n", Kind::wrong,
       "step 1 from tile 1 to tile 3 is illegal: their touching halves are 2 and 4"},
      {kFloor, "3\n1 1 3\n", Kind::wrong,
       "step 1 from tile 1 to tile 1 is illegal: they do not touch"},
      {kFloor, "2\n2 3\n", Kind::wrong, "starts at tile 2"},
      {kFloor, "2\n1 2\n", Kind::wrong, "ends at tile 2, but the goal is tile 3"},
      {kFloor, "5\n1 2 1 2 3\n", Kind::wrong, "longer than the shortest, which has 3"},
      {kFloor, "1\n0 ", Kind::wrong, "there is no tile 0"},
      {kFloor, "3\n1 2 4\n", Kind::wrong, "there is no tile 4"},
      {kFloor, "0\n", Kind::wrong, "the length is 0"},
      {kFloor, "4\n1 2 3\n", Kind::malformed, "expected label 4 of 4, found the end"},
      {kFloor, "3\n1 2 3 3\n", Kind::malformed, "the length is 3, but 4 labels follow"},
      {kFloor, "1\n1 3\n", Kind::wrong, "the length is 1, but 2 labels follow"},
      {kFloor, "3\n1 2 3\nend\n", Kind::malformed,
       "expected the end of the output, found 'end' on line 3"},
      {kBoard, "3\u00A0\n", Kind::malformed, "found '3\\u00A0'"},
      {kFloor, "3\n1,2,3\n", Kind::malformed, "found '1,2,3'"},
      {kBoard, "4\n", Kind::wrong, "expected 3 seconds, found 4"},
      {kBoard, "-3\n", Kind::wrong, "found -3"},
      {kBoard, "", Kind::malformed, "found the end of the output"},
      {kBoard, "3.0\n", Kind::malformed, "found '3.0'"},
      {kBoard, "03\n", Kind::malformed, "found '03'"},
      {kBoard, "18446744073709551619\n", Kind::malformed, "18446744073709551619"},
      {kBoard, "3\n\x1b[2J", Kind::malformed, "'\\x1b[2J' on line 2"},
  };
  for (const auto& [input, output, kind, reason] : table) {
    const Verdict verdict = check(parse(input), output);
    EXPECT_EQ(verdict.kind, kind) << output;
    EXPECT_THAT(verdict.reason, HasSubstr(reason));
  }
}

TEST(Checker, AcceptsAnyEncodingAndLineEnding) {
  using namespace std::string_view_literals;
  for (const std::string_view output : {"3\n1 2 3"sv, "3 \r\n1 2 3 \r\n\r\n"sv,
                                        "\xEF\xBB\xBF"
                                        "3\n1 2 3\n"sv,
                                        "3\n1 2 3\x1A"sv,
                                        "\xFF\xFE"
                                        "3\0\n\0"
                                        "1\0 \0"
                                        "2\0 \0"
                                        "3\0"sv}) {
    EXPECT_EQ(check(parse(kFloor), output).reason, "");
  }
}

TEST(Checker, ReportsNumberOfFailingCase) {
  const std::vector<Input> inputs = parse(repeated(kBoard, 3));
  EXPECT_TRUE(check(inputs, "3\n3\n3\n").accepted());
  EXPECT_EQ(check(inputs, "3\n4\n5\n").reason, "case 2: expected 3 seconds, found 4");
  EXPECT_THAT(check(inputs, "3\n3\n").reason, HasSubstr("case 3: expected the number"));
}

}  // namespace
}  // namespace gridbfs::test
