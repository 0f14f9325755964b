// A user's own kernel in compare and profile, and compare without a path.
#include "tests/support/inputs.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

using nlohmann::json;
using ::testing::ContainsRegex;
using ::testing::UnorderedElementsAre;

class Plugin : public ShellFixture {
 protected:
  void SetUp() override {
    ShellFixture::SetUp();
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

  void expect_error(const std::string& flaw, const std::string& arguments,
                    const std::string& message) {
    const Result result = compare(flaw, "--kernels auto " + arguments);
    EXPECT_EQ(result.status, 1) << flaw;
    EXPECT_THAT(result.err, HasSubstr(message));
    EXPECT_THAT(ranked(summary(result)), ElementsAre("auto"));
    EXPECT_THAT(summary(result).at("left_out").at(0).at("reason"), HasSubstr(message));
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
  EXPECT_EQ(std::ranges::count(csv, ','), 4 * 17);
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
  expect_error("overruns", "t.in --plugin mine.so",
               "t.in: case 1: plugin mine: wrong answer: no path here has 901 tiles");
}

TEST_F(Plugin, AnErrorNamesTheCaseAndSparesTheOtherKernels) {
  expect_error("crashes", "b.in --plugin mine.so",
               "b.in: case 2: plugin mine: it crashes: ended by signal 6");
  expect_error("crashes", "b.in --plugin many.so", "b.in: case 2: plugin many: it crashes");
  expect_error("exits", "b.in --plugin mine.so",
               "b.in: case 2: plugin mine: it crashes: exit status 0");
  expect_error("hangs", "b.in --plugin mine.so --timeout 2", "b.in: case 2: plugin mine: it hangs");
  expect_error("writes", "b.in --plugin mine.so",
               "b.in: case 2: plugin mine: it changes its input");
  expect_error("crashes-when-timed", "a.in --plugin mine.so",
               "a.in: case 1: plugin mine: it crashes");
  expect_error("leftmost-first", "a.in --plugin mine.so",
               ".in of 'gridbfs gen shark --suite': case 1: plugin mine: wrong answer: expected");
}

TEST_F(Plugin, AnErrorInALateRepetitionNamesTheCaseAndLeavesNoProcess) {
  for (const auto& [flaw, message] :
       {std::pair("crashes-late", "it crashes"), {"hangs-late", "it hangs"}}) {
    std::filesystem::remove("processes");
    expect_error(flaw, "b.in --plugin mine.so --timeout 2",
                 std::string("b.in: case 2: plugin mine: ") + message);
    EXPECT_EQ(must("wc -l <processes; for id in $(<processes); do test ! -e /proc/$id; done"),
              "4\n");
  }
}

// CPU time can be lost, but no noise makes a millisecond of it shorter.
TEST_F(Plugin, NoWorkIsHiddenInAThreadAChildOrAMemory) {
  must("gridbfs gen shark --size 100 --family maze --count 24 >wide.in");
  for (const char* flaw :
       {"burns-in-a-thread", "burns-in-a-child", "burns-in-a-server", "remembers"}) {
    const Result result = compare(flaw, "wide.in --kernels auto --plugin mine.so");
    EXPECT_THAT(result.err, Not(HasSubstr("CPU learns")));
    const json last = summary(result).at("ranking").at(1);
    EXPECT_EQ(last.at("kernel"), "mine") << flaw;
    EXPECT_GT(last.at("mean_ns"), 1e6) << flaw;
  }
}

// A millisecond is thousands of times what the board takes.
TEST_F(Plugin, FailIfSlowerTimesOnlyWhatIsNamedAndFailsOnlyWhatIsSlower) {
  const std::string call = "a.in --plugin mine.so --repetitions 8 --fail-if-slower ";
  const auto gate = [&](const std::string& arguments) {
    return run("FLAW=burns gridbfs compare --format json " + call + arguments);
  };
  const Result slower = gate("3% --baseline epoch");
  EXPECT_EQ(slower.status, 1);
  EXPECT_THAT(slower.err, HasSubstr("mine is more than 3% slower than epoch"));
  EXPECT_THAT(ranked(summary(slower)), ElementsAre("epoch", "mine"));
  EXPECT_EQ(gate("3 --baseline mine --kernels epoch").status, 0);
  EXPECT_EQ(gate("3 --baseline epoch --budget 0.0005").status, 1);
  for (const char* untestable : {"3", "3 --baseline mine", "x --baseline epoch"})
    EXPECT_EQ(gate(untestable).status, 2) << untestable;
}

TEST_F(Plugin, WithABaselineTheSlowestCasesGoByTheRatio) {
  write("c.in", generated("shark", "feast", 60) + std::string(kBoard));
  const std::string call = "c.in --kernels epoch --plugin mine.so --slowest 1";
  EXPECT_EQ(summary(compare("slow-on-small", call)).at("slowest").at(0).at("n"), 60);
  EXPECT_EQ(
      summary(compare("slow-on-small", call + " --baseline epoch")).at("slowest").at(0).at("n"), 3);
}

TEST_F(Plugin, CountersAreTheSameTwiceForBuiltInKernelsAndPlugins) {
  if (GRIDBFS_SANITIZED) GTEST_SKIP() << "valgrind cannot run a sanitizer";
  const Result absent = run("PATH=" GRIDBFS_BIN_DIR " gridbfs compare a.in --counters");
  EXPECT_EQ(absent.status, 2);
  EXPECT_THAT(absent.err, HasSubstr("install the package valgrind"));
  if (run("valgrind --version").status != 0) GTEST_SKIP() << "valgrind is not installed";
  const auto counts = [&] {
    std::map<std::string, json> all;
    const json rows =
        summary(
            compare("", "--family feast --size 8 --kernels copy-map --plugin mine.so --counters"))
            .at("ranking");
    for (const json& row : rows)
      all[row.at("kernel")] = {row.at("instructions"), row.at("mispredictions"),
                               row.at("cache_misses")};
    return all;
  };
  const std::map<std::string, json> first = counts();
  EXPECT_EQ(first, counts());
  EXPECT_GT(first.at("mine")[0], 1000);
  EXPECT_GT(first.at("copy-map")[0], 2 * first.at("mine")[0].get<double>());
  EXPECT_THAT(must("gridbfs compare a.in --kernels epoch --repetitions 1 --counters"),
              ContainsRegex("instructions +mispredictions +cache misses(.|\n)*simulated"));
  write("bin/valgrind", "#!/bin/sh\ncase $* in *--version*) exit 0 ;; esac; kill -ILL $$\n");
  EXPECT_THAT(must("chmod +x bin/*; PATH=bin:$PATH gridbfs compare a.in --kernels epoch "
                   "--repetitions 1 --counters"),
              HasSubstr("not counted: epoch: it has an instruction that valgrind lacks"));
}

TEST_F(Plugin, LeftoverStateIsNamedOnlyIfTheCasePassesAlone) {
  expect_error("keeps-a-total", "b.in --plugin mine.so", "state is left over from earlier calls");
  for (const char* flaw : {"leftmost-first", "crashes", "writes"}) {
    const Result result = compare(flaw, "b.in --kernels auto --plugin mine.so");
    EXPECT_EQ(result.status, 1) << flaw;
    EXPECT_THAT(result.err, Not(HasSubstr("left over"))) << flaw;
  }
}

TEST_F(Plugin, WhatIsNotAPluginIsToldWhatOneIs) {
  write("main.cpp", "int main() {}\n");
  write("mangled.cpp", "long gridbfs_shark(int, int*) { return 0; }\n");
  write("solve.py", "print(3)\n");
  must("for name in main mangled; do c++ -shared -fPIC $name.cpp -o $name.so; done");
  for (const std::string path : {"main.cpp", "solve.py", "main.so", "/bin/true"}) {
    const Result result = run("gridbfs compare a.in --plugin " + path);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("A plugin is a function")) << path;
  }
  EXPECT_THAT(run("gridbfs compare a.in --plugin mangled.so").err, HasSubstr("extern \"C\""));
  EXPECT_THAT(run("gridbfs batch a.in --kernel mine.so").err,
              HasSubstr("plugins run only in compare and profile"));
}

TEST_F(Plugin, CountersCoverAllocationsAndLargeStacksAndAdmitThreads) {
  if (GRIDBFS_SANITIZED || run("valgrind --version").status != 0) GTEST_SKIP() << "no valgrind";
  const auto counts = [&](const std::string& flaw) {
    const json rows =
        summary(compare(flaw, "b.in --kernels auto --plugin mine.so --counters")).at("ranking");
    return rows.at(rows[0].at("kernel") == "mine" ? 0 : 1);
  };
  // The plugin copies each board into one std::vector.
  EXPECT_EQ(counts("large-stack VALGRIND_OPTS=--no-such-option").at("allocations"), 1.0);
  EXPECT_THAT(counts("burns-in-a-thread").at("not_counted"), HasSubstr("other threads"));
}

TEST_F(Plugin, EveryTableAndSentenceFitsEightyColumns) {
  for (const std::string arguments :
       {"b.in --isa all --plugin mine.so --slowest 1",
        "--puzzle tiles --size 4 --count 9 --kernels auto,tile-graph --plugin mine.so --slowest 1",
        "--family maze --size 2,3,4,5,6,7,8,9 --count 9 --kernels lanes --baseline epoch"}) {
    for (const std::string& line :
         text::split(must("gridbfs compare --repetitions 3 " + arguments), '\n'))
      EXPECT_LE(utf8::distance(line.begin(), line.end()), 80) << line;
  }
}

TEST_F(Plugin, TheWholeJobGainsLessThanTheKernel) {
  must("gridbfs gen shark --family feast --count 50 --out d");
  const json fastest = summary(compare("", "d --kernels copy-map,epoch")).at("ranking").at(0);
  EXPECT_GT(fastest.at("batch_speedup"), 1.0);
  EXPECT_LT(fastest.at("batch_speedup"), fastest.at("speedup"));
}

TEST_F(Plugin, AChartThatCannotBeWrittenIsRejectedBeforeTheTiming) {
  const Result result = run("gridbfs compare a.in --chart a.in/c.svg");
  EXPECT_EQ(result.status, 2);
  EXPECT_EQ(result.out, "");
}

TEST_F(Plugin, TheContestStyleExamplesAreRight) {
  for (const std::string name : {"shark-contest", "tiles-contest"}) {
    const Result result = compare(
        "", "--family mixed --size 9 --count 50 --kernels auto --plugin " GRIDBFS_BIN_DIR "/" +
                name + ".so");
    EXPECT_THAT(ranked(summary(result)), UnorderedElementsAre("auto", name)) << result.err;
  }
}

TEST_F(Plugin, ProfileTakesAFamily) {
  EXPECT_THAT(must("gridbfs profile --family maze --size 6 --count 5 --passes 2 --plugin mine.so"),
              StartsWith("shark maze N=6 mine: 10 cases in "));
  EXPECT_THAT(must("gridbfs profile --family flat --kernel blocks --passes 1"),
              StartsWith("tiles flat blocks: 12 cases in "));
  for (const char* wrong : {"", "a.in --family maze"})
    EXPECT_EQ(run(std::string("gridbfs profile ") + wrong).status, 2);
}

TEST_F(Plugin, OneThatCannotRunIsStatus2) {
  write("t.in", kFloor);
  write("mine.c", "int64_t gridbfs_shark(int n, const uint8_t* cells) { return 0; }\n");
  for (const auto& [arguments, message] :
       {std::pair("a.in --plugin absent.so", "No such file"),
        {"a.in --plugin mine.c", "cc -O2 -g -shared -fPIC -Wl,-Bsymbolic mine.c -o mine.so"},
        {"a.in --plugin b.in", "cannot load the plugin b.in"},
        {"a.in --plugin " GRIDBFS_ODD_FILE_SYSTEM, "neither gridbfs_shark nor"},
        {"t.in --plugin many.so", "no function gridbfs_tiles"}}) {
    const Result result = compare("", arguments);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(message));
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

// The pipe to cat ends only when nothing holds it, so a child that lived on would hang this test.
TEST_F(Plugin, ACrashThatLeavesAChildIsStillACrash) {
  EXPECT_THAT(must("(FLAW=forks gridbfs compare b.in --kernels auto --plugin mine.so --timeout "
                   "600 || true) 2>&1 | cat"),
              HasSubstr("b.in: case 2: plugin mine: it crashes: ended by signal 6"));
}

TEST_F(Plugin, WithNoCheckItRunsUnjudgedInThisProcess) {
  const std::string call = " gridbfs profile b.in --plugin mine.so --passes 1 --no-check";
  EXPECT_THAT(must("FLAW=leftmost-first" + call), StartsWith("shark mine: 2 cases in "));
  EXPECT_EQ(run("FLAW=crashes" + call + "; echo $?").out, "134\n");
  EXPECT_EQ(run("gridbfs profile b.in --no-check").status, 2);
}

// A kernel that sleeps looks to the clocks like one that waits for a CPU.
TEST_F(Plugin, TimeOffTheCpuIsNotCountedButWarnedOf) {
  const Result result = compare("sleeps", "a.in --kernels auto --plugin mine.so --baseline mine");
  EXPECT_THAT(summary(result).at("warnings").dump(), HasSubstr("busy"));
  const json rows = json::parse(result.out).at("benchmarks");
  const auto name = [](const json& row) { return row.at("name").get<std::string>(); };
  const json row = *std::ranges::find(rows, "shark/mine", name);
  EXPECT_LT(row.at("cpu_time"), row.at("real_time"));
}

TEST_F(Plugin, ASweepLeavesAGapAndAReason) {
  const std::string call =
      "gridbfs compare --family maze --repetitions 1 --budget 100 --kernels auto ";
  const std::string table = must(call + "--size 12,6 --plugin many.so --chart c.svg --timeout 60");
  EXPECT_THAT(table, ContainsRegex("kernel +N=6 +N=12\n"));
  EXPECT_THAT(table, ContainsRegex("many +[0-9.]+ [^ ]+ +-\n"));
  EXPECT_THAT(table, HasSubstr("left out at N=12: many: it takes N up to 10"));
  EXPECT_THAT(table, HasSubstr("From N=12, only auto ran."));
  EXPECT_THAT(read_file("c.svg"), HasSubstr(">plugin</text>"));
  EXPECT_THAT(
      must("FLAW=slow-past-the-contest " + call + "--size 20,21 --plugin mine.so --timeout 2"),
      HasSubstr("left out at N=21: mine: one call takes more than 2 s"));
}

TEST_F(Plugin, RowsAreNamedByTheirSize) {
  const auto names = [&](const std::string& arguments) {
    std::set<std::string> all;
    const json document = json::parse(compare("", "--kernels auto " + arguments).out);
    for (const json& row : document.at("benchmarks")) all.insert(row.at("name").get<std::string>());
    return all;
  };
  EXPECT_THAT(names("--family maze,snake --size 9"),
              ElementsAre("shark/maze/9/auto", "tiles/snake/9/auto"));
  EXPECT_THAT(names("--family maze"), ElementsAre("shark/maze/auto"));
  EXPECT_THAT(names("a.in b.in --by-size"), ElementsAre("shark/3/auto", "shark/7/auto"));
  const json first = summary(compare("", "--kernels auto a.in b.in --by-size"));
  EXPECT_EQ(json({first.at("n"), first.at("cases"), first.at("files")}), json({3, 2, 2}));
}

// The slow floor takes hundreds of times the instructions of the others, so noise cannot hide it.
TEST_F(Plugin, TheSlowestCaseIsNamed) {
  must("gridbfs gen tiles --family random --size 100 --count 40 --out d");
  write("d/slow.in", generated("tiles", "random", 100) + generated("tiles", "columns", 100));
  const json slowest =
      summary(compare("", "d --kernels thin-front,auto --slowest 1")).at("slowest");
  ASSERT_EQ(slowest.size(), 1U);
  EXPECT_EQ(json({slowest[0].at("path"), slowest[0].at("case"), slowest[0].at("n")}),
            json({"d/slow.in", 2, 100}));
  EXPECT_EQ(slowest[0].at("times_ns").size(), 2U);
  EXPECT_THAT(must("gridbfs compare d --kernels auto --slowest 1 --repetitions 1"),
              ContainsRegex("\n1 +2 +100 .*\n\n1: d/slow.in\n"));
}

TEST_F(Plugin, AWrongSweepSaysWhatWouldWork) {
  for (const auto& [arguments, message] : {std::pair("--size 4,x", "from 1 to 5000"),
                                           {"--size 0", "from 1 to 5000"},
                                           {"--family feast --size 2000", "from 1 to 1024"},
                                           {"--family nope", "choose from uniform"},
                                           {"--family feast --puzzle tiles", "choose from random"},
                                           {"a.in --size 4", "--by-size"},
                                           {"--by-size", "--size"}}) {
    const Result result = compare("", arguments);
    EXPECT_EQ(result.status, 2) << arguments;
    EXPECT_THAT(result.err, HasSubstr(message));
  }
}

TEST_F(Plugin, WithoutAPathEveryFamilyIsRankedAndOneRepetitionNamesNoWinner) {
  const std::string call = "gridbfs compare --repetitions 1 --budget 100 --kernels epoch,lanes ";
  std::vector<std::string> families;
  const json document = json::parse(must(call + "--format json --chart c.svg"));
  for (const json& one : document.at("gridbfs")) {
    families.push_back(one.at("family"));
    EXPECT_EQ(one.at("max_n"), 20);
    EXPECT_EQ(one.at("winner"), nullptr);
    EXPECT_THAT(read_file("c.svg"), HasSubstr("shark " + families.back()));
  }
  EXPECT_THAT(families, ElementsAre("uniform", "feast", "sparse", "maze", "mixed"));
  EXPECT_THAT(document.at("benchmarks").at(0).at("name"), StartsWith("shark/uniform/"));
  EXPECT_THAT(must(call), HasSubstr("maze and mixed, epoch and lanes cannot be ranked."));
  EXPECT_EQ(must("gridbfs compare --repetitions 1 --kernels lanes --format csv | grep -c ',true$'"),
            "5\n");
}

}  // namespace
}  // namespace gridbfs::test
