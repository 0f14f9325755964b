// A file that another process rewrites while it is read gives an error row, and no answer file.
#include <fstream>

#include "batch/engine/engine.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

class ChangedFile : public ShellFixture {
 protected:
  /// Runs a batch, and overwrites `path` in place at the first progress callback. With `keeps_time`
  /// the modification time is restored, which hides the change.
  static std::vector<Row> run_while_rewriting(const BatchOptions& options, const std::string& path,
                                              const std::string& bytes, bool keeps_time = false) {
    const auto old_time = std::filesystem::last_write_time(path) - std::chrono::hours(1);
    std::filesystem::last_write_time(path, old_time);
    std::vector<Row> all;
    bool has_rewritten = false;
    const auto on_rows = [&](const batch::Rows& rows) {
      all.insert(all.end(), rows.kept.begin(), rows.kept.end());
      if (std::exchange(has_rewritten, true)) return;
      std::fstream(path, std::ios::in | std::ios::out | std::ios::binary) << bytes;
      if (keeps_time) std::filesystem::last_write_time(path, old_time);
    };
    batch::run(options, {.on_rows = on_rows});
    return all;
  }

  static constexpr std::size_t kCases = 200'000;
};

TEST_F(ChangedFile, LongFileNeverMixesTwoVersions) {
  const std::string other = repeated("3\n1 0 0\n0 0 0\n0 0 9\n", kCases);
  for (const int threads : {1, 4}) {
    write("x.in", repeated(kBoard, kCases));
    const std::vector<Row> rows =
        run_while_rewriting({.paths = {"x.in"}, .threads = threads, .out = "."}, "x.in", other);
    ASSERT_EQ(rows.size(), 1U);
    EXPECT_THAT(rows[0].message, HasSubstr("it has changed while it was being read"));
    EXPECT_THAT(files_in("."), ElementsAre("x.in"));
  }
}

TEST_F(ChangedFile, ASyntaxErrorFromTheChangeIsBlamedOnTheChange) {
  write("x.in", repeated(kBoard, kCases));
  const std::vector<Row> rows =
      run_while_rewriting({.paths = {"x.in"}, .threads = 1}, "x.in", repeated("7 7\n", kCases));
  ASSERT_EQ(rows.size(), 1U);
  EXPECT_THAT(rows[0].message, HasSubstr("it has changed while it was being read"));
}

TEST_F(ChangedFile, CasesOverwrittenByBlankLinesDoNotCrash) {
  for (const int threads : {1, 4}) {
    write("x.in", repeated(kBoard, kCases));
    const std::string blank(kBoard.size() * kCases, '\n');
    EXPECT_LT(
        run_while_rewriting({.paths = {"x.in"}, .threads = threads}, "x.in", blank, true).size(),
        kCases);
  }
}

TEST_F(ChangedFile, DetectsChangeToUncompressedTar) {
  must("gridbfs gen shark --size 3 --count 50 --out d; tar -cf a.tar d");
  const std::vector<Row> rows =
      run_while_rewriting({.paths = {"a.tar"}, .threads = 1}, "a.tar", read_file("a.tar"));
  EXPECT_THAT(rows.back().message, HasSubstr("it has changed while it was being read"));
}

}  // namespace
}  // namespace gridbfs::test
