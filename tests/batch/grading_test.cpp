// The models of known mistakes, the built-in test suites, and the audit command.
#include <map>

#include "batch/grading/mistakes.hpp"
#include "batch/grading/suite.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/oracles.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

std::string output_of(std::string_view name, std::string_view text) {
  const Input input = parse(text).front();
  const auto mistakes = batch::grading::mistakes_of(core::puzzle_named(input.puzzle()));
  return core::find_named(mistakes, name)->solve({input.n(), input.values()}, 0).text();
}

// Each expected output was derived from the mistake's description, and differs from the correct
// one.
TEST(Mistakes, GiveExpectedWrongOutputs) {
  for (const auto& [name, input, wrong] : {
           std::tuple("direction-order", "4  0 0 1 0  0 0 0 0  0 9 0 1  1 0 0 0", "9\n"),
           {"leftmost-first", "3  0 9 1  0 1 0  0 1 0", "5\n"},
           {"start-is-wall", "3  1 9 1  0 0 0  0 0 0", "5\n"},
           {"eats-equal-fish", "2  9 2  0 0", "1\n"},
           {"equal-fish-block", "2  9 2  3 1", "0\n"},
           {"count-not-reset", "3  9 1 1  4 3 2  6 6 6", "5\n"},
           {"ignores-obstacles", "3  9 6 1  0 6 0  0 0 0", "2\n"},
           {"last-tile-assumed", "2  1 2  2 3  4 4", "1\n3\n"},
           {"farthest-goal", "2  1 2  3 4  2 3", "3\n1 3 2\n"},
           {"label-0", "2  1 2  3 4  5 6", "1\n0\n"},
           // The right paths are 1 2 5 8, then 1 4 2 3 5 8, then 1 2 5 4 6, and last 1 2 5 8.
           {"counts-halves", "3  1 1  1 1  1 1  1 1  1 1  1 1  1 1  1 1", "5\n1 2 3 5 8\n"},
           {"never-up", "3  1 2  3 4  4 1  2 3  5 4  6 6  6 6  4 1", "2\n1 4\n"},
           {"never-left", "3  1 2  2 3  1 1  4 3  3 6  1 4  5 5  5 5", "3\n1 2 5\n"},
           {"depth-first", "3  1 1  1 3  5 5  1 2  3 4  1 1  1 3  4 4", "6\n1 4 6 7 5 8\n"},
       }) {
    EXPECT_EQ(output_of(name, input), wrong) << name;
    EXPECT_NE(oracle::solve(std::string(parse(input).front().puzzle()), input), wrong) << name;
  }
  EXPECT_THAT(output_of("16-bit-distances", generated("tiles", "snake", 257)),
              StartsWith("385\n1 2 3"));
}

// Two fish of one row are equally near, and the right-hand one is met first, if the search goes up,
// down, left and then right.
TEST(Mistakes, PartialTieRulePicksWrongFishInRow) {
  const std::string board = "5  0 0 9 6 6  1 6 0 0 1  0 0 0 0 0  0 6 6 0 0  0 0 0 6 1";
  const Input input = parse(board).front();
  const auto& mistake =
      *core::find_named(batch::grading::shark_model::mistakes(), "partial-tie-rule");
  const int up_down_left_right = 4 * mistake.variants / 24;
  EXPECT_EQ(oracle::shark(board), "12\n");
  EXPECT_EQ(mistake.solve({input.n(), input.values()}, up_down_left_right).value, 13);
}

TEST(Mistakes, BulkPassingFormsMatchIndividualRuns) {
  for (const batch::grading::Mistake& mistake : batch::grading::shark_model::mistakes()) {
    for (int k = 0; mistake.passing != nullptr && k < 30; ++k) {
      const std::string board = generated("shark", k % 2 == 0 ? "mixed" : "uniform", 2 + k % 7, k);
      const Input input = parse(board).front();
      const core::Grid grid{input.n(), input.values()};
      const std::int64_t seconds = std::stoll(oracle::shark(board));
      std::vector<int> variants;
      std::vector<int> right;
      for (int variant = k % 3; variant < mistake.variants; variant += 3) {
        variants.push_back(variant);
        if (mistake.solve(grid, variant).value == seconds) right.push_back(variant);
      }
      EXPECT_EQ(mistake.passing(grid, variants), right) << mistake.name << ' ' << board;
    }
  }
}

TEST(Mistakes, EatsOwn9AndFarMealMissedShowOnLargeBoards) {
  // The shark eats its way to the far corner in 48 seconds, and its 9 is 12 steps from there.
  const std::string full = "7 9" + repeated(" 1", 48);
  EXPECT_EQ(oracle::shark(full), "48\n");
  EXPECT_EQ(output_of("eats-own-9", full), "60\n");
  // A corridor winds through eleven rows, with one fish after 1 step and one after 11 * 20 + 20.
  const std::string water = repeated(" 0", 21);
  const std::string bends = repeated(" 6", 20) + " 0" + water + " 0" + repeated(" 6", 20);
  const std::string winding = "21 9 1" + repeated(" 0", 19) + repeated(bends + water, 4) + bends +
                              repeated(" 0", 20) + " 1";
  EXPECT_EQ(oracle::shark(winding), "240\n");
  EXPECT_EQ(output_of("far-meal-missed", winding), "1\n");
}

TEST(Mistakes, FarMealMissedHasAVariantWithALimitOf50) {
  const auto& mistake =
      *core::find_named(batch::grading::shark_model::mistakes(), "far-meal-missed");
  const auto seconds = [&](int distance, int variant) {
    std::vector<std::uint8_t> cells(60 * 60);
    cells[0] = 9;
    cells[distance] = 1;
    return mistake.solve({60, cells}, variant).value;
  };
  int found = 0;
  for (int variant = 0; variant < mistake.variants; ++variant)
    found += seconds(50, variant) == 50 && seconds(51, variant) == 0 ? 1 : 0;
  EXPECT_EQ(found, 1);
}

// These two mistakes cannot show on small inputs, so there they test the models' shared solvers.
TEST(Mistakes, SizeDependentMistakesAreCorrectOnSmallInputs) {
  for (int k = 0; k < 200; ++k) {
    const std::string board = generated("shark", "mixed", 2 + k % 11, k);
    EXPECT_EQ(output_of("far-meal-missed", board), oracle::shark(board));
    const std::string floor = generated("tiles", "mixed", 1 + k % 12, k);
    EXPECT_TRUE(check(parse(floor).front(), output_of("16-bit-distances", floor)).accepted())
        << floor;
  }
}

TEST(Suite, ExposesEveryFormOfEveryMistake) {
  for (const core::Puzzle& puzzle : core::puzzles()) {
    std::vector<batch::grading::SolvedInput> suite;
    for (const auto& [name, input] : batch::grading::suite(puzzle))
      suite.emplace_back(puzzle, input.view());
    for (const batch::grading::Mistake& mistake : batch::grading::mistakes_of(puzzle)) {
      for (int variant = 0; variant < mistake.variants; ++variant) {
        const auto passes = [&](const batch::grading::SolvedInput& one) {
          return one.accepts(mistake.solve(one.grid(), variant));
        };
        EXPECT_FALSE(std::ranges::all_of(suite, passes)) << mistake.name << ' ' << variant;
      }
    }
  }
}

using SuiteAndAudit = ShellFixture;

// Users keep the generated files. A new case adds a line to SHA1SUMS, and no line may change.
TEST_F(SuiteAndAudit, SuitesAreStableValidAndPassAudit) {
  must("gridbfs gen shark --suite --out shark; gridbfs gen tiles --suite --out tiles");
  must("sha1sum --check --quiet \"$DATASETS/suite/SHA1SUMS\"");
  EXPECT_EQ(must("ls */*.in | wc -l"), must("wc -l < \"$DATASETS/suite/SHA1SUMS\""));
  for (const std::string puzzle : {"shark", "tiles"}) {
    EXPECT_LE(files_in(puzzle).size(), 2 * 60U);
    must("gridbfs validate " + puzzle);
    must("gridbfs batch --check " + puzzle);
    EXPECT_THAT(must("gridbfs audit " + puzzle), HasSubstr(", 0 duplicates\n"));
    for (const auto& [name, input] : batch::grading::suite(core::puzzle_named(puzzle))) {
      const std::string stem = puzzle + '/' + std::string(name);
      if (input.n > 20) continue;
      EXPECT_EQ(read_file(stem + ".out"), oracle::solve(puzzle, read_file(stem + ".in"))) << stem;
    }
  }
}

TEST_F(SuiteAndAudit, GenSuiteKeepsEditedFileAndRejectsBadOptions) {
  write("s/no-fish.in", "mine");
  EXPECT_EQ(run("gridbfs gen shark --suite --out s").status, 2);
  EXPECT_EQ(read_file("s/no-fish.in"), "mine");
  EXPECT_EQ(run("gridbfs gen shark --suite").status, 2);
  EXPECT_EQ(run("gridbfs gen shark --suite --size 5 --out t").status, 2);
}

TEST_F(SuiteAndAudit, AuditReportsSurvivorsSmallestCaseAndDuplicates) {
  write("d/1.in", "3\n9 2 0\n0 0 0\n0 0 1\n");
  write("d/2.in", "2\n9 0\n0 0\n2\n9 2\n0 0\n");
  write("d/3.in", "2\r\n9 2\r\n0 0\r\n");
  const Result result = run("gridbfs audit d | tr -s ' '; exit ${PIPESTATUS[0]}");
  EXPECT_EQ(result.status, 1);
  for (const char* part :
       {"4 cases, N from 2 to 3", "answers from 0 to 4, 1 duplicate\n",
        "d/3.in repeats d/2.in, case 2\n", "equal fish are eaten 2 d/2.in, case 2 (N=2)\n",
        "is missed 0 none: it survives\n", "9 of 10 known mistakes survive: direction-order, "}) {
    EXPECT_THAT(result.out, HasSubstr(part));
  }
  EXPECT_EQ(run("gridbfs gen shark --suite --out s; echo 2 > s/bad.in; gridbfs audit s").status, 1);
}

TEST_F(SuiteAndAudit, AuditFindsATieRuleThatOnlyTheHardestCasesExpose) {
  must("gridbfs gen shark --suite --out s; rm s/tie-round-walls-*");
  const Result result = run("gridbfs audit s");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr("1 of 10 known mistakes survives: partial-tie-rule\n"));
  EXPECT_THAT(result.out, HasSubstr("survives in 52 of its 6072 variants"));
  EXPECT_EQ(run("gridbfs audit s --threads 1").out, result.out);
}

TEST_F(SuiteAndAudit, AuditTruncatesDuplicateListByDefault) {
  write("a.in", repeated(kBoard, 14) + "2\n9 0\n0 0\n");
  EXPECT_THAT(run("gridbfs audit a.in").out,
              HasSubstr("case 11 repeats a.in\n  the list is cut; --duplicates shows the other 3"));
  const std::string all = must("gridbfs audit --duplicates a.in");
  EXPECT_THAT(all, StartsWith("shark: 15 cases, 13 duplicates\n  a.in, case 2 repeats a.in\n"));
  EXPECT_THAT(all, ::testing::EndsWith("a.in, case 14 repeats a.in\n"));
}

TEST_F(SuiteAndAudit, GenUniqueSkipsDuplicatesAndReportsExhaustion) {
  const std::string gen = "gridbfs gen shark --family mixed --size 2 --count 200 ";
  must(gen + "--out all; " + gen + "--unique --out some; " + gen + "--unique > some.in");
  EXPECT_THAT(must("gridbfs audit --duplicates all"), Not(HasSubstr(" 0 duplicates")));
  for (const std::string path : {"some", "some.in"})
    EXPECT_EQ(must("gridbfs audit --duplicates " + path), "shark: 200 cases, 0 duplicates\n");
  must(gen + "--unique --out all");  // Files of the same name are identical.
  const Result result = run("gridbfs gen tiles --family flat --size 50 --count 2 --unique");
  EXPECT_EQ(result.status, 2);
  EXPECT_THAT(result.out + result.err, HasSubstr("gives only 1 different case of N=50"));
}

}  // namespace
}  // namespace gridbfs::test
