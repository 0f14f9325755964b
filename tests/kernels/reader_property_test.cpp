#include <algorithm>
#include <cstdlib>
#include <set>
#include <sstream>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "tests/support/inputs.hpp"
#include "tests/support/read.hpp"

namespace gridbfs::test {
namespace {

/// With a fixed seed, unless the environment gives another. RapidCheck reads it once.
void expect_property(auto property) {
  ::setenv("RC_PARAMS", "seed=20240229 max_success=3000", 0);
  EXPECT_TRUE(rc::check(property));
}

std::size_t below(std::size_t bound) {
  return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bound));
}

/// One to three clean cases; now and then they are longer than the reader's window.
std::string some_file() {
  const core::Puzzle& puzzle = core::puzzles()[below(2)];
  const std::size_t cases = 1 + below(3);
  std::string text = below(3) == 1 ? std::to_string(cases) + '\n' : "";
  for (std::size_t k = 0; k < cases; ++k) {
    const auto n = static_cast<int>(below(60) == 59 ? 190 : 1 + below(1 + below(35)));
    text +=
        generated(puzzle.name, puzzle.families[below(puzzle.families.size())].name, n, below(99));
  }
  return replaced(text, "\n", *rc::gen::element<std::string>("\n", "\r\n", " \n", " \r\n"));
}

std::string damaged(std::string text) {
  const std::string bytes = "0123456799  \n\n\r\t,x-";
  for (std::size_t faults = 1 + below(2); faults-- > 0 && !text.empty();) {
    const std::size_t at = below(text.size());
    const char byte = bytes[below(bytes.size())];
    switch (below(5)) {
      case 0:
        text[at] = byte;
        break;
      case 1:
        text.insert(at, 1, byte);
        break;
      case 2:
        text.erase(at, 1 + below(4));
        break;
      case 3:
        text.insert(at, text.substr(at, below(12)));
        break;
      default:
        text.resize(at);
    }
  }
  return text;
}

/// The words of the text, but for the lines that a warning names.
std::vector<std::string> words_of(const std::string& text, const std::string& warnings) {
  std::set<int> passed;
  int passed_from = 1 << 30;
  std::istringstream notes(warnings);
  for (std::string note; std::getline(notes, note);) {
    passed.insert(std::stoi(note));
    if (note.find("more lines") != std::string::npos) passed_from = std::stoi(note);
  }
  std::istringstream lines(replaced(replaced(replaced(text, "\r\n", "\n"), "\r", "\n"), ",", " "));
  std::vector<std::string> words;
  int number = 0;
  for (std::string line; std::getline(lines, line) && ++number < passed_from;) {
    std::istringstream in(passed.contains(number) ? "" : line);
    for (std::string word; in >> word;) {
      words.push_back(word.substr(std::min(word.find_first_not_of('0'), word.size() - 1)));
    }
  }
  return words;
}

TEST(ReaderProperty, TheFastPathAndTheTolerantReaderAgree) {
  expect_property([] {
    const std::string text = below(4) == 0 ? some_file() : damaged(some_file());
    const Read tolerant = read(text, std::nullopt);
    for (const core::Isa isa : core::usable_isas()) {
      const Read fast = read(text, isa);
      RC_ASSERT(fast.error == tolerant.error);
      RC_ASSERT(fast.warnings == tolerant.warnings);
      RC_ASSERT(fast.cases == tolerant.cases);
    }
  });
}

TEST(ReaderProperty, ADamagedFileIsRefusedOrReadAsWhatItNowSays) {
  int accepted = 0;
  expect_property([&] {
    const std::string text = damaged(some_file());
    const Read result = read(text, core::choose_isa());
    if (!result.error.empty()) return;
    ++accepted;
    std::vector<std::string> said = words_of(text, result.warnings);
    const std::vector<std::string> taken = words_of(result.cases, "");
    if (said.size() == taken.size() + 1) said.erase(said.begin());  // the count
    RC_ASSERT(said == taken);
  });
  EXPECT_GT(accepted, 150);
}

}  // namespace
}  // namespace gridbfs::test
