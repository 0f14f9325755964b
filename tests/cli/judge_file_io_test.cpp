// --input-file and --output-file: judging programs that use files instead of standard streams.
#include "tests/support/inputs.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

class JudgeFileIo : public ShellFixture {
 protected:
  void SetUp() override {
    ShellFixture::SetUp();
    write("tests/a.in", kBoard);
    write("res/input.txt", "2\n9 1\n1 0\n");
    write("res/output.txt", "3\n");
    write("output.txt", "3\n");
  }

  /// In the script, $HERE is the directory from which gridbfs was started.
  [[nodiscard]] Result judge(const std::string& script, const std::string& flags) const {
    write("../program.sh",
          fmt::format("HERE='{}'\n{}\n", std::filesystem::current_path().native(), script));
    return run("gridbfs judge tests " + flags + " -- bash ../program.sh");
  }

  [[nodiscard]] std::string users_files() const {
    return must("find . -printf '%p %y %s %T@\\n' | sort");
  }
};

TEST_F(JudgeFileIo, PassesSuiteInParallelWithoutTouchingUserFiles) {
  must("rm -r tests; gridbfs gen shark --suite --out tests");
  write("res/deep/solve.sh", "mistaken-solver\n");
  const std::string before = users_files();
  for (const std::string output : {"output.txt", "res/output.txt", "./new//folder/out"}) {
    for (const std::string trust : {"", " --trust"}) {
      const Result result = judge(
          "echo noise; sh res/deep/solve.sh <res/input.txt >>" + output + "; echo 1 >res/input.txt",
          "--threads 8 --timeout 60 --input-file res/input.txt --output-file " + output + trust);
      EXPECT_EQ(result.status, 0) << result.out;
    }
  }
  EXPECT_EQ(users_files(), before);
}

TEST_F(JudgeFileIo, RunsDoNotSeeFilesOfEarlierRuns) {
  write("tests/a.in", repeated(kBoard, 3));
  const Result result = judge("[[ -e res/left ]] || echo 3 >res/out; : >res/left",
                              "--threads 1 --output-file res/out");
  EXPECT_THAT(result.out, HasSubstr("3 of 3"));
}

TEST_F(JudgeFileIo, PathsMustStayInWorkingDirectory) {
  for (const std::string flag : {"--input-file ", "--output-file "}) {
    for (const char* path : {"../a", "res/../a", "res/..", "$PWD/output.txt", "res/", "."}) {
      const Result result = judge("echo 3", flag + path);
      EXPECT_EQ(result.status, 2) << flag << path;
      EXPECT_THAT(result.err, HasSubstr(flag + "takes the path of a file within"));
    }
  }
  EXPECT_EQ(judge("echo 3", "--input-file a --output-file a/b").status, 2);
  EXPECT_EQ(judge("echo 3 >a..b", "--input-file a..b --output-file a..b").status, 0);
}

TEST_F(JudgeFileIo, MissingOversizedOrSpecialOutputFileIsWrongAnswer) {
  for (const auto& [script, reason] : {
           std::pair("echo 3", "it has written no file res/output.txt"),
           {"echo 4 >res/output.txt; echo 3", "expected 3 seconds, found 4"},
           {"yes 3 >res/output.txt", "more than 4 MB of output"},
           {"truncate -s 1T res/output.txt", "more than 4 MB of output"},
           {"ln -s $HERE/output.txt res/output.txt", "is a link"},
           {"ln -s nowhere res/output.txt", "is a link"},
           {"echo 3 >other; ln other res/output.txt", "is a link"},
           {"rm -r res; ln -s $HERE/res res", "is a link"},
           {"mkfifo res/output.txt", "not a file"},
           {"mkdir res/output.txt", "not a file"},
       }) {
    for (const std::string trust : {"", " --trust"}) {
      const Result result =
          judge(script, "--timeout 60 --format jsonl --output-file res/output.txt" + trust);
      EXPECT_THAT(result.column("verdict"), ElementsAre("WA")) << script;
      EXPECT_THAT(result.out, HasSubstr(reason));
    }
  }
}

TEST_F(JudgeFileIo, SuggestsInputFileOrOutputFileOption) {
  EXPECT_THAT(judge("mistaken-solver >output.txt", "").out, HasSubstr("--output-file output.txt"));
  EXPECT_THAT(judge("mkdir out; echo 3 >out/a", "--output-file a").out,
              HasSubstr("--output-file out/a"));
  EXPECT_THAT(judge("echo 3 >res/output.txt", "--format csv").out, HasSubstr("--output-file PATH"));

  write("tests/a.in", std::string(kBoard) + "2\n9 0\n0 0\n2\n9 1\n0 0\n");
  const std::string reads_old_file = "mistaken-solver <res/input.txt";
  const std::string hint =
      "one output for every input; if it reads a file such as res/input.txt, name that with "
      "--input-file";
  EXPECT_THAT(judge(reads_old_file, "").out, HasSubstr(hint));
  EXPECT_THAT(judge(reads_old_file, "--format jsonl").err, HasSubstr(hint));
  EXPECT_THAT(judge("mistaken-solver eats-equal-fish | tr 0 7", "").out, Not(HasSubstr("-file")));
}

TEST_F(JudgeFileIo, NoFlagIsAdvisedOnceTheCauseOfACrashIsKnown) {
  const std::string crash = "echo 'NameError: q is not defined' >&2; exit 1";
  EXPECT_THAT(judge(crash, "").out,
              ::testing::AllOf(HasSubstr("NameError"), Not(HasSubstr("-file"))));
  EXPECT_THAT(run("gridbfs stress shark -- bash ../program.sh").out, Not(HasSubstr("-file")));
  EXPECT_THAT(judge("exit 1", "").out, HasSubstr("--input-file"));
}

TEST_F(JudgeFileIo, StressAcceptsBothOptions) {
  const std::string call = "gridbfs stress shark --cases 5 --timeout 60 ";
  const std::string program = " -- sh -c 'mistaken-solver <res/input.txt >answer'";
  must(call + "--input-file res/input.txt --output-file answer" + program);
  EXPECT_THAT(run(call + "--input-file res/input.txt" + program).out,
              HasSubstr("--output-file answer"));
}

}  // namespace
}  // namespace gridbfs::test
