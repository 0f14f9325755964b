// The reference solver cross-checks a kernel before its answer causes a verdict or an overwrite.
// faulty-gridbfs is the program with kernels that are wrong for N=4 (solvers/faulty_kernels.cpp).
#include "tests/support/inputs.hpp"
#include "tests/support/oracles.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

class CrossCheck : public ShellFixture {
 protected:
  void expect_bug_report(const std::string& call, int status, const std::string& location) const {
    const Result result = run("faulty-gridbfs " + call);
    EXPECT_EQ(result.status, status) << call;
    for (const std::string& part :
         {location, std::string("kernel auto gives"), std::string("kernel plain gives"),
          std::string("report the bug")})
      EXPECT_THAT(result.err, HasSubstr(part)) << call;
    for (const char* false_verdict : {"mismatch", "WA", "wrong answer", "; replaced"})
      EXPECT_THAT(result.out + result.err, Not(HasSubstr(false_verdict))) << call;
  }
};

TEST_F(CrossCheck, FaultyKernelCausesNoFalseVerdictOrOverwrite) {
  for (const auto& [puzzle, family, other] :
       {std::tuple("shark", "feast", kBoard), {"tiles", "flat", kFloor}}) {
    for (const std::size_t before : {1, 3000}) {
      const std::string input = generated(puzzle, family, 4);
      const std::string right = repeated(oracle::solve(puzzle, std::string(other)), before) +
                                oracle::solve(puzzle, input);
      write("d/a.in", repeated(other, before) + input);
      write("d/a.out", right);
      const std::string location = "d/a.in: case " + std::to_string(before + 1) + ": ";
      expect_bug_report("batch d --check", 2, location);
      expect_bug_report("batch d --out d --force", 2, location);
      expect_bug_report("check d/a.in d/a.out", 3, location);
      expect_bug_report("check d/a.in d/a.out d/a.out", 3, location);
      if (before == 1) expect_bug_report("judge d -- mistaken-solver", 2, location);
      EXPECT_EQ(read_file("d/a.out"), right);
    }
  }
}

// The file is wrong in its first case, and the kernel in a later one.
TEST_F(CrossCheck, ForceWritesOnlyCrossCheckedAnswers) {
  for (const std::size_t before : {1, 3000}) {
    write("d/a.in", repeated(kBoard, before) + generated("shark", "feast", 4));
    write("d/a.out", "4\n");
    expect_bug_report("batch d --out d --force", 2, "case " + std::to_string(before + 1));
    EXPECT_EQ(read_file("d/a.out"), "4\n");
  }
}

TEST_F(CrossCheck, StressSavesInputAndCompareDoesNotBlamePlugin) {
  expect_bug_report("stress shark -- mistaken-solver", 2, "shark-failing-");
  EXPECT_THAT(must("cat shark-failing-*.in"), StartsWith("4\n"));
  write("a.in", generated("shark", "feast", 4));
  expect_bug_report("compare a.in --kernels auto --plugin '" GRIDBFS_BIN_DIR "/mine.so'", 2,
                    "a.in: case 1: ");
}

}  // namespace
}  // namespace gridbfs::test
