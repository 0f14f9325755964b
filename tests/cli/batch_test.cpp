#include "batch/report/progress.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

using Batch = ShellFixture;

TEST_F(Batch, WritesTextCsvAndJsonl) {
  write("d/10.in", kFloor);
  write("d/2.in", repeated(kBoard, 2));
  write("d/3.in", "");
  write("d/README.md", "");
  const std::string why = "d/3.in:1:1: the input is empty; expected the size N";
  const Result text = run("gridbfs batch d");
  EXPECT_EQ(text.status, 1);
  EXPECT_EQ(text.out,
            "d/2.in  case 1  shark  N=3  solved  3\nd/2.in  case 2  shark  N=3  solved  3\n"
            "d/3.in  case 1  error  line 1, column 1: the input is empty; expected the size N"
            "\nd/10.in  case 1  tiles  N=2  solved  3  goal 3\n");
  EXPECT_THAT(text.err, StartsWith(why + "\n3 files, 3 cases, 1 failure, 1 skipped, in "));
  EXPECT_EQ(run("gridbfs batch d/10.in d/3.in --format csv").out,
            "path,case,puzzle,n,status,answer,goal,message\nd/3.in,1,,,error,,," + why +
                "\nd/10.in,1,tiles,2,solved,3,3,\n");
  EXPECT_EQ(
      run("gridbfs batch d/10.in d/3.in --format jsonl").out,
      R"({"path":"d/3.in","case":1,"puzzle":null,"n":null,"status":"error","answer":null,"message":")" +
          why +
          "\"}\n"
          R"({"path":"d/10.in","case":1,"puzzle":"tiles","n":2,"status":"solved","answer":3,"goal":3})"
          "\n");
}

TEST_F(Batch, ReportIsIndependentOfShardsAndThreadCount) {
  must(
      "gridbfs gen shark --count 700 --out d/a; gridbfs gen tiles --family open --size 140 --count "
      "9 --out d/b");
  const std::string whole = must("gridbfs batch d --format jsonl --threads 1");
  EXPECT_EQ(std::ranges::count(whole, '\n'), 709);
  EXPECT_EQ(must("gridbfs batch d --format jsonl --threads 7"), whole);
  EXPECT_EQ(must("gridbfs batch d --format jsonl --kernel epoch"), whole);
  EXPECT_EQ(must("for i in 0 1 2 3 4; do gridbfs batch d --format jsonl --shard $i/5; done"),
            whole);
  EXPECT_EQ(must("for i in {0..11}; do gridbfs batch d/b --shard $i/12; done"),
            must("gridbfs batch d/b"));
}

TEST_F(Batch, EscapesFileNames) {
  for (const char* name : {"=cmd.in", "[a,b]", "a\"\\\n\x1b[31m.in", "bad\xFF.in", "상어.in"})
    write(name, kBoard);
  const std::string call = "gridbfs batch * --format ";
  EXPECT_THAT(run(call + "jsonl").column("path"),
              ElementsAre("=cmd.in", "[a,b]", "a\"\\\n\x1b[31m.in", "bad\\xff.in", "상어.in"));
  const std::string csv = must(call + "csv");
  EXPECT_THAT(csv, HasSubstr("\n\"'=cmd.in\",1,"));
  EXPECT_THAT(csv, HasSubstr("\n\"[a,b]\",1,"));
  EXPECT_THAT(csv, HasSubstr("\n\"a\"\"\\\n\\x1b[31m.in\",1,"));
  EXPECT_THAT(must(call + "text"), HasSubstr("\na\"\\\\x0a\\x1b[31m.in  case 1"));
}

TEST_F(Batch, SymlinksFifosAndDevicesNeverHang) {
  write("d/sub/1.in", kBoard);
  write("elsewhere/2.in", kBoard);
  must(
      "cd d; ln -s .. sub/up; ln -s ../elsewhere far; ln -s loop.in loop.in; mkfifo pipe.in "
      "sub/1.out\n"
      "ln -s /dev/zero zero.in");
  const Result result = run("timeout 60 gridbfs batch d --format jsonl");
  EXPECT_THAT(result.column("path"), ElementsAre("d/far/2.in", "d/loop.in", "d/sub/1.in"));
  EXPECT_THAT(result.column("status"), ElementsAre("solved", "error", "solved"));
  EXPECT_THAT(result.err, HasSubstr("skipped d/pipe.in, d/zero.in, d/sub/1.out\n"));
  EXPECT_EQ(run("timeout 60 gridbfs batch d/sub --check").status, 1);
  EXPECT_THAT(must("gridbfs batch <(cat d/sub/1.in)"), HasSubstr("solved  3"));
}

TEST_F(Batch, UnreadablePathsDoNotAffectOthers) {
  for (const char* path : {"d/1.in", "d/2.in", "d/locked/3.in"}) write(path, kBoard);
  const Result result = run("chmod 0 d/1.in d/locked; unprivileged gridbfs batch d --format jsonl");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.column("status"), ElementsAre("error", "solved", "error"));
  EXPECT_THAT(result.err,
              StartsWith("d/1.in: cannot read: Permission denied\nd/locked: cannot list"));
}

TEST_F(Batch, GlobsSelectInputs) {
  for (const char* path : {"d/a.dat", "d/a.out", "d/b.in", "d/sub/a2.dat"}) write(path, kBoard);
  EXPECT_THAT(run("gridbfs batch d --glob 'a*' --format jsonl").column("path"),
              ElementsAre("d/a.dat", "d/sub/a2.dat"));
  EXPECT_THAT(run("gridbfs batch d --glob 'sub/*' --glob '[b].i[n]' --format jsonl").column("path"),
              ElementsAre("d/b.in", "d/sub/a2.dat"));
  const Result none = run("gridbfs batch d --glob '*.x' --format csv");
  EXPECT_EQ(none.status, 2);
  EXPECT_EQ(none.out, "");
  EXPECT_THAT(none.err, HasSubstr("no input found (4 files skipped)"));
}

TEST_F(Batch, CaseOverKernelSizeLimitDoesNotAffectOthers) {
  write("d/1.in", generated("shark", "feast", 33));
  write("d/2.in", kBoard);
  write("d/3.in", kFloor);
  EXPECT_THAT(run("gridbfs batch d --kernel lanes --format jsonl").column("status"),
              ElementsAre("error", "solved", "solved"));
}

TEST_F(Batch, ReportIsWrittenAtomically) {
  must("gridbfs gen shark --size 3 --count 2000 --out d; gridbfs batch d --report r.log");
  const std::string report = read_file("r.log");
  EXPECT_EQ(report, must("gridbfs batch d"));
  const Result too_large = run("ulimit -f 8; gridbfs batch d --format csv --report r.log");
  EXPECT_EQ(too_large.status, 2);
  EXPECT_THAT(too_large.err, HasSubstr("r.log: cannot write: File too large"));
  EXPECT_EQ(read_file("r.log"), report);
  EXPECT_EQ(run("gridbfs batch d --report d/shark-uniform-n3-s1-1.in").status, 2);
  EXPECT_EQ(files_in(".").size(), 2001U);
}

TEST_F(Batch, ReportExtensionSetsDefaultFormat) {
  write("a.in", kBoard);
  for (const auto& [arguments, start] : {std::pair("r.csv", "path,case,"),
                                         {"R.JSONL", R"({"path":)"},
                                         {"r.log", "a.in  case"},
                                         {"r.csv --format text", "a.in  case"}})
    EXPECT_THAT(
        must(std::string("gridbfs batch a.in --report ") + arguments + "; cat [rR].*; rm [rR].*"),
        StartsWith(start));
  const Result compressed = run("gridbfs batch a.in --report r.csv.gz");
  EXPECT_EQ(compressed.status, 2);
  EXPECT_THAT(compressed.err, HasSubstr("| gzip >"));
  EXPECT_THAT(files_in("."), ElementsAre("a.in"));
}

TEST_F(Batch, ReportAmongInputsIsNotReadAsInput) {
  write("1.in", kBoard);
  must("gridbfs batch . > report.txt; gridbfs batch . --report report.txt");
  EXPECT_EQ(read_file("report.txt"), "./1.in  case 1  shark  N=3  solved  3\n");
  write("2.in", "damaged");
  EXPECT_EQ(run("gridbfs batch . --report 2.in").status, 2);
  EXPECT_EQ(read_file("2.in"), "damaged");
}

TEST_F(Batch, BrokenPipeExitsQuietlyAndFullDiskIsReported) {
  write("a.in", repeated(kBoard, 50'000));
  for (const char* trap : {"", "trap '' PIPE; "}) {
    const Result result =
        run(trap + std::string("gridbfs batch a.in | head -n 1; exit ${PIPESTATUS[0]}"));
    EXPECT_EQ(result.status, 141);
    EXPECT_EQ(result.err, "");
  }
  const Result full = run("gridbfs batch a.in > /dev/full");
  EXPECT_EQ(full.status, 2);
  EXPECT_EQ(full.err, "gridbfs: standard output: cannot write: No space left on device\n");
}

// Opening the FIFO returns only once gridbfs has opened it too; gridbfs then blocks on reading it.
TEST_F(Batch, InterruptReportsProgressEvenWhenBlocked) {
  write("1.in", kBoard);
  const Result result =
      run("set -m; mkfifo 2.in; gridbfs batch 1.in 2.in --report r.log & exec 3> 2.in\n"
          "kill -INT $!; wait $!");
  EXPECT_EQ(result.status, 130);
  EXPECT_THAT(result.err, HasSubstr("interrupted after 1 file"));
  EXPECT_THAT(files_in("."), ElementsAre("1.in", "2.in"));
}

TEST(Progress, ShowsRateAndTimeLeft) {
  EXPECT_EQ(batch::report::progress_line({2500, 2500}, {{10000, 10000}}, 25),
            "[#####---------------]  25%  2500/10000 files  100 files/s  1:15 left");
  EXPECT_EQ(batch::report::progress_line({30, 1}, std::nullopt, 2), "30 files  15 files/s");
}

TEST_F(Batch, OnlyFailuresShowsEachFailureOnceOnATerminal) {
  write("a.in", "2\n9 7\n0 0\n");
  const std::string call = "gridbfs batch a.in --only-failures";
  EXPECT_EQ(run("script -qec '" + call + "' /dev/null | grep -c 'the value 7'").out, "1\n");
  EXPECT_THAT(run(call).err, HasSubstr("the value 7"));
}

// The FIFO delays the run long enough for the progress bar to be drawn.
TEST_F(Batch, TerminalShowsProgressBarAndErasesIt) {
  write("a.in", kBoard);
  const std::string screen = must(
      "mkfifo late; (sleep 0.6; cat a.in >late) &\n"
      "TERM=xterm script -qec 'gridbfs batch a.in late --report r.log' /dev/null");
  EXPECT_THAT(screen, ::testing::ContainsRegex(R"(\[#*-+\] +[0-9]+%)"));
  EXPECT_THAT(screen, HasSubstr(" \r2 files, 2 cases, 0 failures"));
  EXPECT_THAT(read_file("r.log"), Not(HasSubstr("%")));
}

}  // namespace
}  // namespace gridbfs::test
