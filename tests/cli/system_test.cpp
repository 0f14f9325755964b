// Unusual file systems and resource limits.
#include "tests/support/inputs.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

class System : public ShellFixture {
 protected:
  /// Returns the script, changed to run gridbfs with the shim of support/odd_file_system.cpp.
  static std::string on_odd_file_system(const std::string& script) {
    return "gridbfs() { LD_PRELOAD='" GRIDBFS_ODD_FILE_SYSTEM "' command gridbfs \"$@\"; }\n" +
           script;
  }
};

class MemoryLimit : public System {
 protected:
  void SetUp() override {
    System::SetUp();
    if constexpr (GRIDBFS_SANITIZED != 0) GTEST_SKIP() << "a sanitizer needs more than any limit";
  }
};

TEST_F(System, ShortReadsDoNotChangeResults) {
  must(
      "gridbfs gen shark --count 1000 >many.in; gridbfs gen shark --size 4 --count 9000 >long.in\n"
      "gridbfs gen tiles --family snake --size 200 --out d; gridbfs gen shark --count 40 --out d\n"
      "gridbfs gen tiles --family open --size 30 | iconv -t UTF-16 >d/wide.in\n"
      "cp many.in long.in d; head -c 100000 many.in >d/cut.in; cp d/tiles-snake* snake.in\n"
      "gridbfs solve snake.in >snake.out; gridbfs batch d --out d >/dev/null || true");
  for (const char* call :
       {"gridbfs solve many.in", "gridbfs solve <long.in", "cat snake.in | gridbfs solve",
        "gridbfs batch d", "gridbfs batch d --check", "gridbfs batch d --out d --force",
        "rm -rf o; gridbfs batch d --out o; cat o/*", "gridbfs validate d 2>&1",
        "gridbfs validate <snake.in 2>&1", "gridbfs check snake.in snake.out snake.out 2>&1",
        "gridbfs check --protocol kattis snake.in snake.out . <snake.out",
        "gridbfs show many.in --case 1000", "gridbfs show snake.in --out /dev/stdout",
        "gridbfs gen tiles --family snake --size 200 --out d 2>&1",
        "gridbfs batch d --report many.in 2>&1",
        "gridbfs compare many.in --kernels auto --repetitions 1 | head -n 1",
        "gridbfs profile many.in --passes 1 | cut -d ' ' -f -4"}) {
    const Result usual = run(call);
    const Result shortened = run(on_odd_file_system(call));
    EXPECT_EQ(shortened.status, usual.status) << call;
    EXPECT_TRUE(shortened.out == usual.out) << call;
    EXPECT_TRUE(usual.status == 42 || !usual.out.empty()) << call;
  }
}

TEST_F(System, PrefetchesColdFilesWithinOpenFileLimit) {
  must("gridbfs gen shark --size 3 --count 400 --out d; gridbfs batch d --out d");
  const std::string report = must("gridbfs batch d --check");
  for (const char* limit : {"1024", "16"}) {
    const Result cold =
        run(on_odd_file_system(std::string("ulimit -n ") + limit +
                               "; GRIDBFS_TEST_COLD=1 gridbfs batch d --check --threads 2"));
    EXPECT_EQ(cold.out, report) << limit;
    EXPECT_GT(std::ranges::count(cold.err, '+'), 700) << limit;
  }
}

TEST_F(System, PreloadedLibraryDescriptorIsValidOnEveryThread) {
  must("gridbfs gen shark --size 6 --count 2000 --out d; gridbfs batch d --out alone --threads 1");
  must(on_odd_file_system("export GRIDBFS_TEST_TRACE=trace; gridbfs batch d --out o --threads 4"));
  must("diff -r o alone; grep -q read trace");
}

TEST_F(System, DirectorySymlinksAreFollowedOnceWithoutDirentType) {
  write("f10/1.in", kBoard);
  must(
      "for i in {0..9}; do mkdir f$i; ln -s ../f$((i + 1)) f$i/a; ln -s ../f$((i + 1)) f$i/b; "
      "done");
  EXPECT_EQ(must(on_odd_file_system("gridbfs batch f0")),
            "f0/a/a/a/a/a/a/a/a/a/a/1.in  case 1  shark  N=3  solved  3\n");
}

// The first run blocks on the FIFO with its report half written.
TEST_F(System, LiveTemporaryFileIsKeptWithoutWorkingLocks) {
  write("d/1.in", kBoard);
  must(
      on_odd_file_system("mkdir o; mkfifo late; gridbfs batch late --report o/r.log & exec 3>late\n"
                         "gridbfs batch d --out o; cat d/1.in >&3; exec 3>&-; wait $!"));
  EXPECT_THAT(files_in("o"), ElementsAre("1.out", "r.log"));
}

TEST_F(System, StaleTemporaryFileIsRemovedAtOnceOrAfterADayIfRemote) {
  write("d/1.in", kBoard);
  must(
      "mkdir o; mkfifo late\n"
      "LD_PRELOAD='" GRIDBFS_ODD_FILE_SYSTEM
      "' gridbfs batch late --report o/r.log & exec 3>late\n"
      "kill -KILL $!; wait $! || true");
  ASSERT_EQ(files_in("o").size(), 1U);
  must(
      "cd o; touch .gridbfs-0123456789abcdef-77-1.tmp\n"
      "touch -d '2 days ago' .gridbfs-0123456789abcdef-77-2.tmp .gridbfs-0123456789abcdef.tmp "
      ".gridbfs-notes.tmp");
  must("gridbfs batch d --out o");
  EXPECT_THAT(files_in("o"),
              ElementsAre(".gridbfs-0123456789abcdef-77-1.tmp", ".gridbfs-notes.tmp", "1.out"));
}

TEST_F(System, ClosedStandardDescriptorIsNotReusedForFile) {
  write("bad.in", "x");
  EXPECT_EQ(run("gridbfs batch bad.in --report r.jsonl --format jsonl 2>&-").status, 1);
  EXPECT_EQ(read_file("r.jsonl"), run("gridbfs batch bad.in --format jsonl").out);
  EXPECT_EQ(run("gridbfs gen shark >&-").status, 2);
  EXPECT_EQ(run("gridbfs solve <&-").status, 2);
}

TEST_F(System, ReportAppendsToInheritedDescriptor) {
  write("a.in", kBoard);
  for (const char* call : {"/dev/stdout >>log", "/dev/stderr 2>>log", "/dev/fd/3 3>>log"}) {
    write("log", "earlier\n");
    must(std::string("gridbfs batch a.in --report ") + call);
    EXPECT_THAT(read_file("log"), StartsWith("earlier\na.in  case 1")) << call;
  }
}

TEST_F(System, EveryCommandSkipsItsOwnOutputAndPrintsWarnings) {
  write("d/a.in", "title\n" + std::string(kBoard));
  write("right", "3\n");
  for (const char* call : {"batch d", "compare d --kernels epoch --repetitions 1",
                           "profile d --passes 1", "judge d -- echo 3", "check d/a.in right"}) {
    const Result result = run(std::string("gridbfs > d/result.txt ") + call);
    EXPECT_EQ(result.status, 0) << call << result.err;
    EXPECT_THAT(result.err, HasSubstr("d/a.in:1:1: warning: ")) << call;
  }
}

TEST_F(System, LowOpenFileLimitReducesThreadCount) {
  const std::string report = must(
      "gridbfs gen shark --size 4 --count 3000 --out d; gridbfs batch d --out d >/dev/null; "
      "gridbfs batch d --check");
  EXPECT_EQ(must("ulimit -n 8; gridbfs batch d --check --threads 16"), report);
  EXPECT_EQ(must("ulimit -n 20; gridbfs batch d --check --threads 200"), report);
  must("ulimit -n 8; gridbfs batch d --out o --threads 16; gridbfs batch d --check --threads 16");
  EXPECT_THAT(run("ulimit -n 1024; gridbfs batch d --threads 200").err,
              HasSubstr("only 127 of 200 threads"));
  EXPECT_THAT(must("gridbfs batch d --threads 3 2>&1 >/dev/null"),
              ::testing::MatchesRegex(
                  R"(3000 files, 3000 cases, [^;]*; 3000 answer files not judged[^;]*)"));
}

TEST_F(System, QueuedLargeAndLongFilesHoldNoDescriptor) {
  must(
      "gridbfs gen shark --size 4 --count 3000 >long; gridbfs gen tiles --size 140 >large; mkdir "
      "d\n"
      "for k in {1..40}; do cp long d/$k-a.in; cp large d/$k-b.in; done");
  EXPECT_TRUE(must("ulimit -n 24; gridbfs batch d --out o --threads 8") == must("gridbfs batch d"));
}

// The FIFO stalls the run. Its name sorts last, so the other files are done by then.
TEST_F(System, ProgressBarCountsInputsOfCompressedTar) {
  write("d/1.in", kBoard);
  write("t/2.in", kBoard);
  write("t/2.out", "3\n");
  const std::string screen = must(
      "tar --zstd -cf d/t.tar.zst t; mkfifo late; (sleep 0.6; cat d/1.in >late) &\n"
      "TERM=xterm script -qec 'gridbfs batch d late --threads 1 --report r.log' /dev/null");
  EXPECT_THAT(screen, ::testing::ContainsRegex(R"(\] +66%  2/3 files.* left)"));
}

// Each read is slow and short, so the bar is drawn while the file is read.
TEST_F(System, ProgressBarTracksBytesWithinLongFile) {
  write("a.in", repeated(kBoard, 400'000));
  const std::string screen =
      must("GRIDBFS_TEST_COLD=1 TERM=xterm script -qec 'LD_PRELOAD=\"" GRIDBFS_ODD_FILE_SYSTEM
           "\" gridbfs batch a.in --threads 1 --report r.log' /dev/null");
  EXPECT_THAT(screen, ::testing::ContainsRegex(R"(\] +[1-9][0-9]?%  0/1 files)"));
}

TEST_F(System, SlurmScriptSubmitsRangesAndNeedsNoEnvironment) {
  write("d/1.in", kBoard);
  write("bin/sbatch",
        "#!/bin/bash\necho \"$3\" >array; shift 4; env -i PATH=/usr/bin:/bin "
        "SLURM_ARRAY_TASK_ID=1099 \"$@\"\n");
  EXPECT_EQ(run("chmod +x bin/sbatch; mkdir w; touch w/shard-{3,5}.jsonl\n"
                "PATH=$PWD/bin:$PATH '" GRIDBFS_SOURCE_DIR
                "/batch/cluster/gridbfs-slurm' run w 1100 -- d")
                .status,
            2);
  EXPECT_EQ(read_file("array"), "--array=0-2,4,6-1099\n");
  EXPECT_THAT(read_file("w/shard-1099.jsonl"), HasSubstr(R"("answer":3)"));
}

TEST_F(MemoryLimit, SixLargestFloorsFitInOneGigabyteOnAnyThreadCount) {
  must(
      "gridbfs gen tiles --family snake --size 5000 >one.in; mkdir d\n"
      "for i in {1..6}; do cat one.in; ln one.in d/$i.in; done >six.in");
  for (const char* arguments : {"six.in --threads 2", "six.in --threads 8", "d --threads 8"}) {
    const Result result =
        run(std::string("ulimit -v 1000000; gridbfs batch --format jsonl ") + arguments);
    EXPECT_EQ(result.column("answer"), std::vector<std::string>(6, "24992502")) << result.err;
  }
  EXPECT_EQ(run("limit_memory 300000; gridbfs solve six.in --threads 8 | wc -l").out, "12\n");
}

TEST_F(MemoryLimit, SingleLineFloorsFitInOneGigabyte) {
  must(
      "gridbfs gen tiles --family flat --size 5000 | tr '\\n' ' ' >one.in; mkdir d; for i in "
      "{1..4}; do ln one.in d/$i.in; done");
  for (const char* threads : {"1", "16"}) {
    const Result result =
        run(std::string("ulimit -v 1000000; gridbfs batch d --format jsonl --threads ") + threads);
    EXPECT_THAT(result.column("status"), ElementsAre("solved", "solved", "solved", "solved"))
        << result.err;
  }
  EXPECT_THAT(run("ulimit -v 300000; { echo 2 9 0 0 0; cat one.in; echo 7; } | gridbfs solve").err,
              StartsWith("<stdin>:2:1: "));
}

// Under ulimit -v there is one heap and a smaller budget, so this measures the resident memory.
TEST_F(MemoryLimit, SixteenThreadsStayWithinBudget) {
  must(R"sh(
gridbfs gen tiles --family snake --size 2000 --count 12 >floors.in
gridbfs gen shark --family mixed --size 4 --count 1000 >boards
{ echo 1 1 1; gridbfs gen tiles --family flat --size 3000 | tr '\n' ' '; } >line
mkdir many lines
python3 -c "import os
for k in range(3000): os.link('boards', f'many/shark-mixed-n4-{k}.in')
for k in range(60): os.link('line', f'lines/{k}.in')"
)sh");
  for (const std::string arguments : {"floors.in --fields route", "many --check", "lines"}) {
    const std::string kilobytes = must(
        "python3 -c 'import os, resource; os.system(\"gridbfs batch --threads 16 " + arguments +
        " >/dev/null\"); print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)'");
    EXPECT_LT(std::stoi(kilobytes), 600 << 10) << arguments;
  }
}

TEST_F(System, SlurmScriptRejectsOptionsThatItSetsItself) {
  for (const char* option : {"--format csv", "--format=text", "--report x", "--shard 0/2"}) {
    const Result result = run("'" GRIDBFS_SOURCE_DIR "/batch/cluster/gridbfs-slurm' run w 2 -- d " +
                              std::string(option));
    EXPECT_EQ(result.status, 2);
    EXPECT_THAT(result.err, HasSubstr("sets itself")) << option;
    EXPECT_FALSE(std::filesystem::exists("w"));
  }
}

TEST_F(MemoryLimit, ContinuesWithFewerThreadsIfCreationFails) {
  const std::string report = must("gridbfs gen shark --count 900 --out d; gridbfs batch d");
  EXPECT_EQ(must("ulimit -v 1000000; gridbfs batch d --threads 256"), report);
  for (const int more : {3, 0}) {
    const Result result = run(on_odd_file_system("GRIDBFS_TEST_THREADS=" + std::to_string(more) +
                                                 " gridbfs batch d --threads 8"));
    EXPECT_EQ(result.out, report);
    EXPECT_THAT(result.err,
                HasSubstr("allowed only " + std::to_string(1 + more) + " of 8 threads"));
  }
}

TEST_F(MemoryLimit, WorkerStackSizeIgnoresStackLimit) {
  must(
      "gridbfs gen tiles --family snake --size 2500 --out d; gridbfs gen shark --count 99 --out d");
  const std::string call = "ulimit -Ss 65536; ulimit -v 300000; gridbfs batch d --threads ";
  EXPECT_EQ(must(call + "8"), must(call + "1"));
}

TEST_F(MemoryLimit, ReplacingAnswerOfLongPipeTakesLittleMemory) {
  write("a.in", repeated(kBoard, 300'000));
  write("d/p.out", "4\n");
  must(
      "mkfifo d/p.in; cat a.in >d/p.in & (limit_memory 80000; gridbfs batch d/p.in --out d --force "
      ">/dev/null)");
  EXPECT_TRUE(read_file("d/p.out") == repeated("3\n", 300'000));
}

TEST_F(System, NoLibraryIsLoadedFromCurrentDirectory) {
  for (const char* name : {"libtbb.so.12", "libstdc++.so.6", "libc.so.6"})
    write(name, "no library");
  EXPECT_THAT(must("gridbfs --version"), StartsWith("gridbfs "));
}

TEST_F(System, WritesAnswersToNewDirectoriesWithoutOTmpfile) {
  write("d/deep/er/1.in", kBoard);
  must(on_odd_file_system("gridbfs batch d --out o"));
  EXPECT_THAT(files_in("o"), ElementsAre("deep/er/1.out"));
}

TEST_F(MemoryLimit, OutOfMemoryDuringDiscoveryDoesNotAffectOtherFiles) {
  write("d/1.in", kBoard);
  write("d/z.in", kBoard);
  must(
      "tar -c d | xz -9 >a.tar.xz; mv a.tar.xz d; gridbfs gen tiles --family flat --size 5000 "
      ">d/m.data");
  for (const std::string paths : {"d", "d/*"}) {
    const Result result = run("limit_memory 60000; gridbfs batch --format jsonl " + paths);
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.column("path"), ElementsAre("d/1.in", "d/a.tar.xz", "d/m.data", "d/z.in"));
    EXPECT_THAT(result.column("status"), ElementsAre("solved", "error", "error", "solved"));
    EXPECT_THAT(result.err, HasSubstr("d/a.tar.xz: cannot extract: there is not enough memory"));
  }
}

// Linux adds the bytes that a child has read to the shell's /proc/PID/io once the child has exited.
TEST_F(System, UncompressedFileIsReadAboutOnce) {
  must(
      "gen() { gridbfs gen \"$@\" | tail -n +2; }; mkdir d; gen shark --count 9000 >boards.in\n"
      "gen tiles --size 1000 --count 2 >two.in; gridbfs gen tiles --size 150 --count 60 --out d\n"
      "for n in {100..300..3}; do gridbfs gen tiles --size $((n * 37 % 200 + 100)); done "
      ">uneven.in\n"
      "(gen tiles --size 5 --count 2000; printf '# %020d\\n' {1..400000}) >comments.in");
  for (const char* path : {"boards.in", "two.in", "d", "uneven.in", "comments.in"}) {
    const double size =
        std::stod(must(fmt::format("find {} -type f -exec cat {{}} + | wc -c", path)));
    for (const int threads : {1, 2, 16}) {
      const double read = std::stod(must(fmt::format(
          "gridbfs batch {} --threads {} >/dev/null; sed -n 's/^rchar: //p' /proc/$$/io", path,
          threads)));
      EXPECT_GE(read, size) << path << " on " << threads;
      EXPECT_LT(read, 1.2 * size) << path << " on " << threads;
    }
  }
}

TEST_F(MemoryLimit, RowsOverBudgetSpillToTmpdirUnlessInputIsPipe) {
  const std::string call = "gridbfs batch --fields values,route --threads 2 ";
  const std::string rows = must("gridbfs gen shark --count 60000 >a.in; mkdir tmp\n" + call +
                                "a.in | cut -d ' ' -f 2- | cksum");
  EXPECT_EQ(must("limit_memory 80000; TMPDIR=tmp " + call + "a.in | cut -d ' ' -f 2- | cksum"),
            rows);
  EXPECT_THAT(must("ls -A tmp"), IsEmpty());
  EXPECT_EQ(
      must("limit_memory 80000; cat a.in | TMPDIR=none " + call + "- | cut -d ' ' -f 2- | cksum"),
      rows);

  write("b.in", kBoard);
  write("a.out", "4\n");
  const Result full = run("limit_memory 80000; ulimit -f 1000; TMPDIR=tmp " + call +
                          "?.in --out . --force --format jsonl");
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.column("status"), ElementsAre("error", "solved"));
  EXPECT_THAT(full.err,
              StartsWith("a.in: cannot buffer its results in tmp (see TMPDIR): File too large\n"));
  EXPECT_EQ(read_file("a.out") + read_file("b.out"), "4\n3\n");
}

TEST_F(MemoryLimit, CompressedSingleLineFloorsStayWithinBudget) {
  must(
      "gridbfs gen tiles --family flat --size 2500 | tr '\\n' ' ' | zstd >one; mkdir d\n"
      "for i in {1..16}; do ln one d/$i.in.zst; done");
  const std::string peak = must(
      "ulimit -v 400000; python3 -c 'import resource, subprocess, sys\n"
      "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)\n"
      "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)' gridbfs batch d --threads "
      "16");
  EXPECT_LT(std::stoi(peak), 200'000);
}

}  // namespace
}  // namespace gridbfs::test
