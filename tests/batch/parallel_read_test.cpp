// Parsing a long file in parallel gives the same results as parsing it sequentially.
#include "gridbfs/gridbfs.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/shell_fixture.hpp"
#include "tests/support/split_read.hpp"

namespace gridbfs::test {
namespace {

/// Returns cases in many formats, with titles, comments and correct answers between them.
std::string messy_file(const core::Puzzle& puzzle, std::size_t cases, int largest,
                       core::Random& random) {
  std::string text = random.below(3) == 0 ? std::to_string(cases) + "\n# that many\n" : "";
  for (std::size_t k = 0; k < cases; ++k) {
    const std::string clean =
        generated(puzzle.name, "mixed", random.value(k == 0 ? 2 : 1, largest), random.below(1000));
    std::string one = clean;
    if (random.below(6) == 0) one = replaced(clean, "\n", " ") + '\n';
    if (random.below(6) == 0) one = replaced(one, " ", ", ");
    if (random.below(6) == 0) one = "# a comment\n\n" + one;
    if (random.below(6) == 0) one = "\xEF\xBB\xBF" + one;
    one = (random.below(3) == 0 || text.ends_with("\n\n") ? "Input\n" : "") + one;
    if (random.below(4) == 0) one += Solver().solve(parse(clean).front()).text() + '\n';
    text += replaced(one, "\n", random.below(8) == 0 ? "\r\n" : "\n");
  }
  return text;
}

TEST(ParallelRead, ByteRangesOfAnyLengthMatchLexer) {
  std::size_t accepted = 0;
  for (int seed = 0; seed < 400; ++seed) {
    core::Random random(26, seed);
    const std::size_t cases = 1 + random.below(30);
    std::string text = messy_file(core::puzzles()[seed % 2], cases, 6, random);
    if (seed % 3 == 0)
      text[random.below(static_cast<int>(text.size()))] = "0129 \nx#"[random.below(8)];
    if (seed % 7 == 0) text += repeated("1\n", cases - 1) + "0\n";
    const ReadResult plain = read(text, std::nullopt);
    accepted += plain.error.empty() ? 1 : 0;
    for (const std::size_t length : {1, 7, 40, 300}) {
      const ReadResult split = read_in_byte_ranges(text, length, seed % 10 == 0 ? 4 : 2);
      ASSERT_EQ(split.error + split.warnings + split.cases,
                plain.error + plain.warnings + plain.cases)
          << length << '\n'
          << text;
    }
  }
  EXPECT_GT(accepted, 150U);
}

using ParallelReadCli = ShellFixture;

TEST_F(ParallelReadCli, OutputIsIndependentOfThreadCount) {
  core::Random random(26, 0);
  std::string part;
  while (part.empty() || part.find("that many") != part.npos)
    part = messy_file(core::puzzles()[0], 500, 20, random);
  const std::string boards = repeated("Next part\n" + part, 30);
  write("d/boards.in", boards);
  write("bad/cut.in", boards + "Last\n" + std::string(kBoard) + "20\n");
  write("bad/typo.in", boards + "Last\n3\n0 0 7\n" + part);
  must(
      "gridbfs gen tiles --family labyrinth --size 300 --count 14 >d/floors.in; gridbfs batch d "
      "--out d --threads 1\n"
      "cp d/boards.* bad; sed -i '9000s/$/1/' bad/boards.out");
  for (const char* call :
       {"batch d --check --format jsonl", "batch d", "batch bad --check", "batch d --fields route",
        "solve d/floors.in", "solve bad/typo.in", "check bad/boards.in bad/boards.out",
        "gen shark --family mixed --count 3000"}) {
    const auto on = [&](int threads) {
      return run(fmt::format("gridbfs {} --threads {} 2>err | cksum; grep -v cases/s err", call,
                             threads))
          .out;
    };
    const std::string one = on(1);
    for (const int threads : {2, 16, 200}) EXPECT_EQ(on(threads), one) << call << ' ' << threads;
  }
  const Result bad = run("gridbfs batch bad/cut.in bad/typo.in --threads 4 --format jsonl");
  EXPECT_THAT(bad.column("case"), ElementsAre("15002", "15001"));
  EXPECT_THAT(must("gridbfs batch d --check --threads 4 2>&1 >/dev/null"),
              HasSubstr("15014 answers matched"));
}

// Each file is over 4 MB, and its first case is most of it. In the tar, the blank lines make a read
// of 64 KB end between two cases.
TEST_F(ParallelReadCli, HugeFirstCaseLosesNoLaterCase) {
  write("uneven.in", generated("tiles", "open", 1100) + repeated("\n", 12) +
                         repeated(generated("tiles", "open", 5), 1000));
  must("gridbfs gen tiles --family open --size 1000 --count 2 >two.in; tar -cf a.tar uneven.in");
  for (const auto& [path, cases] : {std::pair("two.in", 2), {"uneven.in", 1001}, {"a.tar", 1001}}) {
    const std::string call = fmt::format("gridbfs batch {} --threads ", path);
    const std::string rows = must(call + "2");
    EXPECT_EQ(std::ranges::count(rows, '\n'), cases) << path;
    EXPECT_TRUE(rows == must(call + "1")) << path;
  }
}

TEST_F(ParallelReadCli, TitleNearBlockBoundaryIsNotReadAsSize) {
  const std::string list = "[2, 9, 1, 1, 0]\n";
  write("a.in", repeated(list, 1535) + "[1536]\n" + repeated(list, 465));
  for (const char* threads : {"1", "2"})
    EXPECT_EQ(must(std::string("gridbfs batch a.in --threads ") + threads + " | wc -l"), "2000\n");
}

TEST_F(ParallelReadCli, CommandsUseNoCaseOfFileWithLateError) {
  write("d/bad.in", repeated(kBoard, 3000) + "2\n9 0\n0 8\n");
  write("d/good.in", repeated(kBoard, 1500));
  const Result timed = run("gridbfs profile d --passes 1");
  EXPECT_EQ(timed.status, 1);
  EXPECT_THAT(timed.out, HasSubstr("1500 cases"));
  for (const char* call : {"solve d/bad.in", "show d/bad.in"}) {
    const Result result = run(std::string("gridbfs ") + call);
    EXPECT_EQ(result.out, "") << call;
    EXPECT_THAT(result.err, StartsWith("d/bad.in:12003:3: ")) << call;
  }
}

}  // namespace
}  // namespace gridbfs::test
