// gen, kernels, compare, profile, show and manual.
#include <regex>

#include "tests/support/inputs.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

using Tools = ShellFixture;
using nlohmann::json;

TEST_F(Tools, GenMatchesLibraryGeneratorAndKeepsEditedFiles) {
  const std::string call = "gridbfs gen tiles --family open --size 12 --seed 7 ";
  EXPECT_EQ(must(call), generated("tiles", "open", 12));
  must(call + "--count 3 --out d; " + call + "--count 3 --out d; gridbfs validate d");
  EXPECT_EQ(read_file("d/tiles-open-n12-s7-3.in"), generated("tiles", "open", 12, 2));
  EXPECT_EQ(must(call + "--count 3 | gridbfs solve"), must("cat d/* | gridbfs solve"));
  write("d/tiles-open-n12-s7-1.in", "edited");
  EXPECT_EQ(run(call + "--out d").status, 2);
  EXPECT_EQ(read_file("d/tiles-open-n12-s7-1.in"), "edited");
}

TEST_F(Tools, InstructionSetsMatchProcCpuinfo) {
  const auto has = [&](const std::string& flag) {
    return run("grep -qw " + flag + " /proc/cpuinfo").status == 0;
  };
  std::vector<std::string> expected{has("sse2") ? "sse2" : "neon"};
  if (has("avx2") && has("bmi2")) expected.emplace_back("avx2");
  if (has("avx512bw") && has("avx512dq")) expected.emplace_back("avx512");
  EXPECT_EQ(json::parse(must("gridbfs kernels --format json")).back().at("isas"), json(expected));
}

TEST_F(Tools, EveryListedKernelAndInstructionSetCanBeChosen) {
  write("shark", kBoard);
  write("tiles", kFloor);
  const json kernels = json::parse(must("gridbfs kernels --format json"));
  EXPECT_GE(kernels.size(), 13U);
  for (const json& kernel : kernels) {
    if (kernel.at("max_n") < 3) continue;
    for (const json& isa : kernel.at("isas")) {
      EXPECT_THAT(must("gridbfs solve " + kernel.at("puzzle").dump() + " --kernel " +
                       kernel.at("name").dump() + " --isa " + isa.dump()),
                  StartsWith("3\n"));
    }
  }
}

TEST_F(Tools, CompareRanksExplainsAndWarns) {
  must(
      "gridbfs gen shark --size 33 --family sparse --out d; gridbfs gen tiles --size 20 --count 3 "
      "--out d");
  const std::string table = must(
      "gridbfs compare d --repetitions 3 --kernels epoch,lanes,tile-graph --baseline bitset "
      "--chart c.svg");
  for (const char* part :
       {"shark: 1 case in 1 file, N=33", "tiles: 3 cases", "reading", "formatting", "baseline",
        "left out: lanes: it takes N up to 32", "hardly exercise", "CPU learns"}) {
    EXPECT_THAT(table, HasSubstr(part));
  }
  EXPECT_THAT(read_file("c.svg"), HasSubstr("over bitset"));
  EXPECT_THAT(must("gridbfs compare d --repetitions 1 --kernels epoch --format csv"),
              HasSubstr("\nshark,epoch,"));
  EXPECT_EQ(run("gridbfs compare d --kernels none").status, 2);
  EXPECT_EQ(run("gridbfs compare d --kernels lanes").status, 2);
  EXPECT_EQ(run("touch d/bad.in; gridbfs compare d --repetitions 1 --kernels epoch").status, 1);
}

TEST_F(Tools, CompareLabelsAreAccurate) {
  must("gridbfs gen shark --size 33 --family sparse > wide.in");
  const std::string call = "gridbfs compare wide.in --repetitions 1 --kernels epoch,auto ";
  EXPECT_THAT(must(call + "--format csv"), HasSubstr("\nshark,epoch,scalar,"));
  EXPECT_EQ(must(call + "--format csv | grep -c ,cells,"), "1\n");
  EXPECT_THAT(must(call), Not(HasSubstr("0% interval")));
  EXPECT_THAT(must(call), Not(HasSubstr("level")));
}

TEST_F(Tools, CompareJsonHasIterationRowPerRepetition) {
  write("a.in", kBoard);
  const json rows =
      json::parse(
          must("gridbfs compare a.in --kernels copy-map,epoch --repetitions 9 --format json"))
          .at("benchmarks");
  std::map<std::string, int> repetitions;
  for (const json& row : rows) {
    EXPECT_EQ(row.at("run_type"), "iteration");
    EXPECT_EQ(row.at("time_unit"), "ns");
    EXPECT_EQ(row.at("repetition_index"), repetitions[row.at("name")]++);
    EXPECT_GT(row.at("real_time"), 0);
  }
  EXPECT_EQ(repetitions, (std::map<std::string, int>{{"shark/copy-map", 9}, {"shark/epoch", 9}}));
}

TEST_F(Tools, ProfileRunsRequestedPasses) {
  write("a.in", repeated(kBoard, 5));
  EXPECT_THAT(must("gridbfs profile a.in --kernel bitset --passes 4"),
              StartsWith("shark bitset: 20 cases in "));
}

TEST_F(Tools, ShowIsReadableWithoutColour) {
  write("a.in", std::string(kBoard) + "3\n1 2 0\n0 9 1\n3 0 0\n");
  EXPECT_EQ(must("gridbfs show a.in --case 2"),
            "shark, N=3: 3 meals in 5 seconds\n\n"
            "  meal cell (row,col)  fish  distance    time  size\n"
            "     1            2,3     1         1       1     2\n"
            "     2            1,1     1         3       4     3  grows\n"
            "     3            1,2     2         1       5     3\n\n"
            "board (S shark, . water)\n  1 2 .\n  . S 1\n  3 . .\n\n"
            "order of meals (x never eaten)\n  2 3 .\n  . S 1\n  x . .\n");
  EXPECT_THAT(must("echo 2 9 1 1 0 | gridbfs show -"), HasSubstr("1     2  wins a tie of 2\n"));
  EXPECT_EQ(run("gridbfs show a.in --out x.PNG").status, 2);
  EXPECT_EQ(run("gridbfs show a.in --case 3").status, 2);
  EXPECT_THAT(must("gridbfs show \"$DATASETS\"/samples/tiles/goal-before-the-farthest-tile.in"),
              HasSubstr("    1  #1#2# #2#3# *3*4*\n    4      1 5   6 6\n"));
}

TEST_F(Tools, PicturesOfSize500StayUnder5Megabytes) {
  for (const core::Puzzle& puzzle : core::puzzles()) {
    for (const core::Family& family : puzzle.families) {
      write("<a&b>.in", generated(puzzle.name, family.name, 500));
      must("gridbfs show '<a&b>.in' --out a.svg");
      const std::string svg = read_file("a.svg");
      EXPECT_LT(svg.size(), 5'000'000U) << family.name;
      EXPECT_TRUE(svg.ends_with("</svg>\n"));
      EXPECT_NE(svg.find(">&#60;a&#38;b&#62;.in<"), std::string::npos);
    }
  }
  EXPECT_EQ(run("gridbfs show '<a&b>.in' --out '<a&b>.in'").status, 2);
}

TEST_F(Tools, HelpManPageAndCompletionListTheSameOptions) {
  const auto options_in = [](const std::string& text) {
    const std::regex option("--[a-z]+");
    std::set<std::string> found{"--help"};
    found.insert(std::sregex_token_iterator(text.begin(), text.end(), option), {});
    return found;
  };
  const std::string man = replaced(must("gridbfs manual man"), "\\-", "-");
  const std::string complete = "source <(gridbfs manual bash); COMP_WORDS=(gridbfs ";
  const std::string offer =
      "); COMP_CWORD=$((${#COMP_WORDS[@]} - 1)); _gridbfs; echo \"${COMPREPLY[@]}\"";
  std::istringstream overview(must("gridbfs --help | sed -n 's/^  \\([a-z]*\\)  .*/\\1/p'"));
  const std::vector<std::string> names{std::istream_iterator<std::string>(overview), {}};
  EXPECT_EQ(names.size(), 13U);
  for (const std::string& name : names) {
    const std::string help = must("gridbfs " + name + " --help");
    EXPECT_THAT(help, HasSubstr("Example:"));
    const std::size_t section = man.find(".SS \"\\&gridbfs " + name);
    EXPECT_EQ(options_in(man.substr(section, man.find("\n.S", section) - section)),
              options_in(help));
    EXPECT_EQ(options_in(run(complete + name + " --" + offer).out), options_in(help));
  }
  EXPECT_EQ(run(complete + "solve --kernel reset-b" + offer).out, "reset-buffer\n");
  EXPECT_EQ(must("gridbfs --version"), "gridbfs 1.5.0\n");
}

TEST_F(Tools, EveryExampleOfTheHelpWorksInTheCheckout) {
  if (GRIDBFS_SANITIZED) GTEST_SKIP() << "the examples time kernels, and run gridbfs in a sandbox";
  std::istringstream examples(
      must("mkdir datasets; cp -r $DATASETS/samples datasets\n"
           "for command in '' $(gridbfs --help | sed -n 's/^  \\([a-z]*\\)  .*/\\1/p'); do\n"
           "  gridbfs $command --help | sed -n '/^Example:/{n;s|/tmp/|tmp-|g;p}'\n"
           "done"));
  int count = 0;
  for (std::string example; std::getline(examples, example); ++count)
    EXPECT_EQ(run(example).status, 0) << example;
  EXPECT_EQ(count, 14);
}

TEST_F(Tools, CompareHonoursCountAndWarnsOnGeneratedData) {
  const std::string table =
      must("gridbfs compare --family random --size 30 --count 7 --kernels tile-graph,auto");
  EXPECT_THAT(table, ::testing::ContainsRegex(R"(\(cases\) +7)"));
  EXPECT_THAT(table, HasSubstr("warning on random: these inputs hardly exercise"));
  EXPECT_THAT(table, HasSubstr("CPU learns"));
  EXPECT_THAT(must("gridbfs compare --family maze --count 2 --kernels copy-map,auto"),
              HasSubstr("cannot be ranked"));
  EXPECT_EQ(run("gridbfs compare --family open --count 100000").status, 2);
}

TEST_F(Tools, CompareIterationsStayBoundedWithCoarseCpuClock) {
  if (GRIDBFS_SANITIZED) GTEST_SKIP() << "the sanitizers must be loaded first";
  must("gridbfs gen shark --family feast --count 5 >a.in");
  const json rows =
      json::parse(must("LD_PRELOAD=" GRIDBFS_ODD_FILE_SYSTEM
                       " timeout 60 gridbfs compare a.in --kernels copy-map --format json"))
          .at("benchmarks");
  ASSERT_GE(rows.size(), 5U);
  EXPECT_LT(rows[0].at("iterations"), 100'000);
}

}  // namespace
}  // namespace gridbfs::test
