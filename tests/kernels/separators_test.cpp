// The SIMD scan for arbitrary separators, on every instruction set, against the lexer.
#include <gtest/gtest.h>

#include "kernels/text/characters.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/read.hpp"

namespace gridbfs::test {
namespace {

/// Replaces each space and line ending of a well-formed case with random separators, and joins
/// every `joined` lines into one.
std::string with_random_separators(std::string_view clean, std::size_t joined,
                                   core::Random& random) {
  const auto any_of = [&](std::initializer_list<const char*> all) {
    return all.begin()[random.below(static_cast<int>(all.size()))];
  };
  std::string text(clean.substr(0, clean.find('\n') + 1));
  std::size_t lines = 0;
  for (const char c : clean.substr(text.size())) {
    if (c == '\n') ++lines;
    if (c == '\n' && lines % joined == 0) {
      text += any_of({"\n", "\r\n", "\r", " \n", "],\n[", "\n\n", "\r\n\r\n", "\n\t"});
    } else if (c == ' ' || c == '\n') {
      text += any_of({" ", " ", ", ", "  ", "\t", ";", "\",\"", "', '", "\f", "\v"});
    } else {
      text += c;
    }
  }
  return text + '\n';
}

TEST(Separators, FastPathAcceptsAnySeparators) {
  core::Random random(26, 0);
  for (const auto& [puzzle, n] :
       {std::pair("shark", 7), {"shark", 33}, {"shark", 200}, {"tiles", 9}, {"tiles", 130}}) {
    const std::string clean = generated(puzzle, "mixed", n);
    for (const std::size_t joined : {1, 3, 100, 1'000'000}) {
      const std::string text = with_random_separators(clean, joined, random);
      const ReadResult result = read_all_ways(text + text);
      ASSERT_EQ(result.error + result.warnings, "") << puzzle << n;
      EXPECT_TRUE(result.cases == clean + clean) << puzzle << n;
      for (const core::Isa isa : core::usable_isas())
        EXPECT_LE(lexed_lines(text, isa), 12U) << puzzle << n;
    }
  }
}

TEST(Separators, FastPathErrorsMatchLexer) {
  core::Random random(26, 1);
  std::size_t rejected = 0;
  for (int round = 0; round < 600; ++round) {
    const int n = round % 100 < 2 ? 125 : random.value(2, 24);
    const std::size_t joined = std::array{1, 2, 1'000'000}[round % 3];
    std::string text = with_random_separators(
        generated(round % 2 == 0 ? "shark" : "tiles", "mixed", n, round), joined, random);
    const std::string_view bytes = "01679 \n\rx#/:*\x7F\x0E\x08";
    text[random.below(static_cast<int>(text.size()))] =
        bytes[random.below(static_cast<int>(bytes.size()))];
    const ReadResult plain = read(text, std::nullopt);
    ASSERT_TRUE(read_all_ways(text) == plain) << round;
    rejected += plain.error.empty() ? 0 : 1;
  }
  EXPECT_GT(rejected, 300U);
}

TEST(Separators, FastPathResumesAfterManyCommentLines) {
  const std::string clean = generated("tiles", "open", 40);
  std::string text;
  std::size_t comments = 0;
  for (const char c : clean) {
    if (c == '\n' && ++comments <= 100) text += " # a tile";
    text += c;
  }
  EXPECT_TRUE(read_all_ways(text).cases == clean);
  for (const core::Isa isa : core::usable_isas()) EXPECT_LE(lexed_lines(text, isa), 140U);
}

// The lexer consumes ASCII digits in runs, and full-width digits one at a time.
TEST(Separators, FullWidthDigitsGiveSameErrorLocationsAsAscii) {
  core::Random random(26, 2);
  const auto location_in = [](const std::string& message) {
    return message.substr(0, message.find(' '));
  };
  std::size_t rejected = 0;
  for (int round = 0; round < 300; ++round) {
    std::string text = generated("shark", "mixed", random.value(2, 40), round);
    text[random.below(static_cast<int>(text.size()))] = "079 ,x\n"[random.below(7)];
    std::string wide;
    for (const char c : text) {
      if (text::is_digit(c)) wide += "\xEF\xBC";
      wide += text::is_digit(c) ? static_cast<char>(0x90 + c - '0') : c;
    }
    const ReadResult plain = read(text, std::nullopt);
    const ReadResult full_width = read(wide, std::nullopt);
    ASSERT_TRUE(plain.cases == full_width.cases) << round;
    ASSERT_EQ(location_in(plain.error), location_in(full_width.error)) << round;
    rejected += plain.error.empty() ? 0 : 1;
  }
  EXPECT_GT(rejected, 150U);
}

}  // namespace
}  // namespace gridbfs::test
