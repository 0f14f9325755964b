#include "tests/support/inputs.hpp"
#include "tests/support/sandbox.hpp"

namespace gridbfs::test {
namespace {

using Judge = Sandbox;

TEST_F(Judge, TellsTheVerdictsApartOnAnyNumberOfThreads) {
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
                           "RE on d/1.in: exit status 1"})
    EXPECT_THAT(table, HasSubstr(part));
}

TEST_F(Judge, AcceptsAnyShortestPathAndWritesCsv) {
  write("a,b.in", generated("tiles", "flat", 6));
  EXPECT_THAT(must("gridbfs judge . --format csv -- mistaken-solver 16-bit-distances"),
              StartsWith("program,path,case,verdict,cpu_seconds,peak_bytes,message\n"
                         "mistaken-solver 16-bit-distances,\"./a,b.in\",1,AC,"));
}

TEST_F(Judge, TheLimitIsCpuTimeHoweverManyRunAtOnce) {
  write("a.in", repeated(kBoard, 12));
  const Result result =
      run("gridbfs judge a.in --threads 12 --timeout 1.0 --format jsonl -- mistaken-solver "
          "spins-milliseconds 250");
  EXPECT_EQ(result.status, 0) << result.out;
  for (const nlohmann::json& row : result.rows()) EXPECT_GE(row.at("cpu_seconds"), 0.25);
  EXPECT_THAT(run("gridbfs judge - --timeout 0.1 -- sleep 600 <<< '2 9 0 0 0'").out,
              HasSubstr("TLE on"));
}

TEST_F(Judge, TheStackIsDeepAndThePeakIsTheProgramsOwn) {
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

TEST_F(Judge, ExpandsNothingAndRefusesWhatCannotRun) {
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
