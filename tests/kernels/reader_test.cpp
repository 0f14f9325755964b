#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "kernels/text/contest_format.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/read.hpp"

namespace gridbfs::test {
namespace {

using ::testing::HasSubstr;
using ::testing::StartsWith;
using namespace std::string_literals;

std::string utf16(std::string_view ascii, bool little) {
  std::string bytes = little ? "\xFF\xFE" : "\xFE\xFF";
  for (const char c : ascii) bytes += little ? std::string{c, '\0'} : std::string{'\0', c};
  return bytes;
}

TEST(Reader, AcceptsEveryEncodingLineEndingAndSeparator) {
  for (const std::string& clean :
       {std::string(kBoard), std::string(kFloor), generated("shark", "uniform", 20),
        generated("shark", "feast", 200), generated("tiles", "random", 150)}) {
    const std::string crlf = replaced(clean, "\n", "\r\n");
    for (const std::string& form : {
             clean,
             crlf,
             replaced(clean, "\n", "\r"),
             "\xEF\xBB\xBF" + crlf,
             utf16(crlf, true),
             utf16(clean, false),
             clean.substr(0, clean.size() - 1),
             crlf + "\x1A",
             clean.substr(0, clean.size() - 1) + "\x1A",
             replaced(clean, " ", "\t"),
             replaced(clean, " ", "   "),
             replaced(clean, "\n", " \n"),
             replaced(clean, "\n", "\n  "),
             replaced(clean, " ", "\u00A0"),
             replaced(clean, " ", "\xA0"),
             replaced(clean, " ", "\u3000"),
             "\n \n" + replaced(clean, "\n", "\n\n"),
             replaced(clean, " ", ";"),
             replaced(clean, " ", "\u200B"),
             replaced(replaced(clean, "1", "１"), " ", "，"),
             replaced(clean, "\n", " # 1 2\n"),
             replaced(clean, "\n", "//\n"),
             '[' + replaced(replaced(clean, " ", ", "), "\n", "],\n[") + ']',
             '\'' + replaced(clean, "\n", "',\n'") + '\'',
             replaced(replaced(clean, " ", ","), "\n", ",,\r\n") + ",,,\r\n",
             '"' + replaced(replaced(clean, " ", "\",\""), "\n", "\"\n\"") + '"',
             replaced(clean, "\n", " "),
             "1\n" + clean,
             "1\n" + replaced(clean, "\n", " "),
         }) {
      const ReadResult result = read_all_ways(form);
      EXPECT_EQ(result.error + result.warnings, "") << form.substr(0, 40);
      EXPECT_TRUE(result.cases == clean) << form.substr(0, 40);
    }
  }
}

TEST(Reader, AcceptsSeveralTilesPerLine) {
  EXPECT_EQ(read_all_ways("2\n1 2 2 3\n4 2\n").cases, kFloor);
  EXPECT_EQ(read_all_ways("2\n1 2 2 3 4 2\n").cases, kFloor);
  EXPECT_EQ(read_all_ways("4\n" + repeated("1 2 1 2\n", 7)).cases, "4\n" + repeated("1 2\n", 14));
  EXPECT_EQ(read_all_ways("2\n1 2 3 9\n").cases, "2\n1 2\n3 9\n");
}

TEST(Reader, AcceptsSeveralCasesWithOrWithoutCount) {
  const std::string six = repeated(generated("shark", "sparse", 6), 6);
  EXPECT_EQ(read_all_ways(six).cases, six);
  EXPECT_EQ(read_all_ways("6\n" + six).cases, six);
  EXPECT_EQ(read_all_ways("2\n\n" + repeated(kFloor, 2)).cases, repeated(kFloor, 2));
  EXPECT_EQ(read_all_ways("3000\n" + repeated(kBoard, 3000)).cases, repeated(kBoard, 3000));
  EXPECT_EQ(read_all_ways("5\n" + repeated("2 9 0 0 1\n", 5)).cases, repeated("2\n9 0\n0 1\n", 5));
}

TEST(Reader, OneThenNineIsBoardOnlyAtEndOfFile) {
  EXPECT_EQ(read_all_ways("1\n9\n").cases, "1\n9\n");
  const std::string nine = generated("shark", "uniform", 9);
  EXPECT_EQ(read_all_ways("1\n" + nine).cases, nine);
  EXPECT_EQ(read_all_ways("2\n1\n9\n1\n9\n").cases, "1\n9\n1\n9\n");
  EXPECT_EQ(read_all_ways(std::string(kBoard) + "1\n9\n").cases, std::string(kBoard) + "1\n9\n");
}

TEST(Reader, AmbiguousLinesAreSharkRowsUnlessPuzzleIsGiven) {
  const std::string text = "3\n1 1 1\n1 1 1\n1 1 1\n";
  EXPECT_THAT(read_all_ways(text).error, StartsWith("1:1: no shark"));
  EXPECT_EQ(read_all_ways(text, "tiles").cases, repeated("1\n1 1\n", 3));
}

TEST(Reader, WarningCountIsCapped) {
  const ReadResult result =
      read_all_ways(repeated("# note\n", 500) + std::string(kBoard) + repeated("3\n", 500));
  EXPECT_EQ(std::ranges::count(result.warnings, '\n'), 21);
  EXPECT_THAT(result.warnings, HasSubstr("21:1: more lines are ignored"));
}

TEST(Reader, ErrorsGiveLocationAndExpectation) {
  const std::string board(kBoard);
  const std::vector<std::pair<std::string, std::string>> errors{
      {"", "1:1: the input is empty"},
      {" \n\n", "1:1: the input is empty"},
      {"hello\n", "1:1: found text and no case"},
      {"\x89PNG\r\n\x1A\n\0\0"s, "2:1: binary data"},
      {"3\0\n\0"s, "1:2: binary data"},
      {"0\n", "1:1: the size '0' is out of range"},
      {"-3\n0 0 1\n", "1:1: the size '-3' is out of range"},
      {"99999999999999999999\n1 2\n", "1:1: the size '99999999999999999999' is out of range"},
      {"5001\n1 2\n1 2\n", "1:1: the size '5001' is out of range; expected N from 1 to 5000"},
      {"1025\n" + repeated("0 ", 1025),
       "1:1: the size '1025' is out of range; expected N from 1 to 1024"},
      {"5000\n1 2\n3 4\n", "4:1: too few values; expected 49995000 for tiles"},
      {"3\n", "2:1: too few values"},
      {"3\n0 0 1\n0 7 0\n0 9 0\n", "3:3: the value 7 is out of range"},
      {"3\n0\u00A00\u30008\n0 0 0\n0 9 0\n", "2:5: the value 8 is out of range"},
      {"3\n0 0 1\n0 -1 0\n0 9 0\n", "3:3: '-1' is not a value"},
      {"3\n0 0 1\n0 x 0\n0 9 0\n", "3:3: 'x' is not a value"},
      {"3\n0 0 1\nnote\n0 0 0\n0 9 0\n", "3:1: 'note' is not a value"},
      {"3\n0 0 1\n0 0\u00AD 0\n0 9 0\n", "3:3: '0\\u00AD' is not a value"},
      {"4\n1 1 1 1\n1 1\n1 1 1 1\n1 1 9 1\n", "3:4: too few values on this line"},
      {"4\n" + repeated("1 1 1 1\n", 4), "1:1: no shark"},
      {"9 9 9" + repeated(" 0", 79), "1:5: a second shark"},
      {"3\n0 0 1\n0 00\n0 9 0\n", "3:3: '00' is out of range, or digits run together"},
      {"3\n001\n000\n090\n", "2:1: '001' is out of range, or digits run together"},
      {"3\n0 0 1\n0 0 0\n0 0 0\n", "1:1: no shark"},
      {"2\n1 9\n1 9\n", "3:3: a second shark"},
      {"2\n9 9\n0 0\n", "2:3: a second shark"},
      {"3\n0 0\n1 0 0 0\n0 9 0\n", "2:4: too few values on this line"},
      {"3\n0 0 1\n0 0 0 0\n0 9 0\n", "3:1: too many values on this line"},
      {"3\n0 0 1\n0 9 0\n", "4:1: too few values; expected 9 for shark with N=3, found 6"},
      {board + "0 0 0\n", "5:1: too many values: a row"},
      {std::string(kFloor) + "1 1\n", "5:1: too many values: a tile"},
      {"3\n1 2\n2 3\n3 9\n1 1\n1 1\n1 1\n1 1\n1 1\n",
       "4:3: the value 9 is out of range; expected a tiles"},
      {"3\n" + board + board, "10:1: fewer cases than the count; expected 3, found 2"},
      {"1\n" + board + board, "6:1: more cases than the count"},
      {board + "3\n4\n" + board, "6:1: '4' is either a wrong answer"},
      {"2\n3\n3\n" + board, "2:1: a number alone that starts no case"},
      {board + std::string(kFloor), "5:1: no shark"},
      {"3 0 0 1 0 0 0 0 9\n", "1:1: these values are too few or too many"},
  };
  for (const auto& [text, message] : errors) {
    EXPECT_THAT(read_all_ways(text).error, StartsWith(message)) << text;
  }
}

TEST(Reader, LocatesErrorDeepInLargeFile) {
  std::string text = generated("tiles", "random", 300);
  text[4 + 4 * 70'000 + 2] = '0';
  EXPECT_THAT(read_all_ways(text).error, StartsWith("70002:3: the value 0 is out of range"));
  EXPECT_THAT(read_all_ways(replaced(text, "\n", "\r\n")).error, StartsWith("70002:3: "));
  EXPECT_THAT(read_all_ways(replaced(generated("shark", "feast", 300), "9", "1")).error,
              StartsWith("1:1: no shark"));
}

TEST(Reader, LocatesErrorDeepInLongLine) {
  for (const std::string gap : {" ", ", ", "\u3000"}) {
    const std::string clean = generated("tiles", "random", 700);
    const std::string line = replaced(replaced(clean, "\n", " "), " ", gap);
    const std::size_t step = 1 + gap.size();
    const std::size_t columns = gap == ", " ? 3 : 2;
    EXPECT_TRUE(read_all_ways(line + "// the end").cases == clean);
    for (const std::size_t token : {1, 200'000, 654'321, 979'300}) {
      const std::size_t at = 2 + token * step;
      const std::string location = "1:" + std::to_string(3 + token * columns) + ": ";
      for (const auto& [typo, message] : {std::pair("7", "the value 7"),
                                          {"x", "'x' is not a value"},
                                          {"12", "'12' is out of range"},
                                          {"\x01", "binary data"}})
        EXPECT_THAT(read_all_ways(std::string(line).replace(at, 1, typo)).error,
                    StartsWith(location + message));
    }
  }
  const std::string board = replaced(generated("shark", "feast", 1000), "\n", " ");
  EXPECT_THAT(read_all_ways(std::string(board).replace(board.size() - 2, 1, "9")).error,
              StartsWith("1:2000004: a second shark"));
}

std::string validate_strictly(std::string_view text) {
  try {
    text::require_contest_format(text, core::puzzles());
  } catch (const InputError& error) {
    return error.what();
  }
  return "valid";
}

TEST(ContestForm, StrictValidationAcceptsOnlyContestForm) {
  const std::string board(kBoard);
  EXPECT_EQ(validate_strictly(board), "valid");
  EXPECT_EQ(validate_strictly("1\n1 2\n"), "valid");
  EXPECT_EQ(validate_strictly(replaced(board, "1\n", "1\r\n")),
            "2:6: found a carriage return; expected a newline");
  EXPECT_EQ(validate_strictly(replaced(board, "9 ", "9  ")), "4:5: found a space; expected '0'");
  EXPECT_EQ(validate_strictly(board.substr(0, board.size() - 1)),
            "4:6: found the end of the file; expected a newline");
  EXPECT_EQ(validate_strictly(board + board), "5:1: found '3'; expected the end of the file");
  EXPECT_THAT(validate_strictly("\xEF\xBB\xBF" + board),
              StartsWith("1:1: found a byte-order mark"));
  EXPECT_THAT(validate_strictly("0" + board), StartsWith("1:1: found '0'"));
  EXPECT_THAT(validate_strictly("1\n9\n"), HasSubstr("out of the contest bounds"));
  EXPECT_THAT(validate_strictly(generated("shark", "feast", 21)), HasSubstr("expected 2 to 20"));
  EXPECT_THAT(validate_strictly(generated("tiles", "flat", 501)), HasSubstr("expected 1 to 500"));
}

TEST(ContestForm, FastCheckMatchesStrictValidation) {
  const auto is_in_form = [](const std::string& text) {
    try {
      text::require_contest_format(text, core::puzzles());
      return true;
    } catch (const InputError&) {
      return false;
    }
  };
  for (const core::Isa isa : core::usable_isas()) {
    text::CaseReader reader(core::puzzles(), isa);
    core::GridList grids;
    const auto expect_agreement = [&](const std::string& text) {
      text::MemorySource source(text);
      ASSERT_EQ(text::is_contest_format(source, reader, grids), is_in_form(text))
          << text.substr(0, 200);
    };
    for (const std::string& clean :
         {generated("shark", "feast", 1), generated("shark", "feast", 2),
          generated("shark", "feast", 20), generated("shark", "feast", 21),
          generated("tiles", "open", 1), generated("tiles", "open", 2),
          generated("tiles", "random", 140)}) {
      for (const std::string& text :
           {clean, clean + '\n', clean + clean, "\xEF\xBB\xBF" + clean, '0' + clean}) {
        expect_agreement(text);
      }
      for (std::size_t back = 1; back <= clean.size(); back += 1 + back / 5) {
        for (const std::size_t at : {back - 1, clean.size() - back}) {
          expect_agreement(clean.substr(0, at));
          for (const char c : {'\t', ' ', '\n', '\r', ',', '0', '1', '7', '9'})
            expect_agreement(std::string(clean).replace(at, 1, 1, c));
        }
      }
    }
  }
}

}  // namespace
}  // namespace gridbfs::test
