#include <map>

#include "tests/support/inputs.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

class Layouts : public ShellFixture {
 protected:
  [[nodiscard]] std::vector<std::string> inputs(const std::string& path) const {
    return run("gridbfs batch --format jsonl " + path).column("path");
  }
  [[nodiscard]] std::vector<std::string> checked(const std::string& path) const {
    return run("gridbfs batch --check --format jsonl " + path).column("status");
  }
};

TEST_F(Layouts, PairsInputsWithAnswersInEveryNamingScheme) {
  const std::map<std::string, std::string> pairs{{"sample_input.txt", "sample_output.txt"},
                                                 {"16236_input.txt", "16236_output.txt"},
                                                 {"1.input.txt", "1.output.txt"},
                                                 {"in1.txt", "out1.txt"},
                                                 {"in2.txt", "ans2.txt"},
                                                 {"in1", "out1"},
                                                 {"in/01.txt", "out/01.txt"},
                                                 {"inputFiles/X.txt", "outputFiles/X.txt"},
                                                 {"TEST01/file.INP", "TEST01/file.OUT"},
                                                 {"SampleInput.TXT", "SampleAnswer.txt"},
                                                 {"1.input", "1.answer"},
                                                 {"case_in.dat", "case_ans.dat"},
                                                 {"INPUT/small/a", "Output/small/a"},
                                                 {"in/in3.txt", "answer/out3.txt"},
                                                 {"input/7", "output/7"},
                                                 {"input.3", "output.3"},
                                                 {"I.1", "O.1"},
                                                 {"1.in", "1.sol"},
                                                 {"in/1.in", "out/1.in"},
                                                 {"SHARK.INP", "shark.out"},
                                                 {"in/A.txt", "out/a.txt"},
                                                 {"001.dat", "001.ans"},
                                                 {"a_in.xyz", "a_out.xyz"},
                                                 {"input.txt", "expected_output.txt"},
                                                 {"input1.txt", "expected1.txt"},
                                                 {"inputs/a", "outputs/a"},
                                                 {"in/out-dist/a.in", "out/out-dist/a.out"},
                                                 {"a.xyz", "a.out"}};
  for (const auto& [input, answer] : pairs) {
    std::filesystem::remove_all("d");
    write("d/" + input, kBoard);
    write("d/" + answer, "3\n");
    const Result result = run("gridbfs batch d --check --format jsonl");
    EXPECT_THAT(result.column("path"), ElementsAre("d/" + input));
    EXPECT_THAT(result.column("status"), ElementsAre("match")) << input;
    EXPECT_EQ(run("gridbfs batch d --check --report d/" + answer).status, 2) << input;
    write("d/" + answer, "4\n");
    must("gridbfs batch d --out d --force");
    EXPECT_EQ(files_in("d"), (std::set{input, answer}));
    EXPECT_EQ(read_file("d/" + answer), "3\n");
  }
}

TEST_F(Layouts, AnswerNameNeedsWholeWordAndMatchingInput) {
  for (const char* name :
       {"main.txt", "maout.txt", "way_out.txt", "out/1.txt", "out/2.in", "in/2.in"})
    write(std::string("d/") + name, kBoard);
  for (const char* name : {"read_input", "input.cpp", "output.cpp"})
    write(std::string("d/") + name, "int main() {}\n");
  EXPECT_THAT(inputs("d"), ElementsAre("d/in/2.in", "d/main.txt", "d/maout.txt", "d/out/1.txt",
                                       "d/out/2.in", "d/way_out.txt"));
}

TEST_F(Layouts, AmbiguousAnswerGoesToSimilarlyNamedInput) {
  write("d/in.txt", kFloor);
  write("d/input.txt", kBoard);
  write("d/output.txt", "3\n");
  EXPECT_THAT(run("gridbfs batch d --check --format jsonl").column("status"),
              ElementsAre("missing", "match"));
}

TEST_F(Layouts, ProblemPackageRootYieldsOnlyItsTests) {
  for (const char* name :
       {"kattis/problem.yaml", "kattis/data/secret/1.in", "kattis/data/invalid_input/1.in",
        "kattis/attachments/1.in", "polygon/problem.xml", "polygon/tests/01",
        "polygon/files/towin.txt", "polygon/files/tests/validator-tests/01", "polygon/stresses/001",
        "library/info.toml", "library/in/a.in", "library/gen/a.in", "plain/problem.yaml",
        "plain/1.in"})
    write(name, kBoard);
  write("plain/problem.yaml", "name: plain\n");
  EXPECT_THAT(
      inputs("kattis library plain polygon"),
      ElementsAre("kattis/data/secret/1.in", "library/in/a.in", "plain/1.in", "polygon/tests/01"));
  EXPECT_THAT(inputs("kattis/data"), ElementsAre("kattis/data/secret/1.in"));
  EXPECT_THAT(inputs("kattis/data/invalid_input"), ElementsAre("kattis/data/invalid_input/1.in"));

  EXPECT_THAT(run("gridbfs batch plain --out mirror").err, Not(HasSubstr("--ext ans")));
  EXPECT_THAT(run("cd kattis; gridbfs batch data --out data").err, HasSubstr("--ext ans"));
  EXPECT_THAT(run("cd kattis; gridbfs batch data --out data --ext ans").err,
              Not(HasSubstr("warning")));
}

TEST_F(Layouts, StoredLayoutsGiveExpectedStatuses) {
  const std::filesystem::path all = GRIDBFS_SOURCE_DIR "/tests/fixtures/layouts";
  int layouts = 0;
  for (const auto& entry : std::filesystem::directory_iterator(all)) {
    if (!entry.is_directory()) continue;
    ++layouts;
    const std::string directory = entry.path();
    const std::string expected = replaced(read_file(directory + ".expected"), "\n", "");
    EXPECT_THAT(checked("'" + directory + "'"),
                ::testing::UnorderedElementsAreArray(text::split(expected, ' ')))
        << directory;
  }
  EXPECT_GE(layouts, 9);
}

TEST_F(Layouts, ContentsDecideWhenNameIsAmbiguous) {
  for (const char* name : {"a.xyz", "README", "b.out", ".hidden", "c.in~", "c.in.bak", "c.orig"})
    write(std::string("d/") + name, kBoard);
  write("d/notes.md", "An example:\n" + std::string(kBoard));
  write("d/seed", "1 9\n");
  write("d/list.txt", "sample-01\ntest 2\n");
  write("d/typo.txt", "3 0 0 1 0 0 0 0 9 x\n");
  write("d/words.txt", "lost in the post\n");
  write("d/words.out", "3\n");
  write("d/2.dat", "3\n0 0 1\n0 0 7\n0 9 0\n");
  EXPECT_THAT(inputs("d"), ElementsAre("d/2.dat", "d/README", "d/a.xyz", "d/typo.txt"));
  const std::string named = "skipped d/.hidden, d/c.in.bak, d/c.in~ and 5 more\n";
  EXPECT_THAT(run("gridbfs batch d").err, HasSubstr("4 files, 2 cases, 2 failures, 8 skipped"));
  EXPECT_THAT(run("gridbfs batch d").err, HasSubstr("; 2 answer files not judged; " + named));
  EXPECT_THAT(run("gridbfs validate d").err, HasSubstr(named + "4 files"));
  EXPECT_THAT(run("gridbfs judge d -- echo 3").err, HasSubstr(named));
  EXPECT_THAT(run("mkdir e; cp d/list.txt e; gridbfs batch e").err, HasSubstr("no input found"));
}

TEST_F(Layouts, OrphanAnswerFailsCheck) {
  write("d/1.in", kBoard);
  for (const char* name : {"1.out", "1.ans"}) write(std::string("d/") + name, "3\n");
  write("d/slurm-7.out", "job 7 is done\n");
  write("d/nohup.out", "");
  must(
      "cp /bin/true d/a.out; gridbfs batch d --out d/mirror; gridbfs batch d --check --out "
      "d/mirror; rm -r d/mirror");
  write("d/2.cpp", "int main() {}\n");
  for (const std::string name :
       {"2.out", "O.2", "output2.txt", "x.out.2", "out/2", "1.out.d/1.ans"}) {
    write("d/" + name, "3\n");
    EXPECT_THAT(run("gridbfs batch d --check").err, StartsWith("d/" + name + ":"));
    EXPECT_EQ(must("for i in 0 1; do gridbfs batch d --check --shard $i/2 || true; done"),
              run("gridbfs batch d --check").out);
    must("gridbfs batch d --check --glob '*.in'; rm d/" + name);
  }
}

TEST_F(Layouts, LetterCaseIsIgnoredOnlyIfUnambiguous) {
  for (const char* name : {"a.in", "A.in", "b.in", "B.txt", "Cc.in", "d.in"})
    write(std::string("d/") + name, kBoard);
  for (const char* name : {"a.out", "b.out", "cc.out", "CC.out", "d.out", "D.out"})
    write(std::string("d/") + name, "3\n");
  EXPECT_THAT(checked("d"), ElementsAre("missing", "missing", "error", "missing", "error", "match",
                                        "match", "error", "match"));
}

TEST_F(Layouts, NumberedInputsGetNumberedAnswers) {
  for (const char* name : {"input.1", "input.2", "I.1", "IN.3", "data.1", "data.2"})
    write(std::string("d/") + name, kBoard);
  must("gridbfs batch d --out o; gridbfs batch d --out d; gridbfs batch d --check");
  EXPECT_THAT(files_in("o"),
              ElementsAre("O.1", "OUT.3", "data.1.out", "data.2.out", "output.1", "output.2"));
  write("e/in/1.in", kBoard);
  must("gridbfs batch e --out e --ext res; gridbfs batch e --check --ext res");
}

TEST_F(Layouts, GlobMatchesArePairedToo) {
  write("d/in1.txt", kBoard);
  write("d/out1.txt", "3\n");
  EXPECT_THAT(checked("d --glob '*.txt'"), ElementsAre("match"));
}

TEST_F(Layouts, GlobsSupportDoubleStarUnicodeAndDotSlash) {
  for (const char* name : {"data/1.in", "data/a/b/2.in", "a/상어2.in", "b/a/3.in"})
    write(std::string("d/") + name, kBoard);
  EXPECT_THAT(inputs("d --glob 'data/**/*.in'"), ElementsAre("d/data/1.in", "d/data/a/b/2.in"));
  EXPECT_THAT(inputs("d --glob '**/a/**/[23].in'"), ElementsAre("d/b/a/3.in", "d/data/a/b/2.in"));
  EXPECT_THAT(inputs("d --glob './a/*.in'"), ElementsAre("d/a/상어2.in"));
  EXPECT_THAT(inputs("d --glob '[!a][!a][!a]*2.in'"), IsEmpty());
  EXPECT_THAT(inputs("d --glob '[가-힣]?2.in'"), ElementsAre("d/a/상어2.in"));
  EXPECT_THAT(inputs("d d/data --glob 'a/*'"), ElementsAre("d/a/상어2.in", "d/data/a/b/2.in"));
  for (const std::string others : {"", " --glob 1.in"}) {
    EXPECT_THAT(run("gridbfs batch d --glob '*.{in,txt}'" + others).err,
                HasSubstr("no file matches --glob '*.{in,txt}'"));
  }
}

TEST_F(Layouts, ExpectedTakesPrecedenceAndOtherAnswersAreNotOrphans) {
  for (const char* name : {"a/input.txt", "b/in/1.txt"}) write(std::string("d/") + name, kBoard);
  for (const char* name : {"a/expected_output.txt", "b/expected/1.txt"})
    write(std::string("d/") + name, "3\n");
  for (const char* name : {"a/output.txt", "a/input.ans", "b/out/1.txt"})
    write(std::string("d/") + name, "4\n");
  EXPECT_THAT(checked("d"), ElementsAre("match", "match"));
}

TEST_F(Layouts, SiblingAnswerDirectoryIsCheckedButNeverWritten) {
  write("p/in/1.in", kBoard);
  write("p/out/1.out", "77\n");
  EXPECT_THAT(run("gridbfs batch p/in --out p/in --force").out,
              HasSubstr("p/out/1.out: this is outside the directory of --out"));
  EXPECT_THAT(files_in("p"), ElementsAre("in/1.in", "out/1.out"));
  write("p/out/2.out", "3\n");
  EXPECT_THAT(checked("p/in"), ElementsAre("mismatch", "error"));
  EXPECT_THAT(run("gridbfs batch p --check").err,
              HasSubstr("failures were 1 wrong answer and 1 unpaired answer file"));
}

TEST_F(Layouts, ReportsAmongInputsDoNotShiftShards) {
  for (const char* flags : {"", "--fields values", "--only-failures"}) {
    must("rm -rf d; gridbfs gen shark --size 3 --count 5 --out d");
    EXPECT_THAT(must(fmt::format("for i in 0 1; do gridbfs batch d --shard $i/2 --report d/r$i.txt "
                                 "{} 2>&1; done | grep -c 'a shard of 5 files'",
                                 flags)),
                "2\n");
  }
}

TEST_F(Layouts, BrokenSymlinkIsReportedAndFailsCheck) {
  write("d/1.in", kBoard);
  write("d/1.out", "3\n");
  EXPECT_THAT(must("ln -s gone d/part2; gridbfs batch d 2>&1"),
              HasSubstr("skipped: this link leads nowhere"));
  EXPECT_THAT(checked("d"), ElementsAre("match", "error"));
}

TEST_F(Layouts, SymlinkedDirectoryIsWalkedOnceUnderFirstPath) {
  write("d/b/1.in", kBoard);
  write("far/2.in", kBoard);
  must("cd d; ln -s b a; ln -s b c; ln -s ../far x; ln -s ../far y");
  EXPECT_THAT(inputs("d"), ElementsAre("d/a/1.in", "d/x/2.in"));
  EXPECT_THAT(inputs("d --glob 'b/*'"), ElementsAre("d/b/1.in"));
}

}  // namespace
}  // namespace gridbfs::test
