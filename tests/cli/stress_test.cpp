#include "tests/support/inputs.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

class Stress : public Sandbox {
 protected:
  /// Returns the shrunk input, which must be valid.
  std::string expect_finding(const std::string& call, std::string_view kind) {
    const Result result = run("gridbfs stress --out found.in " + call);
    EXPECT_EQ(result.status, 1) << call << '\n' << result.out << result.err;
    said_ = result.out;
    EXPECT_THAT(said_.substr(said_.rfind('\n', said_.size() - 2) + 1),
                StartsWith(std::string(kind)));
    EXPECT_LT(std::ranges::count(said_, '\n'), 45);
    must("gridbfs validate found.in");
    return read_file("found.in");
  }

  void expect_caught(const std::string& puzzle, const std::string& mistake, int largest_n,
                     const std::string& said = "a known mistake, ") {
    const std::string program = "mistaken-solver " + mistake;
    const std::string input =
        expect_finding(puzzle + " --timeout 60 -- " + program, "wrong answer");
    EXPECT_LE(std::stoi(input), largest_n) << input;
    EXPECT_THAT(said_, HasSubstr(input + "\nexpected:\n" + must("gridbfs solve found.in")));
    EXPECT_THAT(said_, HasSubstr(said + mistake));
    EXPECT_EQ(run(program + " < found.in | gridbfs check found.in -").status, 1);
  }

  /// The processes that wrote their ids to the file must be gone.
  void expect_ended(const std::string& file) {
    EXPECT_NE(read_file(file), "");
    EXPECT_EQ(must("for pid in $(cat " + file + "); do ! kill -0 $pid || echo $pid; done"), "");
  }

  std::string said_;
};

TEST_F(Stress, NamesTiesByDirectionOrder) { expect_caught("shark", "direction-order", 4); }
TEST_F(Stress, NamesEatingEqualFish) { expect_caught("shark", "eats-equal-fish", 2); }
// It must eat 44 fish to grow past 9.
TEST_F(Stress, NamesTheNineLeftOnTheBoard) { expect_caught("shark", "eats-own-9", 7); }
// It breaks ties as no model does, so its paths differ from theirs.
TEST_F(Stress, NamesSearchingHalfTiles) {
  expect_caught("tiles", "counts-halves", 4, "looks like ");
}
TEST_F(Stress, NamesIgnoringAnUnreachableLastTile) {
  expect_caught("tiles", "last-tile-assumed", 2);
}

TEST_F(Stress, SaysWhatACrashLooksLike) {
  expect_finding("tiles --timeout 60 --program 'mistaken-solver crashes-without-last-tile'",
                 "crash");
  EXPECT_THAT(said_, HasSubstr("it looks like last-tile-assumed"));
  EXPECT_EQ(run("gridbfs stress tiles").status, 2);
  EXPECT_EQ(run("gridbfs stress tiles --program true -- true").status, 2);
}

TEST_F(Stress, ALargeInputGoesToAFileAndATimeOutIsNotShrunk) {
  write("slow", "read n; [ $n -ge 499 ] && exec sleep 600; { echo $n; cat; } | gridbfs solve\n");
  const Result result = run("gridbfs stress tiles --timeout 0.5 -- sh slow");
  EXPECT_EQ(result.status, 1);
  EXPECT_LT(result.out.size(), 1000U);
  EXPECT_THAT(result.out, HasSubstr("the input (N=499) is in tiles-failing-"));
  EXPECT_EQ(must("head -n 1 tiles-failing-*.in"), "499\n");
}

TEST_F(Stress, AProgramThatFailsOnEverythingIsToldSo) {
  expect_finding("shark --timeout 60 -- cat input.txt", "crash");
  EXPECT_THAT(said_, HasSubstr("it fails on everything"));
  EXPECT_THAT(said_, HasSubstr("a file that it needs is missing"));
  expect_finding("shark --timeout 60 -- echo 0", "wrong answer");
  EXPECT_THAT(said_, HasSubstr("one output for every input"));
}

TEST_F(Stress, EndsOnlyWhatItStarted) {
  write("inherits",
        "sleep 600 > /dev/null 2>&1 &\necho $! > pid\nexec gridbfs stress shark -- false\n");
  EXPECT_EQ(run("sh inherits").status, 1);
  EXPECT_THAT(must("cat /proc/$(cat pid)/stat; kill $(cat pid)"), HasSubstr("(sleep) S"));
}

TEST_F(Stress, ShrinksTheSizeAndTheValuesOfACrash) {
  const std::string input = expect_finding("shark --timeout 60 -- mistaken-solver crashes-from-12",
                                           "crash: ended by signal 6");
  EXPECT_EQ(std::stoi(input), 12);
  EXPECT_EQ(std::ranges::count(input, '0'), 142);
  EXPECT_THAT(said_, Not(HasSubstr("mistake")));
  EXPECT_THAT(said_, StartsWith("this input was shrunk from the edge case "));
}

TEST_F(Stress, AHangIsAFindingAndLeavesNoProcess) {
  const std::string input = expect_finding(
      "tiles --trust --timeout 0.5 -- bash -c 'setsid sleep 600 & echo $! $$ >> pids; sleep 600'",
      "time-out");
  EXPECT_EQ(std::stoi(input), 1);
  expect_ended("pids");
}

TEST_F(Stress, AnInterruptLeavesNoProcess) {
  const Result result =
      run("gridbfs stress shark --trust --timeout 600 -- sh -c 'sleep 600 & echo $! $$ >> pids; "
          "wait' &\n"
          "until [ -s pids ]; do :; done; kill -TERM $!; wait $!");
  EXPECT_EQ(result.status, 143);
  expect_ended("pids");
}

TEST_F(Stress, OtherFailuresHaveTheirOwnNames) {
  expect_finding("shark --timeout 60 -- yes", "endless output");
  expect_finding("shark -- false", "crash: exit status 1");
  expect_finding("shark -- sh -c 'echo KeyError: 3 >&2; seq 9 >&2; exit 1'",
                 "crash: exit status 1: KeyError: 3");
  expect_finding("shark -- echo '$(echo 0)' '[a,b]'",
                 "malformed output: expected the number of seconds, found '$(echo'");
}

TEST_F(Stress, ClearsARightProgram) {
  EXPECT_THAT(
      must("gridbfs stress shark --cases 40 --timeout 60 -- mistaken-solver none"),
      HasSubstr("40 generated inputs (uniform, feast, sparse, maze, mixed; N up to 20; seed 1)"));
  EXPECT_THAT(
      must("gridbfs stress tiles --cases 20 --timeout 60 -- gridbfs solve --kernel cell-grid"),
      HasSubstr("N up to 500"));
}

TEST_F(Stress, ACommandThatCannotStartIsNoFinding) {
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
