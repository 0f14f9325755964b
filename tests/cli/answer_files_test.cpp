#include "tests/support/inputs.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

class AnswerFiles : public ShellFixture {
 protected:
  [[nodiscard]] std::vector<std::string> statuses(const std::string& arguments) const {
    return run("gridbfs batch --format jsonl " + arguments).column("status");
  }
};

TEST_F(AnswerFiles, EveryLayoutIsWrittenAndChecked) {
  const std::map<std::string, std::string> layouts{
      {"oj/X.in", "oj/X.out"},
      {"oj/Y.IN", "oj/Y.out"},
      {"coci/totem.in.1a", "coci/totem.out.1a"},
      {"coci/totem.dummy.in.1", "coci/totem.dummy.out.1"},
      {"polygon/01", "polygon/01.a"},
      {"cms/input/input0.txt", "cms/output/output0.txt"},
      {"lc/in/X.in", "lc/out/X.out"},
      {"loose/input.txt", "loose/output.txt"},
      {"loose/X.txt", "loose/X.out"}};
  std::set<std::string> answers;
  for (const auto& [input, answer] : layouts) {
    write("d/" + input, kBoard);
    answers.insert(answer);
  }
  EXPECT_EQ(statuses("d --check"), std::vector<std::string>(layouts.size(), "missing"));
  EXPECT_EQ(run("gridbfs batch d --check").status, 1);
  must("gridbfs batch d --out mirror; gridbfs batch d --out d");
  EXPECT_EQ(files_in("mirror"), answers);
  for (const std::string& answer : answers) EXPECT_EQ(read_file("d/" + answer), "3\n");
  EXPECT_EQ(statuses("d --check"), std::vector<std::string>(layouts.size(), "match"));
  EXPECT_THAT(statuses("d/lc/in d/cms/input/input0.txt --check"), ElementsAre("match", "match"));
  EXPECT_THAT(must("cd d/lc/in; gridbfs batch . --check"), HasSubstr("match"));
}

TEST_F(AnswerFiles, AnsTakesPrecedenceAndExtensionsIgnoreCase) {
  write("d/1.in", kBoard);
  write("d/1.out", "4\n");
  write("d/1.Ans", "3\r\n");
  write("d/2.in", kBoard);
  write("d/2.OUT", "4\n");
  EXPECT_THAT(statuses("d --check"), ElementsAre("match", "mismatch"));
  EXPECT_THAT(statuses("d --check --ext out"), ElementsAre("mismatch", "mismatch"));
  must("gridbfs batch d --out o --ext .ans");
  EXPECT_THAT(files_in("o"), ElementsAre("1.ans", "2.ans"));
}

TEST_F(AnswerFiles, CorrectAnswerIsKeptAndWrongOneNeedsForce) {
  const std::string other_path = "4 \r\n1 4 7 8";
  write("d/1.in", generated("tiles", "flat", 3));
  write("d/1.out", other_path);
  write("d/2.in", repeated(kBoard, 2));
  write("d/2.out", "3\n5\n");
  const Result kept = run("gridbfs batch d --out d --format jsonl");
  EXPECT_EQ(kept.status, 1);
  EXPECT_THAT(kept.column("status"), ElementsAre("match", "match", "mismatch"));
  EXPECT_EQ(read_file("d/2.out"), "3\n5\n");
  EXPECT_THAT(must("gridbfs batch d --out d --force"), HasSubstr("found 5; replaced"));
  EXPECT_EQ(read_file("d/1.out"), other_path);
  EXPECT_EQ(read_file("d/2.out"), "3\n3\n");
}

TEST_F(AnswerFiles, ForceReplacesOnlyWrongAnswersAndKeepsFileMode) {
  write("d/1.in", kBoard);
  write("d/1.out", "1 9\n");
  write("d/2.in", repeated(kFloor, 20'000));
  write("d/2.out", repeated("3 1 2 3\n", 15'000) + "1 1\n");
  must("chmod 640 d/1.out; chmod 444 d/2.out; gridbfs batch d --out d --force");
  EXPECT_EQ(read_file("d/1.out"), "3\n");
  EXPECT_EQ(read_file("d/2.out"), repeated("3\n1 2 3\n", 20'000));
  EXPECT_EQ(must("stat -c %a d/*.out"), "640\n444\n");

  write("d/3.in", generated("tiles", "snake", 200));
  must("gridbfs batch d --out d; chmod a-w d; unprivileged gridbfs batch d --out d --force");
}

TEST_F(AnswerFiles, ReportNeverOverwritesAnswer) {
  write("d/a.in", kBoard);
  write("d/a.out", "3\n");
  must("ln -s d/a.out link");
  for (const char* call :
       {"batch d --check --report d/a.out", "batch d --check --report link",
        "batch d/a.in --out d --report ./d/../d/a.out", "batch d --out o --report o/a.out",
        "check d/a.in d/a.out d/a.out link"}) {
    const Result result = run(std::string("gridbfs ") + call);
    EXPECT_EQ(result.status, call[0] == 'c' ? 3 : 2) << call;
    EXPECT_THAT(result.err, HasSubstr("would overwrite")) << call;
    EXPECT_FALSE(std::filesystem::exists("o")) << call;
    EXPECT_EQ(read_file("d/a.out"), "3\n") << call;
  }
  must("gridbfs batch d --check --report d/report.out");
}

TEST_F(AnswerFiles, LongFileIsWrittenAndCheckedWhileStreaming) {
  write("d/1.in", repeated(kFloor, 20'000));
  must("gridbfs batch d --out d; gridbfs batch d --check");
  EXPECT_EQ(read_file("d/1.out"), repeated("3\n1 2 3\n", 20'000));
  EXPECT_THAT(run("echo 1 >> d/1.out; gridbfs batch d --check | tail -n 1").out,
              HasSubstr("case 20000  tiles  N=2  mismatch"));
}

TEST_F(AnswerFiles, TwoInputsNeverShareAnswerFile) {
  write("d/a.in", kBoard);
  write("d/a.txt", kFloor);
  write("d/in/b.in", kBoard);
  write("d/out/b.in", kFloor);
  EXPECT_THAT(statuses("d --out o --force"), ElementsAre("solved", "error", "solved", "solved"));
  EXPECT_THAT(statuses("d --out o --force --shard 1/4"), ElementsAre("error"));
  EXPECT_EQ(read_file("o/a.out") + read_file("o/in/b.out"), "3\n3\n");
  EXPECT_EQ(read_file("o/out/b.out"), "3\n1 2 3\n");
  EXPECT_THAT(statuses("d/a.txt --out d --force"), ElementsAre("error"));
  write("x/tests/1.in", kBoard);
  write("y/tests/1.in", kFloor);
  must("gridbfs batch x/tests y/tests/1.in --out both");
  EXPECT_THAT(files_in("both"), ElementsAre("x/tests/1.out", "y/tests/1.out"));
}

TEST_F(AnswerFiles, InputIsNeverOverwritten) {
  write("d/a.in", kBoard);
  write("d/a.out", kFloor);
  write("d/b.in", kBoard);
  write("d/b.out", "a damaged input");
  for (const auto& [arguments, status] : {std::pair("d --ext in", 2),
                                          {"d --ext TXT", 2},
                                          {"d/a.out", 1},
                                          {"d/a.in", 1},
                                          {"d/b.in d/b.out", 1}}) {
    EXPECT_EQ(run(std::string("gridbfs batch --out d --force ") + arguments).status, status)
        << arguments;
    EXPECT_EQ(read_file("d/a.in") + read_file("d/a.out") + read_file("d/b.out"),
              std::string(kBoard) + std::string(kFloor) + "a damaged input");
  }
  EXPECT_EQ(files_in("d").size(), 4U);
}

TEST_F(AnswerFiles, ForceKeepsFilesThatLookLikeInputs) {
  write("d/in-dist.txt", kBoard);
  write("d/1.in", kBoard);
  for (const char* text : {"2\n9 1\n1 7\n", "1\n3 4\n", "x\n9 1\n1 1\n", "2\n1 x\n2 3\n4 2\n",
                           "2 9 1 x 1\n", "5\n2 9 1 1 7\n", "Title\n2\n9,1\n1,7\n"}) {
    write("d/out-dist.txt", text);
    write("d/1.out", text);
    EXPECT_EQ(run("gridbfs batch d --out d --force").status, 1) << text;
    EXPECT_EQ(read_file("d/out-dist.txt"), text);
    EXPECT_EQ(read_file("d/1.out"), text);
  }
  write("e/in-dist.txt", kBoard);
  write("e/out-dist.txt", "9 1\n1 1\n");
  EXPECT_EQ(run("gridbfs batch e --out e --force").status, 1);
  EXPECT_EQ(read_file("e/out-dist.txt"), "9 1\n1 1\n");
}

TEST_F(AnswerFiles, ForceKeepsAnswersOfOtherProblems) {
  write("d/sum/input1.txt", "1 4 5\n");
  write("d/sum/output1.txt", "10\n");
  write("d/swap/input1.txt", "abcdefghij\n2\n1 4\n9 0\n");
  write("d/swap/output1.txt", "jbcdefghia\n");
  const Result result = run("gridbfs batch d --out d --force --format jsonl");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.column("message"),
              ElementsAre(HasSubstr("delete the answer"), HasSubstr("delete the answer")));
  EXPECT_EQ(must("cat d/*/output1.txt"), "10\njbcdefghia\n");
}

TEST_F(AnswerFiles, ForceReplacesZeroFilledFileLeftByPowerLoss) {
  for (const std::size_t size : {2, 100'000}) {
    write("d/1.in", kBoard);
    write("d/1.out", std::string(size, '\0') + '\1');
    EXPECT_EQ(run("gridbfs batch d --out d --force").status, 1);
    write("d/1.out", std::string(size, '\0'));
    must("gridbfs batch d --out d --force");
    EXPECT_EQ(read_file("d/1.out"), "3\n");
  }
}

TEST_F(AnswerFiles, BinaryFileIsNeverReplaced) {
  write("d/a.in", kBoard);
  const Result result = run("cp /bin/true d/a.out; gridbfs batch d --out d --force");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.out, HasSubstr("d/a.out: this is a binary file, so it was not replaced"));
  must("cmp /bin/true d/a.out; echo 4 | iconv -t UTF-16 >d/a.out; gridbfs batch d --out d --force");
  EXPECT_EQ(read_file("d/a.out"), "3\n");
}

TEST_F(AnswerFiles, FailedWriteLeavesNoPartialFile) {
  write("d/1.in", generated("tiles", "snake", 100));
  write("d/2.in", kBoard);
  const Result limited = run("ulimit -f 4; gridbfs batch d --out o --format jsonl");
  EXPECT_EQ(limited.status, 2);
  EXPECT_THAT(limited.column("status"), ElementsAre("error", "solved"));
  EXPECT_THAT(limited.err, StartsWith("o/1.out: cannot write: File too large\n"));
  EXPECT_THAT(files_in("o"), ElementsAre("2.out"));
  const Result read_only = run("chmod a-w o; unprivileged gridbfs batch d --out o");
  EXPECT_EQ(read_only.status, 2);
  EXPECT_THAT(read_only.err, StartsWith("o/1.out: cannot write: Permission denied\n"));
}

TEST_F(AnswerFiles, OnlyActualReplacementsAreReported) {
  for (const std::size_t cases : {2, 3000}) {
    write("d/a.in", repeated(kBoard, cases));
    write("d/a.out", kFloor);
    const Result kept = run("gridbfs batch d/a.in --out d --force");
    EXPECT_EQ(kept.status, 1);
    EXPECT_THAT(kept.out, HasSubstr("d/a.out: this is an input, so it was not replaced"));
    EXPECT_THAT(kept.out + kept.err, Not(::testing::ContainsRegex("(;|answers?) replaced")));

    write("d/a.out", repeated("4\n", cases));
    const Result locked = run("chmod a-w d; unprivileged gridbfs batch d --out d --force");
    EXPECT_EQ(locked.status, 2);
    EXPECT_THAT(locked.out + locked.err, Not(HasSubstr("replaced")));
    EXPECT_THAT(must("chmod u+w d; gridbfs batch d --out d --force 2>&1"),
                HasSubstr(std::to_string(cases) + " wrong answers replaced"));
    EXPECT_EQ(read_file("d/a.out"), repeated("3\n", cases));

    write("d/p.out", repeated("4\n", cases));
    EXPECT_THAT(must("mkfifo d/p.in; cat d/a.in > d/p.in & gridbfs batch d/p.in --out d --force "
                     "2>&1; rm d/p.in"),
                HasSubstr(std::to_string(cases) + " wrong answers replaced"));
    EXPECT_EQ(read_file("d/p.out"), repeated("3\n", cases));
  }
}

TEST_F(AnswerFiles, UsageErrorCreatesNoDirectory) {
  write("d/a.in", kBoard);
  write("empty/README", "");
  for (const char* call :
       {"empty --out o", "absent --out o", "d --out o --kernel none", "d --out o --fields x"}) {
    EXPECT_EQ(run(std::string("gridbfs batch --report r/r.log ") + call).status, 2) << call;
    EXPECT_EQ(must("ls"), "d\nempty\n") << call;
  }
}

// The report goes into a pipe that nobody reads, so the run cannot finish before it is killed.
TEST_F(AnswerFiles, KilledRunLeavesCompleteFilesAndCanResume) {
  must(
      "gridbfs gen tiles --family snake --size 30 --count 3000 --out d; gridbfs batch d --out "
      "whole");
  const Result killed =
      run("mkfifo pipe; exec 3<> pipe; gridbfs batch d --out o --threads 2 >&3 &\n"
          "until [ -e o/tiles-snake-n30-s1-100.out ]; do :; done; kill -KILL $!; wait $!");
  ASSERT_EQ(killed.status, 137);
  EXPECT_LT(files_in("o").size(), 3000U);
  for (const std::string& file : files_in("o")) {
    if (file.starts_with('.')) continue;
    ASSERT_EQ(read_file("o/" + file), read_file("whole/" + file));
  }
  must("gridbfs batch d --out o; diff -r o whole");
}

TEST_F(AnswerFiles, NoOutputOverwritesTestFileEvenIfInvalid) {
  write("a.in", kBoard);
  write("d/1.in", kBoard);
  write("d/1.out", "3\n");
  for (const char* name : {"2.txt", "bad.in", "03"})
    write(std::string("d/") + name, "3\n0 0 1\n0 x 0\n0 9 0\n");
  must("ln -s d/bad.in link; tar -cf d/more a.in; cp -r d before");
  for (const char* target : {"d/1.out", "d/2.txt", "d/bad.in", "d/03", "link", "d/more"}) {
    for (const char* call :
         {"batch d --report", "show a.in --out", "compare a.in --chart",
          "check a.in d/1.out before/1.out", "validate a.in --testOverviewLogFileName"}) {
      EXPECT_THAT(run(fmt::format("gridbfs {} {}", call, target)).err, HasSubstr("would overwrite"))
          << call << ' ' << target;
    }
  }
  for (const char* target : {"d/1.in", "d/1.out"})
    EXPECT_THAT(run(fmt::format("gridbfs stress shark --out {} -- true", target)).err,
                HasSubstr("would overwrite"));
  must("diff -r d before; echo typo >d/x.case");
  EXPECT_EQ(run("gridbfs batch d --glob '*.case' --report d/x.case").status, 2);
  must("for k in 1 2; do gridbfs batch a.in --fields values --report report.txt; done");
}

TEST_F(AnswerFiles, CheckWithOutputDirectoryNeverWrites) {
  for (const char* name : {"d/1.in", "d/2.in", "d/3.in"}) write(name, kBoard);
  write("d/1.out", "4\n");
  EXPECT_THAT(run("gridbfs batch d --check --out o --format jsonl").column("status"),
              ElementsAre("missing", "missing", "missing"));
  EXPECT_FALSE(std::filesystem::exists("o"));
  write("o/1.out", "3\n");
  write("o/2.out", "4\n");
  must("cd o; zip -q ../o.zip *");
  for (const std::string output_directory : {"o", "o.zip"}) {
    EXPECT_THAT(
        run("gridbfs batch d --check --format jsonl --out " + output_directory).column("status"),
        ElementsAre("match", "mismatch", "missing"));
  }
  EXPECT_EQ(run("gridbfs batch d --check --out o --force").status, 2);
  EXPECT_THAT(files_in("o"), ElementsAre("1.out", "2.out"));
  EXPECT_EQ(read_file("o/2.out"), "4\n");
}

TEST_F(AnswerFiles, SummaryCountsFailuresByKindAndOnlyFailuresFiltersRows) {
  for (const char* name : {"d/in/1.in", "d/in/2.in", "d/in/3.in"}) write(name, kBoard);
  write("d/in/4.in", "2\n9\n");
  write("d/out/1.out", "3\n");
  write("d/out/2.out", "4\n");
  write("d/notes.md", "Words.\n");
  const Result result = run("gridbfs batch d --check --only-failures --format jsonl");
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.column("status"), ElementsAre("mismatch", "missing", "error"));
  EXPECT_THAT(result.err, HasSubstr("4 files, 3 cases, 3 failures, 1 skipped, in "));
  EXPECT_THAT(
      result.err,
      HasSubstr(
          "; failures were 1 wrong answer, 1 missing answer and 1 bad input; 1 answer matched"));
  EXPECT_THAT(run("gridbfs batch d").err,
              HasSubstr("; 2 answer files not judged; skipped d/notes.md\n"));
}

}  // namespace
}  // namespace gridbfs::test
