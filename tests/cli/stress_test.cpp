#include "tests/support/inputs.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

class Stress : public ShellFixture {
 protected:
  /// Expects stress to find a failure of this kind. Returns the shrunk input, which must be valid.
  std::string expect_counterexample(const std::string& call, std::string_view kind) {
    const Result result = run("gridbfs stress --out found.in " + call);
    EXPECT_EQ(result.status, 1) << call << '\n' << result.out << result.err;
    output_ = result.out;
    EXPECT_THAT(output_.substr(output_.rfind('\n', output_.size() - 2) + 1),
                StartsWith(std::string(kind)));
    EXPECT_LT(std::ranges::count(output_, '\n'), 45);
    must("gridbfs validate found.in");
    return read_file("found.in");
  }

  void expect_mistake_identified(const std::string& puzzle, const std::string& mistake,
                                 int largest_n, const std::string& prefix = "a known mistake, ") {
    const std::string program = "mistaken-solver " + mistake;
    const std::string input =
        expect_counterexample(puzzle + " --timeout 60 -- " + program, "wrong answer");
    EXPECT_LE(std::stoi(input), largest_n) << input;
    EXPECT_THAT(output_, HasSubstr(input + "\nexpected:\n" + must("gridbfs solve found.in")));
    EXPECT_THAT(output_, HasSubstr(prefix + mistake));
    EXPECT_EQ(run(program + " < found.in | gridbfs check found.in -").status, 1);
  }

  /// The processes that wrote their ids to the file must be gone.
  void expect_processes_gone(const std::string& file) {
    EXPECT_NE(read_file(file), "");
    EXPECT_EQ(must("for pid in $(cat " + file + "); do ! kill -0 $pid || echo $pid; done"), "");
  }

  std::string output_;
};

TEST_F(Stress, IdentifiesDirectionOrderMistake) {
  expect_mistake_identified("shark", "direction-order", 4);
}
TEST_F(Stress, IdentifiesEatsEqualFishMistake) {
  expect_mistake_identified("shark", "eats-equal-fish", 2);
}
// The shark must eat 44 fish to grow past 9.
TEST_F(Stress, IdentifiesEatsOwn9Mistake) { expect_mistake_identified("shark", "eats-own-9", 7); }
// This solver breaks ties unlike any mistake model, so its paths match none of them exactly.
TEST_F(Stress, IdentifiesCountsHalvesMistake) {
  expect_mistake_identified("tiles", "counts-halves", 4, "looks like ");
}
TEST_F(Stress, IdentifiesLastTileAssumedMistake) {
  expect_mistake_identified("tiles", "last-tile-assumed", 2);
}

TEST_F(Stress, SuggestsLikelyMistakeForCrash) {
  expect_counterexample("tiles --timeout 60 --program 'mistaken-solver crashes-without-last-tile'",
                        "crash");
  EXPECT_THAT(output_, HasSubstr("it looks like last-tile-assumed"));
  EXPECT_EQ(run("gridbfs stress tiles").status, 2);
  EXPECT_EQ(run("gridbfs stress tiles --program true -- true").status, 2);
}

TEST_F(Stress, SavesLargeInputToFileAndDoesNotShrinkTimeout) {
  write("slow", "read n; [ $n -ge 499 ] && exec sleep 600; { echo $n; cat; } | gridbfs solve\n");
  const Result result = run("gridbfs stress tiles --timeout 0.5 -- sh slow");
  EXPECT_EQ(result.status, 1);
  EXPECT_LT(result.out.size(), 1000U);
  EXPECT_THAT(result.out, HasSubstr("the input (N=499) is in tiles-failing-"));
  EXPECT_EQ(must("head -n 1 tiles-failing-*.in"), "499\n");
}

TEST_F(Stress, ReportsProgramThatFailsOnEveryInput) {
  expect_counterexample("shark --timeout 60 -- cat input.txt", "crash");
  EXPECT_THAT(output_, HasSubstr("it fails on everything"));
  EXPECT_THAT(output_, HasSubstr("a file that it needs is missing"));
  expect_counterexample("shark --timeout 60 -- echo 0", "wrong answer");
  EXPECT_THAT(output_, HasSubstr("one output for every input"));
}

TEST_F(Stress, KillsOnlyProcessesThatItStarted) {
  write("inherits",
        "sleep 600 > /dev/null 2>&1 &\necho $! > pid\nexec gridbfs stress shark -- false\n");
  EXPECT_EQ(run("sh inherits").status, 1);
  EXPECT_THAT(must("cat /proc/$(cat pid)/stat; kill $(cat pid)"), HasSubstr("(sleep) S"));
}

TEST_F(Stress, ShrinksSizeAndValuesOfCrashingInput) {
  const std::string input = expect_counterexample(
      "shark --timeout 60 -- mistaken-solver crashes-from-12", "crash: ended by signal 6");
  EXPECT_EQ(std::stoi(input), 12);
  EXPECT_EQ(std::ranges::count(input, '0'), 142);
  EXPECT_THAT(output_, Not(HasSubstr("mistake")));
  EXPECT_THAT(output_, StartsWith("this input was shrunk from the edge case "));
}

TEST_F(Stress, ReportsHangAndLeavesNoProcess) {
  const std::string input = expect_counterexample(
      "tiles --trust --timeout 0.5 -- bash -c 'setsid sleep 600 & echo $! $$ >> pids; sleep 600'",
      "time-out");
  EXPECT_EQ(std::stoi(input), 1);
  expect_processes_gone("pids");
}

TEST_F(Stress, InterruptLeavesNoProcess) {
  const Result result =
      run("gridbfs stress shark --trust --timeout 600 -- sh -c 'sleep 600 & echo $! $$ >> pids; "
          "wait' &\n"
          "until [ -s pids ]; do :; done; kill -TERM $!; wait $!");
  EXPECT_EQ(result.status, 143);
  expect_processes_gone("pids");
}

TEST_F(Stress, ClassifiesOtherFailures) {
  expect_counterexample("shark --timeout 60 -- yes", "endless output");
  expect_counterexample("shark -- false", "crash: exit status 1");
  expect_counterexample("shark -- sh -c 'echo KeyError: 3 >&2; seq 9 >&2; exit 1'",
                        "crash: exit status 1: KeyError: 3");
  expect_counterexample("shark -- echo '$(echo 0)' '[a,b]'",
                        "malformed output: expected the number of seconds, found '$(echo'");
}

TEST_F(Stress, PassesCorrectProgram) {
  EXPECT_THAT(
      must("gridbfs stress shark --cases 40 --timeout 60 -- mistaken-solver none"),
      HasSubstr("40 generated inputs (uniform, feast, sparse, maze, mixed; N up to 20; seed 1)"));
  EXPECT_THAT(
      must("gridbfs stress tiles --cases 20 --timeout 60 -- gridbfs solve --kernel cell-grid"),
      HasSubstr("N up to 500"));
}

TEST_F(Stress, LaunchFailureIsNotCounterexample) {
  write("text", "not a program");
  for (const char* command : {"./absent", "./text"}) {
    const Result result = run(std::string("gridbfs stress shark --out found.in -- ") + command);
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("cannot start"));
  }
  EXPECT_THAT(files_in("."), ElementsAre("text"));
}

}  // namespace
}  // namespace gridbfs::test
