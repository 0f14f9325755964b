#include "tests/support/inputs.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

class Check : public ShellFixture {
 protected:
  void SetUp() override {
    ShellFixture::SetUp();
    write("in", kFloor);
    write("right", "3\n1 2 3\n");
    write("wrong", "2\n1 3\n");
    write("junk", "path\n");
    write("feedback/.keep", "");
  }
};

TEST_F(Check, TestlibExitStatuses) {
  for (const auto& [arguments, status] : {std::pair("in right", 0),
                                          {"in right right", 0},
                                          {"in wrong right", 1},
                                          {"in junk", 2},
                                          {"in absent", 2},
                                          {"in right wrong", 3},
                                          {"in wrong wrong", 3},
                                          {"junk right", 3},
                                          {"absent right", 3},
                                          {"in right absent", 3},
                                          {"in", 3},
                                          {"in right --fast", 3}}) {
    const Result result = run(std::string("gridbfs check ") + arguments);
    EXPECT_EQ(result.status, status) << arguments;
    EXPECT_EQ(result.out, "");
    EXPECT_NE(result.err, "");
  }
  EXPECT_EQ(run("gridbfs check in wrong right report").status, 1);
  EXPECT_THAT(read_file("report"), StartsWith("wrong answer: step 1 from tile 1 to tile 3"));
}

TEST_F(Check, AcceptsTestlibOptions) {
  must(R"(gridbfs check --testset tests --group "" in right right)");
  must(R"(gridbfs check in right "")");
  EXPECT_EQ(run("gridbfs check in right right report -fast").status, 3);
  EXPECT_EQ(run("gridbfs check in right right -appes").status, 3);
  write("odd", "<é>\n");
  must("touch r.xml; ln r.xml same-file");
  const std::string head = R"(<?xml version="1.0" encoding="windows-1251"?><result outcome = ")";
  for (const auto& [files, outcome] : {std::pair("right right", "accepted"),
                                       {"wrong right", "wrong-answer"},
                                       {"right wrong", "fail"},
                                       {"odd right", "presentation-error"}}) {
    static_cast<void>(run(std::string("gridbfs check in ") + files + " r.xml -appes"));
    EXPECT_THAT(read_file("same-file"), StartsWith(head + outcome + "\">"));
  }
  EXPECT_THAT(read_file("r.xml"), HasSubstr("'&#60;&#233;&#62;' on line 1</result>\n"));

  must(R"(gridbfs validate --testset tests --group "" --testOverviewLogFileName log < in)");
  EXPECT_EQ(read_file("log"), "");
  EXPECT_EQ(run("gridbfs validate --testset tests --group 1 < junk").status, 1);
  EXPECT_EQ(run("gridbfs validate --testOverviewLogFileName in < in").status, 2);
}

TEST_F(Check, KattisAcceptsExtraArgumentsAndAlwaysGetsMessage) {
  write("empty", "");
  EXPECT_EQ(run("gridbfs check --protocol kattis in empty feedback/ --strict -x 1 < right").status,
            42);
  EXPECT_EQ(run("gridbfs check --protocol kattis in empty feedback/ < wrong").status, 43);
  EXPECT_EQ(run("gridbfs validate --protocol kattis max_n=10 --max_m 3 < in").status, 42);
  EXPECT_EQ(run("gridbfs validate --protocol kattis max_n=10 junk < in").status, 43);
  write("large", generated("shark", "feast", 33));
  EXPECT_EQ(
      run("gridbfs check --protocol kattis --kernel lanes large empty feedback < right").status, 3);
  EXPECT_THAT(read_file("feedback/judgemessage.txt"), HasSubstr("takes N up to 32"));
}

/// Runs the wrapper scripts of docs/judging.md as each judge system calls them.
TEST_F(Check, DocumentedWrapperScriptsWork) {
  const std::string manual = read_file(GRIDBFS_SOURCE_DIR "/docs/judging.md");
  for (const char* start : {"wrap() {", "mkdir -p check"}) {
    const std::size_t at = manual.find(start);
    write("recipe", manual.substr(at, manual.find("```", at) - at));
    must("sh -e recipe");
  }
  EXPECT_EQ(run("gridbfs gen shark | PATH= input_validators/gridbfs/run").status, 43);
  EXPECT_EQ(run("input_validators/gridbfs/run < in").status, 42);
  EXPECT_EQ(run("output_validators/gridbfs/run in right feedback/ < wrong").status, 43);
  EXPECT_EQ(must("check/checker in right right"), "1.0\n");
}

TEST_F(Check, KattisExitStatusesAndFeedback) {
  const std::string call = "gridbfs check --protocol kattis in ";
  EXPECT_EQ(run(call + "right feedback/ < right").status, 42);
  EXPECT_EQ(run(call + "right feedback case_sensitive < junk").status, 43);
  EXPECT_EQ(run("cat wrong | " + call + "right feedback").status, 43);
  EXPECT_THAT(read_file("feedback/judgemessage.txt"), HasSubstr("is illegal"));
  EXPECT_EQ(run(call + "wrong feedback < right").status, 3);
}

TEST_F(Check, CmsScoresAndMessages) {
  const std::string call = "gridbfs check --protocol cms in ";
  EXPECT_EQ(must(call + "right right"), "1.0\n");
  EXPECT_EQ(must(call + "right wrong"), "0.0\n");
  EXPECT_EQ(must(call + "right junk"), "0.0\n");
  EXPECT_EQ(run(call + "right wrong").err, "translate:wrong\n");
  EXPECT_EQ(run(call + "right right 003").err, "translate:success\n");
  const Result failure = run(call + "wrong right");
  EXPECT_EQ(failure.status, 3);
  EXPECT_EQ(failure.out, "");
}

TEST_F(Check, ValidateExitStatusesAndSummary) {
  write("d/1.in", kBoard);
  write("d/2.in", replaced(kBoard, "\n", "\r\n"));
  EXPECT_EQ(run("gridbfs validate < in").status, 0);
  EXPECT_EQ(run("gridbfs validate --puzzle shark in").status, 1);
  EXPECT_EQ(run("gridbfs validate --protocol kattis < in").status, 42);
  EXPECT_EQ(run("gridbfs validate --protocol kattis < junk").status, 43);
  const Result tree = run("gridbfs validate d");
  EXPECT_EQ(tree.status, 1);
  EXPECT_THAT(tree.err, StartsWith("d/2.in:1:2: found a carriage return"));
  EXPECT_THAT(tree.err, HasSubstr("2 files: 1 valid, 1 invalid"));
}

}  // namespace
}  // namespace gridbfs::test
