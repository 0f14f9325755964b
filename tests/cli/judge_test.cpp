#include "tests/support/inputs.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

using Judge = ShellFixture;

TEST_F(Judge, DistinguishesVerdictsOnAnyThreadCount) {
  write("d/1.in", "\xEF\xBB\xBF" + std::string(kBoard) + "2\n9 2\n0 0\n");
  const std::string call =
      "gridbfs judge d --timeout 0.5 --program mistaken-solver --program 'mistaken-solver "
      "eats-equal-fish' "
      "--program \"sh -c 'while :; do :; done'\" --program false ";
  for (const std::string threads : {"1", "8"}) {
    const Result result = run(call + "--format jsonl --threads " + threads);
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.column("verdict"),
                ElementsAre("AC", "AC", "TLE", "RE", "AC", "WA", "TLE", "RE"));
    const nlohmann::json wrong = result.rows().at(5);
    EXPECT_EQ(wrong.at("program"), "mistaken-solver eats-equal-fish");
    EXPECT_EQ(wrong.at("path"), "d/1.in");
    EXPECT_EQ(wrong.at("case"), 2);
    EXPECT_EQ(wrong.at("message"), "expected 0 seconds, found 1");
  }
  const std::string table = run(call).out;
  for (const char* part : {"2 of 2", "  AC\n", "WA on d/1.in, case 2: expected 0", "TLE on d/1.in",
                           "RE on d/1.in, case 2: exit status 1",
                           "false: its smallest failing case is d/1.in, case 2 (N=2)\n"})
    EXPECT_THAT(table, HasSubstr(part));
}

TEST_F(Judge, IdentifiesKnownMistakesWithoutFalsePositives) {
  write("shark/a.in", generated("shark", "feast", 20));
  must("gridbfs gen shark --suite --out shark; gridbfs gen tiles --suite --out tiles");
  for (const auto& [puzzle, mistake] : {std::pair("shark", "direction-order"),
                                        {"shark", "leftmost-first"},
                                        {"shark", "partial-tie-rule"},
                                        {"shark", "start-is-wall"},
                                        {"shark", "equal-fish-block"},
                                        {"shark", "count-not-reset"},
                                        {"tiles", "counts-halves"},
                                        {"tiles", "label-0"},
                                        {"tiles", "never-up"},
                                        {"tiles", "16-bit-distances"}}) {
    const Result result =
        run(std::string("gridbfs judge --timeout 60 ") + puzzle + " -- mistaken-solver " + mistake);
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.out,
                ::testing::ContainsRegex(std::string("(known mistake,|looks like) ") + mistake));
  }
  EXPECT_THAT(run("gridbfs judge shark/a.in -- mistaken-solver eats-equal-fish").out,
              HasSubstr("a known mistake, eats-equal-fish"));
  const std::string other = run("gridbfs judge shark -- mistaken-solver crashes-from-12").out;
  EXPECT_THAT(other, ::testing::EndsWith("(N=12)\n"));
}

TEST_F(Judge, FailFastRunsSmallestFirstAndDropsFailedProgram) {
  for (const int n : {20, 3, 14, 13, 2})
    write("d/" + std::to_string(40 - n) + ".in", generated("shark", "uniform", n));
  for (const std::string threads : {"1", "8"}) {
    const Result result =
        run("gridbfs judge d --fail-fast --format jsonl --program false --program 'mistaken-solver "
            "crashes-from-12' --threads " +
            threads);
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.column("path"), ElementsAre("d/38.in", "d/38.in", "d/37.in", "d/27.in"));
    EXPECT_THAT(result.column("verdict"), ElementsAre("RE", "AC", "AC", "RE"));
  }
  EXPECT_EQ(run("gridbfs judge d --fail-fast --trust --timeout 0.1 -- sh -c 'echo >> runs; while "
                ":; do :; done'")
                .status,
            1);
  EXPECT_EQ(read_file("runs"), "\n");
  EXPECT_THAT(must("gridbfs judge d --fail-fast -- mistaken-solver"), HasSubstr("5 of 5"));
}

// The samples are the crash reports of Python, Node, Java and C++.
TEST_F(Judge, CrashMessageQuotesRelevantStderrLine) {
  write("a.in", kBoard);
  const std::string node = "TypeError: Cannot read properties of undefined";
  const std::string java = "Exception in thread \"main\" java.lang.StackOverflowError";
  for (const auto& [before, cause, after] : std::vector<std::array<std::string, 3>>{
           {"no error yet\nTraceback (most recent call last):\n  File \"a.py\", line 1\n",
            "NameError: name 'x' is not defined", ""},
           {"node:fs:573\n  return binding.open(\n\n", node,
            "    at handleErrorFromBinding (node:fs:1)\n}\n\nNode.js v20.20.2\n"},
           {"", java, repeated("\tat Main.search(Main.java:7)\n", 1024)},
           {"terminate called after throwing an instance of 'std::runtime_error'\n  ",
            "what():  no shark", ""},
           {"1 2\n", "free(): invalid pointer", "3 4\n"}}) {
    write("errors", before + cause + '\n' + after);
    EXPECT_THAT(run("gridbfs judge a.in --format jsonl -- sh -c 'cat errors >&2; exit 1'")
                    .column("message"),
                ElementsAre("exit status 1: " + cause));
  }
}

TEST_F(Judge, MemoryLimitAppliesToResidentSizeOfAnyProcess) {
  write("a.in", kBoard);
  const auto verdict = [&](const std::string& command) {
    return run("gridbfs judge a.in --timeout 60 --memory 100 --format jsonl -- " + command)
        .column("verdict");
  };
  EXPECT_THAT(verdict("mistaken-solver recurses-megabytes 10"), ElementsAre("AC"));
  EXPECT_THAT(verdict("mistaken-solver recurses-megabytes 110"), ElementsAre("MLE"));
  // tail keeps the whole line, which has no end.
  EXPECT_THAT(verdict("sh -c 'head -c 2000M /dev/zero | tail; sleep 600'"), ElementsAre("MLE"));
}

TEST_F(Judge, CountsCpuTimeOfUnreapedChild) {
  write("a.in", kBoard);
  EXPECT_THAT(
      run("gridbfs judge a.in --timeout 0.3 --format jsonl -- mistaken-solver spins-in-a-child")
          .column("message"),
      ElementsAre("more than 0.3 s of CPU time"));
}

TEST_F(Judge, ThreadsAndDeepRecursionWorkUnderAddressSpaceLimit) {
  if (GRIDBFS_SANITIZED || must("ulimit -Hs") != "unlimited\n") GTEST_SKIP();
  write("a.in", kBoard);
  must("ulimit -v 2000000; gridbfs judge a.in -- mistaken-solver starts-threads 8");
  must(
      "ulimit -v 2000000; gridbfs judge a.in --timeout 60 -- mistaken-solver recurses-megabytes "
      "50");
}

TEST_F(Judge, ExplainsLaunchFailureAndGradesOtherPrograms) {
  write("a.in", kBoard);
  write("a.py", "print(3)\n");
  write("b.sh", "#!/bin/sh\r\necho 3\r\n");
  must("mkdir folder; chmod +x b.sh");
  for (const auto& [program, cause] :
       {std::pair("a.py", "'chmod +x a.py' and write ./a.py"),
        {"./a.py", "not executable; put its interpreter first, as in 'python3 ./a.py'"},
        {"b.sh", "no command; write ./b.sh"},
        {"./b.sh", "ends in CRLF"},
        {"folder", "is a directory"},
        {"absent", "No such file"}}) {
    const Result result =
        run(fmt::format("gridbfs judge a.in --format csv --program {} -- echo 3", program));
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr(cause));
    EXPECT_THAT(result.out, HasSubstr("message\necho 3,a.in,1,AC,"));
  }
}

TEST_F(Judge, BlamesDebugOutputOnlyIfCorrectAnswerIsPresent) {
  write("a.in", kFloor);
  for (const auto& [output, is_blamed] : {std::pair("[0, 1]\n3\n1 2 3\n", true),
                                          {"0\n3\n1 2 3\n", true},
                                          {"3\n1 2 3\ndone\n", true},
                                          {"2\n1 2 3\n", false},
                                          {"0\n2\n1 3\n", false}}) {
    write("output", output);
    const std::string table = run("gridbfs judge a.in --fail-fast -- cat output").out;
    EXPECT_THAT(table, HasSubstr("WA on a.in"));
    EXPECT_EQ(table.find("debugging output") != table.npos, is_blamed) << output;
  }
}

TEST_F(Judge, AcceptsAnyShortestPathAndWritesCsv) {
  write("a,b.in", generated("tiles", "flat", 6));
  EXPECT_THAT(must("gridbfs judge . --format csv -- mistaken-solver 16-bit-distances"),
              StartsWith("program,path,case,verdict,cpu_seconds,peak_bytes,message\n"
                         "mistaken-solver 16-bit-distances,\"./a,b.in\",1,AC,"));
}

TEST_F(Judge, TimeLimitIsCpuTimeRegardlessOfConcurrency) {
  write("a.in", repeated(kBoard, 12));
  const Result result =
      run("gridbfs judge a.in --threads 12 --timeout 1.0 --format jsonl -- mistaken-solver "
          "spins-milliseconds 250");
  EXPECT_EQ(result.status, 0) << result.out;
  for (const nlohmann::json& row : result.rows()) EXPECT_GE(row.at("cpu_seconds"), 0.25);
  EXPECT_THAT(run("gridbfs judge - --timeout 0.1 -- sleep 600 <<< '2 9 0 0 0'").out,
              HasSubstr("TLE on"));
}

TEST_F(Judge, AllowsDeepStackAndMeasuresOnlyProgramPeakMemory) {
  write("a.in", repeated(generated("tiles", "flat", 2000), 2));
  write("b.in", kBoard);
  const auto peak = [&](const std::string& arguments) -> double {
    return run("gridbfs judge --timeout 60 --format jsonl " + arguments)
        .rows()
        .back()
        .at("peak_bytes");
  };
  must("gridbfs judge b.in --timeout 60 -- mistaken-solver recurses-megabytes 50");
  EXPECT_GT(peak("b.in -- mistaken-solver recurses-megabytes 50"), 50e6);
  EXPECT_LT(peak("a.in -- true"), peak("b.in -- true") + 4e6);
}

TEST_F(Judge, DoesNoShellExpansionAndRejectsBadArguments) {
  write("a.in", kBoard);
  EXPECT_THAT(run("gridbfs judge a.in --program 'echo $HOME *'").out, HasSubstr("found '$HOME'"));
  must("gridbfs judge a.in --program 'echo \" \"3'");
  for (const char* call :
       {"a.in", "a.in -- ./absent", "a.in --program 'echo \"3'", "absent -- true", "-- true"})
    EXPECT_EQ(run(std::string("gridbfs judge ") + call).status, 2) << call;
  const Result result = run("echo 2 > bad.in; gridbfs judge . -- echo 3");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("bad.in:"));
  EXPECT_THAT(result.out, HasSubstr("1 of 1"));
}

}  // namespace
}  // namespace gridbfs::test
