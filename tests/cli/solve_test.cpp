#include "tests/support/inputs.hpp"
#include "tests/support/oracles.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

namespace fs = std::filesystem;

class Solve : public ShellFixture {
 protected:
  /// Solves each .in file below the directory, and expects its .out file. Returns the inputs.
  std::vector<fs::path> expect_answers_beside_inputs(const fs::path& directory) {
    std::vector<fs::path> inputs;
    for (const auto& entry : fs::recursive_directory_iterator(directory)) {
      if (entry.path().extension() != ".in") continue;
      inputs.push_back(entry.path());
      EXPECT_EQ(must("gridbfs solve < '" + entry.path().string() + "'"),
                read_file(fs::path(entry.path()).replace_extension(".out")))
          << entry.path();
    }
    return inputs;
  }
};

TEST_F(Solve, SamplesMatchStoredAnswersAndOracle) {
  const std::vector<fs::path> inputs =
      expect_answers_beside_inputs(GRIDBFS_SOURCE_DIR "/datasets/samples");
  EXPECT_GE(inputs.size(), 20U);
  for (const fs::path& input : inputs) {
    EXPECT_EQ(oracle::solve(input.parent_path().filename(), read_file(input)),
              read_file(fs::path(input).replace_extension(".out")));
  }
}

TEST_F(Solve, EveryStoredDatasetPassesTheCheck) {
  EXPECT_THAT(must("gridbfs batch \"$DATASETS\"/{samples,suite} --check 2>&1 >/dev/null"),
              HasSubstr(" 0 failures"));
}

TEST_F(Solve, PublishedCasesMatchTheirOutputs) {
  if (!fs::exists(GRIDBFS_PUBLIC_CASES)) GTEST_SKIP() << "no " GRIDBFS_PUBLIC_CASES;
  EXPECT_GE(expect_answers_beside_inputs(GRIDBFS_PUBLIC_CASES).size(), 9U);
}

TEST_F(Solve, InvalidFilesGiveErrorLocationAndNoAnswer) {
  must("cp \"$FIXTURES\"/invalid/*.in .");
  ASSERT_GE(files_in(".").size(), 10U);
  for (const std::string& file : files_in(".")) {
    const Result result = run("gridbfs solve " + file);
    EXPECT_EQ(result.status, 1) << file;
    EXPECT_EQ(result.out, "");
    EXPECT_THAT(result.err, ::testing::MatchesRegex(file + ":[0-9]+:[0-9]+: .*expected.*\n"));
  }
}

TEST_F(Solve, LongFileGivesAnswersInOrderFromFileOrPipe) {
  std::string text;
  std::string expected;
  for (int k = 0; k < 4000; ++k) {
    const std::string one = generated("shark", "feast", 2 + k % 5, k);
    text += one;
    expected += oracle::shark(one);
  }
  write("many.in", "4000\n" + text);
  EXPECT_EQ(must("gridbfs solve --threads 3 many.in"), expected);
  EXPECT_EQ(must("cat many.in | gridbfs solve --threads 3"), expected);
  write("short.in", "4001\n" + text);
  EXPECT_EQ(run("gridbfs solve short.in").out, "");
  EXPECT_EQ(run("cat short.in | gridbfs solve").status, 1);
}

TEST_F(Solve, StoredInputFormsAreSolvedOrRejectedAtExpectedLine) {
  int forms = 0;
  for (const auto& entry :
       fs::recursive_directory_iterator(GRIDBFS_SOURCE_DIR "/tests/fixtures/forms")) {
    if (entry.path().extension() != ".txt") continue;
    ++forms;
    const Result result = run("gridbfs solve '" + entry.path().string() + "'");
    const fs::path answers = fs::path(entry.path()).replace_extension(".out");
    EXPECT_EQ(result.status, fs::exists(answers) ? 0 : 1) << entry.path();
    if (fs::exists(answers)) {
      EXPECT_EQ(result.out, read_file(answers)) << entry.path();
    } else {
      const std::string line = read_file(fs::path(answers).replace_extension(".refused"));
      EXPECT_THAT(result.err, HasSubstr(".txt:" + replaced(line, "\n", ":")));
    }
  }
  EXPECT_GE(forms, 12);
}

TEST_F(Solve, SizeOverKernelLimitGivesNoUsageHint) {
  write("a.in", generated("shark", "feast", 33));
  EXPECT_EQ(run("gridbfs solve --kernel lanes a.in").err,
            "gridbfs: kernel lanes takes N up to 32, not 33; kernel auto takes every size\n");
}

TEST_F(Solve, BatchCountsEveryWarning) {
  write("d/1.in", kBoard);
  write("d/2.in", repeated("note\n", 30) + repeated(kBoard, 2));
  write("d/3.in", repeated(kBoard, 2000) + "note\n");
  const Result result = run("gridbfs batch d --format jsonl");
  const std::vector<nlohmann::json> rows = result.rows();
  EXPECT_FALSE(rows[0].contains("warnings"));
  EXPECT_EQ(rows[1]["warnings"], 30);
  EXPECT_EQ(rows[2]["warnings"], 30);
  EXPECT_EQ(rows[3]["warnings"], 1);
  EXPECT_THAT(result.err, HasSubstr("; 31 warnings"));
}

TEST_F(Solve, WarningsGoToStandardError) {
  write("a.in", std::string(kBoard) + "answer: 3\n");
  const Result result = run("gridbfs solve a.in");
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out, "3\n");
  EXPECT_THAT(result.err, StartsWith("a.in:5:1: warning: "));
}

TEST_F(Solve, HugeSizesAreRejectedUnderMemoryLimit) {
  if constexpr (GRIDBFS_SANITIZED != 0)
    GTEST_SKIP() << "a sanitizer needs terabytes of address space";
  for (const char* size : {"5000", "5001", "2000000000"}) {
    write("a.in", size + ("\n" + repeated("1 2\n", 40'000)));
    const Result result = run("limit_memory 40000; gridbfs solve a.in");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("expected")) << size;
  }
}

TEST_F(Solve, UsageErrorsExitWithStatus2) {
  write("a.in", generated("shark", "feast", 33));
  for (const char* call : {"",
                           "fly",
                           "solve missing.in",
                           "solve .",
                           "solve a.in a.in",
                           "solve --fast a.in",
                           "solve --kernel none a.in",
                           "solve --isa mmx a.in",
                           "solve --threads 0 a.in",
                           "solve --puzzle tiles --kernel epoch a.in",
                           "solve --kernel lanes a.in",
                           "solve a.in > /dev/full",
                           "batch",
                           "batch a.in missing",
                           "batch a.in --shard 2/2",
                           "batch a.in --force",
                           "batch a.in --format xml",
                           "gen chess",
                           "gen shark --family snake",
                           "gen shark --size 1025",
                           "gen shark --seed -1"}) {
    const Result result = run(std::string("gridbfs ") + call);
    EXPECT_EQ(result.status, 2) << call;
    EXPECT_EQ(result.out, "") << call;
    EXPECT_THAT(result.err, HasSubstr("gridbfs")) << call;
  }
}

}  // namespace
}  // namespace gridbfs::test
