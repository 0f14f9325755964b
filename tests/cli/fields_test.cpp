// batch --fields, and the library's routes.
#include "gridbfs/gridbfs.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/oracles.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

using Fields = ShellFixture;

TEST_F(Fields, AppearInEveryFormat) {
  write("d/1.in", "3\n1 2 0\n0 9 1\n3 0 0\n2\n9 0\n0 0\n");
  write("d/2.in", kFloor);
  write("d/3.in", "");
  const std::string call = "gridbfs batch d --fields ";
  const std::string csv = run(call + "values,route --format csv").out;
  EXPECT_THAT(csv, StartsWith("path,case,puzzle,n,status,answer,goal,message,values,route\n"
                              "d/1.in,1,shark,3,solved,5,,,1 2 0 0 9 1 3 0 0,6 1 2\n"
                              "d/1.in,2,shark,2,solved,0,,,9 0 0 0,\n"
                              "d/2.in,1,tiles,2,solved,3,3,,1 2 2 3 4 2,1 2 3\n"));
  EXPECT_THAT(csv, ::testing::EndsWith(",,\n"));
  const auto rows = run(call + "route --format jsonl").rows();
  EXPECT_EQ(
      rows.at(0).at("route").dump() + rows.at(1).at("route").dump() + rows.at(3).at("route").dump(),
      "[6,1,2][]null");
  EXPECT_FALSE(rows.at(0).contains("values"));
  EXPECT_THAT(run(call + "route").out, HasSubstr("solved  5  route 6 1 2\n"));
  EXPECT_EQ(run(call + "path").status, 2);
}

// Small files, a large file, a file of many cases and a pipe take different code paths.
TEST_F(Fields, MatchOracleOnEveryEnginePath) {
  std::vector<std::pair<std::string, std::string>> cases;
  const auto file = [&](const std::string& path, const std::string& puzzle, int n, int count) {
    std::string text;
    for (int k = 0; k < count; ++k)
      text +=
          cases.emplace_back(puzzle, generated(puzzle, n > 99 ? "snake" : "mixed", n, k)).second;
    write(path, text);
  };
  file("piped", "shark", 6, 4);
  file("d/1.in", "shark", 12, 3);
  file("d/2.in", "tiles", 140, 1);
  file("d/3.in", "tiles", 9, 5);
  file("d/4.in", "shark", 5, 1500);
  file("d/5.in", "shark", 34, 2);
  const auto rows =
      run("cat piped | gridbfs batch - d --fields values,route --format jsonl --threads 3").rows();
  ASSERT_EQ(rows.size(), cases.size());
  for (std::size_t k = 0; k < rows.size(); ++k) {
    const nlohmann::json& row = rows[k];
    const auto& [puzzle, text] = cases[k];
    const Input input = parse(text).front();
    ASSERT_EQ(row.at("values"),
              nlohmann::json(std::vector(input.values().begin(), input.values().end())));
    ASSERT_EQ(row.at("route"), nlohmann::json(oracle::route(puzzle, text))) << text;
    ASSERT_EQ(row.at("route"), nlohmann::json(route(input)));
  }
}

}  // namespace
}  // namespace gridbfs::test
