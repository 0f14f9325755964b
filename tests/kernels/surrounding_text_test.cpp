// How the reader treats titles, comments and pasted answers around the cases.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "gridbfs/gridbfs.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/read.hpp"

namespace gridbfs::test {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;

const std::string kABoard(kBoard);
const std::string kAFloor(kFloor);

std::string answer_of(const std::string& one) { return Solver().solve(parse(one).front()).text(); }

/// Returns the cases, or else the error.
std::string outcome(const std::string& text) {
  const ReadResult result = read_all_ways(text);
  return result.error + result.cases;
}

std::vector<std::string> sample_cases() {
  return {kABoard,
          "1\n9\n",
          "2\n9 1\n0 0\n",
          generated("shark", "uniform", 9),
          generated("shark", "feast", 12),
          kAFloor,
          "1\n1 2\n",
          "2\n1 1\n2 2\n1 1\n",
          generated("tiles", "snake", 5)};
}

TEST(SurroundingText, IgnoredLinesGetWarnings) {
  const ReadResult result = read_all_ways("16236 baby shark\n" + kABoard + "답: 3\n# 1 2 3\n3\n");
  EXPECT_EQ(result.cases, kBoard);
  EXPECT_EQ(result.warnings,
            "1:1: ignored a line of text outside a case ('16236')\n"
            "6:1: ignored a line of text outside a case ('답:')\n"
            "7:1: ignored a comment\n"
            "8:1: ignored a pasted answer ('3')\n");
}

TEST(SurroundingText, IgnoresAnyTextAroundCases) {
  for (const std::string& one : {kABoard, kAFloor}) {
    for (const char* text : {"2026-12-25",
                             "2026.12.25",
                             "25 Dec 2026",
                             "1/5",
                             "9:05",
                             "-> 14",
                             "answer: 67",
                             "[1]",
                             "1.",
                             "(2)",
                             "3x3",
                             "1. 3x3",
                             "2 (n=2)",
                             "[1] 3 x 3",
                             "1) 4*4",
                             "N=3, M=4",
                             "Case 1-2",
                             "```",
                             "-----",
                             "예제 입력 1 복사",
                             "답: 1 2 3",
                             "1, 2, 3, 4, 5, 6: the size of a fish",
                             "1, 2, 3, 4, 5, 6: 칸에 있는 물고기의 크기",
                             "2 초 512 MB 70123 33210 20001 43.5%",
                             "it's 9 [sic]",
                             "// 3",
                             "https://example.org/16236"}) {
      const std::string line = text + std::string("\n");
      const ReadResult result = read_all_ways(line + one + line + one + line);
      EXPECT_EQ(result.error + result.cases, one + one) << text;
      EXPECT_EQ(std::ranges::count(result.warnings, '\n'), 3) << text;
    }
  }
}

TEST(SurroundingText, ExtractsCasesFromPastedPage) {
  for (const std::string& one : sample_cases()) {
    for (const std::string title : {"Input 2\n", "## Input 2\n", "2. 3x3\n", "[2]\n"}) {
      const std::string page = repeated(title + one + "Output 2\n" + answer_of(one), 4);
      EXPECT_EQ(outcome(page), repeated(one, 4)) << page;
      EXPECT_EQ(outcome("4\n" + page), repeated(one, 4)) << page;
    }
  }
}

TEST(SurroundingText, IgnoresCorrectPastedAnswerAndRejectsWrongOne) {
  for (const std::string& one : sample_cases()) {
    const std::string answer = answer_of(one);
    const std::string length = answer.substr(0, answer.find('\n') + 1);
    EXPECT_EQ(outcome(repeated(one + answer, 3)), repeated(one, 3)) << answer;
    EXPECT_EQ(outcome(repeated(one + length, 3)), repeated(one, 3)) << length;
    const std::string wrong = std::to_string(std::stoi(length) + 20) + '\n';
    const std::string message = fmt::format("{}:1: '{}' is either a wrong answer",
                                            std::ranges::count(one, '\n') + 1, std::stoi(wrong));
    EXPECT_THAT(outcome(one + wrong), StartsWith(message));
    EXPECT_THAT(outcome(one + wrong + one), HasSubstr("or the size of a case that is cut off"));
    EXPECT_EQ(outcome(one + wrong + "Next one\n" + one), one + one);
  }
  EXPECT_THAT(outcome(kAFloor + "3\n1 2 2\n"), HasSubstr("whose answer is 3 with other labels"));
  EXPECT_THAT(outcome(kAFloor + "2\n1 3\nNext one\n" + kAFloor), StartsWith("5:1: '2' is either"));
}

TEST(SurroundingText, TrailingAnswerListNeedsOnePerCaseAndCorrectLast) {
  EXPECT_EQ(outcome(repeated(kBoard, 3) + "7\n0\n3\n"), repeated(kBoard, 3));
  EXPECT_EQ(outcome(repeated(kFloor, 2) + "2\n1 3\n3\n1 2 3\n"), repeated(kFloor, 2));
  for (const char* list : {"7\n3\n0\n", "7\n3\n", "7\n7\n7\n3\n"})
    EXPECT_THAT(outcome(repeated(kBoard, 3) + list), StartsWith("13:1: '7' is either")) << list;
  EXPECT_THAT(outcome(repeated(kBoard, 2) + "7\n3\n" + kABoard), StartsWith("9:1: '7' is either"));
  EXPECT_EQ(outcome(repeated(kBoard, 4) + "3\n1\n9\n3\n"), repeated(kBoard, 4));
  EXPECT_EQ(outcome(kABoard + "3\n1\n9\n"), kABoard + "1\n9\n");
}

TEST(SurroundingText, PastedPathMustBeCorrect) {
  const std::string floor = generated("tiles", "flat", 3);
  ASSERT_EQ(answer_of(floor), "4\n1 2 5 8\n");
  for (const char* right :
       {"[1, 2, 5, 8]\n", "[4, 1, 4, 7, 8]\n", "-> 4 1 2 5 8\n", "4\n(1, 2, 5, 8)\n"})
    EXPECT_EQ(outcome(floor + right + floor), floor + floor) << right;
  for (const char* wrong : {"[1, 2, 5]\n", "-> 5 1 2 3 4 6\n"})
    EXPECT_THAT(outcome(floor + wrong), StartsWith("10:")) << wrong;
}

TEST(SurroundingText, RejectsDataLikeLineAtItsLocation) {
  // The size 3 is also the right answer to the board before it.
  for (const auto& [second, line] : {std::pair("3\n(0,1,0)\n(2,0,1)\n(0,9,0)\n", 6),
                                     {"3\n{0, 1, 0},\n{2, 0, 1},\n{0, 9, 0}\n", 6},
                                     {"3\n| 0 | 1 | 0 |\n| 2 | 0 | 1 |\n| 0 | 9 | 0 |\n", 6},
                                     {"3\n110\n211\n191\n", 6},
                                     {"2\n9-1\n1-0\n", 6},
                                     {"2\nx 1\n1 9\n", 5},
                                     {"2\n5 -\n1 9\n", 6},
                                     {"3\nrow 1: 9 1 0\nrow 2: 1 0 0\n", 6},
                                     {"(2,9,1,1,0)\n", 5},
                                     {"Case 2: 2 9 1 1 0\n", 5},
                                     {"x 9 1 1 0\n", 5},
                                     {"2 9x1 1 0\n", 5},
                                     {"3 (N)\n0 0 1\n0 0 0\n0 9 0\n", 6}}) {
    EXPECT_THAT(outcome(kABoard + second), StartsWith(std::to_string(line) + ':')) << second;
  }
}

std::string reformatted(const std::string& one, int form) {
  if (form == 1) return replaced(one, "\n", "\r\n");
  if (form == 2) return replaced(one.substr(0, one.size() - 1), "\n", " ") + '\n';
  if (form == 3) return '[' + replaced(one.substr(0, one.size() - 1), "\n", "],\n[") + "]\n";
  return form == 4 ? replaced(replaced(one, "1", "１"), "2", "２") : one;
}

TEST(SurroundingText, RejectsTruncatedCaseUnlessRestEqualsPreviousAnswer) {
  std::size_t truncations = 0;
  for (const std::string& first : sample_cases()) {
    for (const std::string& second : sample_cases()) {
      if (parse(first)[0].puzzle() != parse(second)[0].puzzle()) continue;
      for (int form = 0; form < 5; ++form) {
        const std::string text = reformatted(second, form);
        const std::size_t last_digit = text.find_last_not_of("]\r\n");
        for (std::size_t size = form == 3 ? 2 : 1; size <= last_digit; ++size, ++truncations) {
          const std::string prefix = text.substr(0, size);
          if (!read(reformatted(first, form) + prefix, core::choose_isa()).error.empty()) continue;
          const std::string numbers = replaced(replaced(prefix, "１", "1"), "２", "2");
          EXPECT_EQ(std::stoi(numbers.substr(form == 3 ? 1 : 0)), std::stoi(answer_of(first)))
              << first << prefix;
        }
      }
    }
  }
  EXPECT_GT(truncations, 10'000U);
}

TEST(SurroundingText, AcceptsNumericTitleBeforeLastBracketedCase) {
  for (const std::string title : {"2.\n", "[2]\n", "[5]\n", "[1536]\n"}) {
    EXPECT_EQ(outcome("1.\n[2, 9, 1, 1, 0]\n" + title + "[2, 1, 9, 0, 1]\n"),
              "2\n9 1\n1 0\n2\n1 9\n0 1\n")
        << title;
  }
  EXPECT_EQ(outcome("[1]\n[9]\n2.\n[1, 9]\n"), "1\n9\n1\n9\n");
  EXPECT_THAT(outcome("[1]\n[9]\n[5]\n[2, 9, 1, 1, 0]\n"), StartsWith("3:"));
}

TEST(SurroundingText, OneLineCaseWithTypoIsNeverIgnoredAsText) {
  for (const std::string values :
       {"1 9", "2 1 1 1 9", "3 0 0 1 0 0 0 0 9 0", "1 3 4", "2 1 2 2 3 4 2"}) {
    for (const std::string& one : {values, '[' + replaced(values, " ", ", ") + ']'}) {
      for (std::size_t at = 0; at <= one.size(); ++at) {
        for (const char stray : std::string_view("x-.:(")) {
          for (const std::size_t lost : {0, 1}) {
            const std::string typo = std::string(one).replace(at, lost, 1, stray);
            EXPECT_THAT(outcome(one + '\n' + typo), StartsWith("2:")) << typo;
            EXPECT_THAT(outcome(typo + '\n' + one), StartsWith("1:")) << typo;
          }
        }
      }
    }
  }
  for (const std::string title : {"Q 1\n", "3x3\n", "1/5\n", "1 초 256 MB\n"})
    EXPECT_EQ(outcome(title + "1 9\n" + title + "1 9\n"), "1\n9\n1\n9\n") << title;
}

}  // namespace
}  // namespace gridbfs::test
