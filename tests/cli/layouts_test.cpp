#include <map>

#include "tests/support/inputs.hpp"
#include "tests/support/sandbox.hpp"

namespace gridbfs::test {
namespace {

class Layouts : public Sandbox {
 protected:
  [[nodiscard]] std::vector<std::string> inputs(const std::string& path) const {
    return run("gridbfs batch --format jsonl " + path).column("path");
  }
};

TEST_F(Layouts, OneRulePairsInputsWithAnswers) {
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
                                                 {"input.3", "output.3"}};
  for (const auto& [input, answer] : pairs) {
    std::filesystem::remove_all("d");
    write("d/" + input, kBoard);
    write("d/" + answer, "3\n");
    const Result checked = run("gridbfs batch d --check --format jsonl");
    EXPECT_THAT(checked.column("path"), ElementsAre("d/" + input));
    EXPECT_THAT(checked.column("status"), ElementsAre("match")) << input;
    EXPECT_EQ(run("gridbfs batch d --check --report d/" + answer).status, 2) << input;
    write("d/" + answer, "4\n");
    must("gridbfs batch d --out d --force");
    EXPECT_EQ(files_in("d"), (std::set{input, answer}));
    EXPECT_EQ(read_file("d/" + answer), "3\n");
  }
}

TEST_F(Layouts, OnlyAWholeWordWithAPartnerMakesAnAnswer) {
  for (const char* name : {"main.txt", "maout.txt", "way_out.txt", "out/1.txt", "out/2.in",
                           "in/2.in", "read_input", "input.cpp", "output.cpp"})
    write(std::string("d/") + name, kBoard);
  EXPECT_THAT(inputs("d"), ElementsAre("d/in/2.in", "d/main.txt", "d/maout.txt", "d/out/1.txt",
                                       "d/out/2.in", "d/way_out.txt"));
}

TEST_F(Layouts, RivalsGetTheAnswerThatIsSpelledLikeThem) {
  write("d/in.txt", kFloor);
  write("d/input.txt", kBoard);
  write("d/output.txt", "3\n");
  EXPECT_THAT(run("gridbfs batch d --check --format jsonl").column("status"),
              ElementsAre("missing", "match"));
}

TEST_F(Layouts, AtTheRootOfAPackageOnlyItsTestsAreInputs) {
  for (const char* name :
       {"kattis/problem.yaml", "kattis/data/secret/1.in", "kattis/data/invalid_input/1.in",
        "kattis/attachments/1.in", "polygon/problem.xml", "polygon/tests/01",
        "polygon/files/towin.txt", "polygon/files/tests/validator-tests/01", "polygon/stresses/001",
        "library/info.toml", "library/in/a.in", "library/gen/a.in", "plain/problem.yaml",
        "plain/1.in"})
    write(name, kBoard);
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

}  // namespace
}  // namespace gridbfs::test
