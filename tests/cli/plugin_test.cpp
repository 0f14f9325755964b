// A user's own kernel in compare and profile, and compare without a path.
#include "tests/support/inputs.hpp"
#include "tests/support/sandbox.hpp"

namespace gridbfs::test {
namespace {

using nlohmann::json;
using ::testing::UnorderedElementsAre;

class Plugin : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    must("cp " GRIDBFS_BIN_DIR "/{mine,many}.so .");
    write("a.in", kBoard);
    write("b.in", std::string(kBoard) + generated("shark", "feast", 7));
  }

  [[nodiscard]] Result compare(const std::string& flaw, const std::string& arguments) const {
    return run("FLAW=" + flaw + " gridbfs compare --repetitions 3 --format json --timeout 60 " +
               arguments);
  }

  static json summary(const Result& result) { return json::parse(result.out).at("gridbfs").at(0); }

  static std::vector<std::string> ranked(const json& summary) {
    std::vector<std::string> names;
    for (const json& row : summary.at("ranking")) names.push_back(row.at("kernel"));
    return names;
  }

  void expect_fault(const std::string& flaw, const std::string& arguments,
                    const std::string& said) {
    const Result result = compare(flaw, "--kernels auto " + arguments);
    EXPECT_EQ(result.status, 1) << flaw;
    EXPECT_THAT(result.err, HasSubstr(said));
    EXPECT_THAT(ranked(summary(result)), ElementsAre("auto"));
    EXPECT_THAT(summary(result).at("left_out").at(0).at("reason"), HasSubstr(said));
  }
};

TEST_F(Plugin, IsRankedInEveryFormatAndMayBeTheBaseline) {
  const std::string call =
      "gridbfs compare b.in --repetitions 3 --kernels epoch --plugin mine.so --plugin many.so ";
  const Result result = run("FLAW=prints " + call + "--baseline mine --format json --chart c.svg");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(ranked(summary(result)), UnorderedElementsAre("epoch", "mine", "many"));
  EXPECT_EQ(summary(result).at("baseline"), "mine");
  EXPECT_THAT(read_file("c.svg"), HasSubstr(">many</text>"));
  EXPECT_THAT(must(call), HasSubstr(" mine "));
  const std::string csv = must(call + "--format csv");
  EXPECT_THAT(csv, HasSubstr("\nshark,mine,plugin,2,"));
  EXPECT_EQ(std::ranges::count(csv, ','), 4 * 16);
}

TEST_F(Plugin, NamesAreToldApart) {
  must("mkdir old new; cp mine.so old; cp mine.so new; cp mine.so epoch.so");
  const Result result = compare(
      "", "a.in --kernels epoch --plugin old/mine.so --plugin new/mine.so --plugin epoch.so");
  EXPECT_THAT(ranked(summary(result)),
              UnorderedElementsAre("epoch", "old/mine", "new/mine", "epoch.so"));
}

// The example takes the first way that it finds to a tile, which is not the canonical one.
TEST_F(Plugin, AnotherShortestPathIsAccepted) {
  write("t.in", generated("tiles", "open", 30));
  const Result result = compare("", "t.in --kernels auto --plugin mine.so");
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(ranked(summary(result)), UnorderedElementsAre("auto", "mine"));
  expect_fault("overruns", "t.in --plugin mine.so",
               "t.in: case 1: plugin mine: wrong answer: no path here has 901 tiles");
}

TEST_F(Plugin, AFaultNamesTheCaseAndSparesTheOtherKernels) {
  expect_fault("crashes", "b.in --plugin mine.so",
               "b.in: case 2: plugin mine: it crashes: ended by signal 6");
  expect_fault("crashes", "b.in --plugin many.so", "b.in: case 2: plugin many: it crashes");
  expect_fault("exits", "b.in --plugin mine.so",
               "b.in: case 2: plugin mine: it crashes: exit status 0");
  expect_fault("hangs", "b.in --plugin mine.so --timeout 2", "b.in: case 2: plugin mine: it hangs");
  expect_fault("writes", "b.in --plugin mine.so",
               "b.in: case 2: plugin mine: it changes its input");
  expect_fault("crashes-when-timed", "a.in --plugin mine.so",
               "a.in: case 1: plugin mine: it crashes");
  expect_fault("leftmost-first", "a.in --plugin mine.so",
               ".in of 'gridbfs gen shark --suite': case 1: plugin mine: wrong answer: expected");
}

TEST_F(Plugin, OneThatCannotRunIsStatus2) {
  write("t.in", kFloor);
  for (const auto& [arguments, said] :
       {std::pair("a.in --plugin absent.so", "No such file"),
        {"a.in --plugin b.in", "cannot load the plugin b.in"},
        {"a.in --plugin " GRIDBFS_ODD_FILE_SYSTEM, "neither gridbfs_shark nor"},
        {"t.in --plugin many.so", "no function gridbfs_tiles"}}) {
    const Result result = compare("", arguments);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(said));
  }
  EXPECT_EQ(compare("crashes-on-loading", "a.in --plugin mine.so").status, 2);
}

TEST_F(Plugin, ItsSizeLimitIsKept) {
  write("large.in", generated("shark", "feast", 11));
  const Result result = compare("", "large.in --kernels auto --plugin many.so");
  EXPECT_EQ(result.status, 0);
  EXPECT_THAT(result.err, HasSubstr("left out: many: it takes N up to 10, and the data has N=11"));
  EXPECT_EQ(run("gridbfs profile large.in --plugin many.so").status, 2);
}

TEST_F(Plugin, ProfileRunsOnlyOneThatIsRight) {
  EXPECT_THAT(must("gridbfs profile b.in --plugin mine.so --passes 4 --timeout 60"),
              StartsWith("shark mine: 8 cases in "));
  const Result result =
      run("FLAW=leftmost-first gridbfs profile a.in --plugin mine.so --timeout 60");
  EXPECT_EQ(std::pair(result.status, result.out), std::pair(1, std::string()));
  EXPECT_EQ(run("gridbfs profile a.in --plugin mine.so --kernel epoch").status, 2);
}

TEST_F(Plugin, WithoutAPathEveryFamilyHasAWinner) {
  const std::string call = "gridbfs compare --repetitions 1 --budget 100 --kernels epoch,lanes ";
  std::vector<std::string> families;
  const json document = json::parse(must(call + "--format json --chart c.svg"));
  for (const json& one : document.at("gridbfs")) {
    families.push_back(one.at("family"));
    EXPECT_EQ(one.at("max_n"), 20);
    EXPECT_EQ(one.at("winner"), ranked(one).at(0));
    EXPECT_THAT(read_file("c.svg"), HasSubstr("shark " + families.back()));
  }
  EXPECT_THAT(families, ElementsAre("uniform", "feast", "sparse", "maze", "mixed"));
  EXPECT_THAT(document.at("benchmarks").at(0).at("name"), StartsWith("shark/uniform/"));
  EXPECT_THAT(must(call), HasSubstr("winner on maze: "));
  EXPECT_EQ(must(call + "--format csv | grep -c ',true$'"), "5\n");
}

}  // namespace
}  // namespace gridbfs::test
