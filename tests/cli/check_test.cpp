#include "tests/support/inputs.hpp"
#include "tests/support/sandbox.hpp"

namespace gridbfs::test {
namespace {

class Check : public Sandbox {
 protected:
  void SetUp() override {
    Sandbox::SetUp();
    write("in", kFloor);
    write("right", "3\n1 2 3\n");
    write("wrong", "2\n1 3\n");
    write("junk", "path\n");
    write("feedback/.keep", "");
  }
};

TEST_F(Check, Testlib) {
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

TEST_F(Check, Kattis) {
  const std::string call = "gridbfs check --protocol kattis in ";
  EXPECT_EQ(run(call + "right feedback/ < right").status, 42);
  EXPECT_EQ(run(call + "right feedback case_sensitive < junk").status, 43);
  EXPECT_EQ(run("cat wrong | " + call + "right feedback").status, 43);
  EXPECT_THAT(read_file("feedback/judgemessage.txt"), HasSubstr("is illegal"));
  EXPECT_EQ(run(call + "wrong feedback < right").status, 3);
}

TEST_F(Check, Cms) {
  const std::string call = "gridbfs check --protocol cms in ";
  EXPECT_EQ(must(call + "right right"), "1.0\n");
  EXPECT_EQ(must(call + "right wrong"), "0.0\n");
  EXPECT_EQ(must(call + "right junk"), "0.0\n");
  const Result failure = run(call + "wrong right");
  EXPECT_EQ(failure.status, 3);
  EXPECT_EQ(failure.out, "");
}

TEST_F(Check, Validate) {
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
