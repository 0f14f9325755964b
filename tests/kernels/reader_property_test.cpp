#include <algorithm>
#include <cstdlib>
#include <set>
#include <sstream>

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include "gridbfs/gridbfs.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/read.hpp"

namespace gridbfs::test {
namespace {

/// Checks a property with a fixed seed, unless RC_PARAMS is set. RapidCheck reads RC_PARAMS once.
void expect_property(auto property) {
  ::setenv("RC_PARAMS", "seed=20240229 max_success=3000", 0);
  EXPECT_TRUE(rc::check(property));
}

std::size_t below(std::size_t bound) {
  return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, bound));
}

/// One to three well-formed cases, occasionally longer than the reader's buffer.
std::string random_file() {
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

std::string mutated(std::string text) {
  const std::string bytes = "0123456799  \n\n\r\t,x-";
  for (std::size_t mutations = 1 + below(2); mutations-- > 0 && !text.empty();) {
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

/// The words of the text, except on the lines that the warnings report as ignored.
std::vector<std::string> words_of(const std::string& text, const std::string& warnings) {
  std::set<int> ignored;
  int ignored_from = 1 << 30;
  std::istringstream notes(warnings);
  for (std::string note; std::getline(notes, note);) {
    ignored.insert(std::stoi(note));
    if (note.find("more lines") != std::string::npos) ignored_from = std::stoi(note);
  }
  std::istringstream lines(replaced(replaced(replaced(text, "\r\n", "\n"), "\r", "\n"), ",", " "));
  std::vector<std::string> words;
  int number = 0;
  for (std::string line; std::getline(lines, line) && ++number < ignored_from;) {
    std::istringstream in(ignored.contains(number) ? "" : line);
    for (std::string word; in >> word;) {
      words.push_back(word.substr(std::min(word.find_first_not_of('0'), word.size() - 1)));
    }
  }
  return words;
}

TEST(ReaderProperty, FastPathMatchesLexer) {
  expect_property([] {
    const std::string text = below(4) == 0 ? random_file() : mutated(random_file());
    const ReadResult tolerant = read(text, std::nullopt);
    for (const core::Isa isa : core::usable_isas()) {
      const ReadResult fast = read(text, isa);
      RC_ASSERT(fast.error == tolerant.error);
      RC_ASSERT(fast.warnings == tolerant.warnings);
      RC_ASSERT(fast.cases == tolerant.cases);
    }
  });
}

TEST(ReaderProperty, MutatedFileIsRejectedOrParsedFaithfully) {
  int accepted = 0;
  expect_property([&] {
    const std::string text = mutated(random_file());
    const ReadResult result = read(text, core::choose_isa());
    if (!result.error.empty()) return;
    ++accepted;
    std::vector<std::string> written = words_of(text, result.warnings);
    const std::vector<std::string> parsed = words_of(result.cases, "");
    if (written.size() == parsed.size() + 1) written.erase(written.begin());  // the count
    RC_ASSERT(written == parsed);
  });
  EXPECT_GT(accepted, 150);
}

/// Returns every text at edit distance 1: one character replaced, inserted or deleted.
std::vector<std::string> typos_of(const std::string& text, const std::string& characters) {
  std::vector<std::string> typos;
  for (std::size_t at = 0; at < text.size(); ++at) {
    typos.push_back(std::string(text).erase(at, 1));
    for (const char c : characters) {
      typos.push_back(std::string(text).replace(at, 1, 1, c));
      typos.push_back(std::string(text).insert(at, 1, c));
    }
  }
  return typos;
}

// Values of 1 and 2 are the dangerous ones, since they also make sizes, lengths and first labels.
core::OwnedGrid rich_in_ones_and_twos(const core::Syntax& syntax, core::Random& random) {
  core::OwnedGrid grid{random.below(5) == 0 ? 3 : 2, {}};
  while (grid.values.size() < syntax.value_count(grid.n))
    grid.values.push_back(random.below(8) == 0 ? random.value(syntax.min_value, 6)
                                               : random.value(1, 2));
  if (syntax.markers() > 0) grid.values[random.below(grid.n * grid.n)] = syntax.marker;
  return grid;
}

TEST(ReaderProperty, NoTypoChangesCaseCount) {
  const char* const wanted = std::getenv("GRIDBFS_TYPO_FILES");
  const auto cases_in = [](const ReadResult& result) { return parse(result.cases).size(); };
  std::size_t accepted = 0;
  for (int seed = 0; seed < (wanted == nullptr ? 60 : std::stoi(wanted)); ++seed) {
    core::Random random(seed, 0);
    const core::Syntax& syntax = core::puzzles()[seed % 2].syntax;
    const std::size_t cases = 2 + random.below(2);
    std::string text = random.below(5) == 0 ? std::to_string(cases) + '\n' : "";
    std::string characters = "#0123679 \n,x-.:([";
    for (std::size_t k = 0; k < cases; ++k) {
      const core::OwnedGrid grid = rich_in_ones_and_twos(syntax, random);
      std::string one = text::format_input(core::puzzles()[seed % 2], grid.view());
      if (random.below(6) == 0) {
        (one = replaced(one, "\n", " ")).back() = '\n';
        std::erase(characters, '#');  // '#' would comment out the whole case, which is no error.
      }
      text += one + (random.below(6) == 0 ? "\n" : "");
    }
    ASSERT_EQ(cases_in(read(text, core::choose_isa())), cases) << text;
    for (const std::string& typo : typos_of(text, characters)) {
      const ReadResult result = read(typo, core::choose_isa());
      if (!result.error.empty()) continue;
      ++accepted;
      // The remains of a case can equal the correct answer to the previous case.
      if (result.warnings.find("pasted answer") != std::string::npos) continue;
      EXPECT_EQ(cases_in(result), cases) << typo;
    }
  }
  EXPECT_GT(accepted, 1000U);
}

}  // namespace
}  // namespace gridbfs::test
