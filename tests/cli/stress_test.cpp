#include "tests/support/inputs.hpp"
#include "tests/support/sandbox.hpp"

namespace gridbfs::test {
namespace {

class Stress : public Sandbox {
 protected:
  /// Returns the shrunk input, which must be valid.
  std::string expect_finding(const std::string& call, std::string_view kind) {
    const Result result = run("gridbfs stress --out found.in " + call);
    EXPECT_EQ(result.status, 1) << call << '\n' << result.out << result.err;
    EXPECT_THAT(result.out, StartsWith(std::string(kind)));
    EXPECT_THAT(result.out, HasSubstr(read_file("found.in") + "\nexpected:\n" +
                                      must("gridbfs solve found.in")));
    must("gridbfs validate found.in");
    return read_file("found.in");
  }

  void expect_caught(const std::string& puzzle, const std::string& flaw, int largest_n) {
    const std::string input =
        expect_finding(puzzle + " --timeout 60 -- flawed-solver " + flaw, "wrong answer");
    EXPECT_LE(std::stoi(input), largest_n) << input;
    EXPECT_EQ(run("flawed-solver " + flaw + " < found.in | gridbfs check found.in -").status, 1);
  }

  /// The processes that wrote their ids to the file must be gone.
  void expect_ended(const std::string& file) {
    EXPECT_NE(read_file(file), "");
    EXPECT_EQ(must("for pid in $(cat " + file + "); do ! kill -0 $pid || echo $pid; done"), "");
  }
};

TEST_F(Stress, CatchesTiesByDirectionOrder) { expect_caught("shark", "direction-order", 4); }
TEST_F(Stress, CatchesEatingEqualFish) { expect_caught("shark", "eats-equal-fish", 2); }
// It must eat 44 fish to grow past 9.
TEST_F(Stress, CatchesTheNineLeftOnTheBoard) { expect_caught("shark", "nine-left-on-board", 7); }
TEST_F(Stress, CatchesSearchingHalfTiles) { expect_caught("tiles", "half-tiles", 5); }
TEST_F(Stress, CatchesIgnoringAnUnreachableLastTile) {
  expect_caught("tiles", "needs-last-tile", 2);
}

TEST_F(Stress, ShrinksTheSizeAndTheValuesOfACrash) {
  const std::string input = expect_finding("shark --timeout 60 -- flawed-solver crashes-from-12",
                                           "crash: ended by signal 6");
  EXPECT_EQ(std::stoi(input), 12);
  EXPECT_EQ(std::ranges::count(input, '0'), 142);
}

TEST_F(Stress, AHangIsAFindingAndLeavesNoProcess) {
  const std::string input = expect_finding(
      "tiles --timeout 0.5 -- bash -c 'setsid sleep 600 & echo $! $$ >> pids; sleep 600'",
      "time-out");
  EXPECT_EQ(input, "1\n1 1\n");
  expect_ended("pids");
}

TEST_F(Stress, AnInterruptLeavesNoProcess) {
  const Result result =
      run("gridbfs stress shark --timeout 600 -- sh -c 'sleep 600 & echo $! $$ >> pids; wait' &\n"
          "until [ -s pids ]; do :; done; kill -TERM $!; wait $!");
  EXPECT_EQ(result.status, 143);
  expect_ended("pids");
}

TEST_F(Stress, OtherFailuresHaveTheirOwnNames) {
  expect_finding("shark --timeout 60 -- yes", "endless output");
  expect_finding("shark -- false", "crash: exit status 1");
  expect_finding("shark -- echo '$(echo 0)' '[a,b]'",
                 "malformed output: expected the number of seconds, found '$(echo'");
}

TEST_F(Stress, ClearsARightProgram) {
  EXPECT_THAT(
      must("gridbfs stress shark --cases 40 --timeout 60 -- flawed-solver none"),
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
