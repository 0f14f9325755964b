#include <csignal>

#include <fcntl.h>
#include <unistd.h>

#include "gridbfs/batch.hpp"
#include "tests/support/inputs.hpp"
#include "tests/support/oracles.hpp"
#include "tests/support/shell_fixture.hpp"

namespace gridbfs::test {
namespace {

class RunBatch : public ShellFixture {
 protected:
  BatchSummary run_rows(const BatchOptions& options) {
    rows_.clear();
    return run_batch(options, [this](const Row& row) { rows_.push_back(row); });
  }

  std::vector<Row> rows_;
};

TEST_F(RunBatch, AllFileSizesMatchOracleOnAnyThreadCount) {
  std::vector<std::pair<std::string, std::int64_t>> expected;
  const auto add = [&](const std::string& puzzle, std::string_view family, int n, int cases) {
    const std::string path = "d/" + std::to_string(expected.size()) + ".in";
    std::string text;
    for (int k = 0; k < cases; ++k) {
      const std::string one = generated(puzzle, family, n, expected.size());
      expected.emplace_back(path, std::stoi(oracle::solve(puzzle, one)));
      text += one;
    }
    write(path, text);
  };
  for (int k = 0; k < 500; ++k) {
    add(k % 7 == 0 ? "tiles" : "shark", k % 7 == 0 ? "open" : "feast", 2 + k % 11, 1 + k % 3);
    if (k % 200 == 50) add("shark", "feast", 4, 3000);  // streamed
    if (k % 100 < 2) add("tiles", "open", 130, 1);      // deferred as a large file
  }
  for (const int threads : {1, 2, 7}) {
    const BatchSummary summary = run_rows({.paths = {"d"}, .threads = threads});
    EXPECT_EQ(summary.cases, expected.size());
    std::vector<std::pair<std::string, std::int64_t>> got;
    for (const Row& row : rows_) got.emplace_back(row.path, row.answer.value_or(-1));
    EXPECT_EQ(got, expected) << threads;
  }
}

TEST_F(RunBatch, LongFileWithLateErrorGivesOneRow) {
  write("d/1.in", repeated(kBoard, 5000) + "2\n9 0\n0 8\n");
  write("d/2.in", kBoard);
  EXPECT_EQ(run_rows({.paths = {"d"}, .out = "o"}).failures, 1U);
  ASSERT_EQ(rows_.size(), 2U);
  EXPECT_EQ(rows_[0].case_number, 5001U);
  EXPECT_EQ(rows_[0].where.value_or(Location{}).line, 20003U);
  EXPECT_THAT(files_in("o"), ElementsAre("2.out"));
}

TEST_F(RunBatch, LongFileIsFullyReadBeforeFirstRow) {
  for (const int threads : {1, 2}) {
    write("a.in", repeated(kBoard, 100'000));
    const auto truncate_file = [](const Row& row) {
      if (row.case_number == 1) std::filesystem::resize_file("a.in", 10);
    };
    const BatchSummary summary = run_batch({.paths = {"a.in"}, .threads = threads}, truncate_file);
    EXPECT_EQ(summary.cases, 100'000U);
    EXPECT_EQ(summary.failures, 0U);
  }
}

// Linux sends SIGIO to ask the holder of a lease to release it.
TEST_F(RunBatch, WaitsForFileLease) {
  write("d/1.in", kBoard);
  static int holder = -1;
  holder = ::open("d/1.in", O_WRONLY | O_CLOEXEC);
  const auto old_handler =
      std::signal(SIGIO, [](int /*signal*/) { ::fcntl(holder, F_SETLEASE, F_UNLCK); });
  const bool is_leased = ::fcntl(holder, F_SETLEASE, F_WRLCK) == 0;
  const BatchSummary summary = run_rows({.paths = {"d"}});
  std::signal(SIGIO, old_handler);
  ::close(holder);
  if (!is_leased) GTEST_SKIP() << "this file system has no leases";
  EXPECT_EQ(summary.cases, 1U) << rows_.at(0).message;
}

TEST_F(RunBatch, MixedBoardSizesMatchOracleOnAnyThreadCountAndIsa) {
  std::vector<std::int64_t> expected;
  core::Random random(1, 0);
  for (int k = 0; k < 1500; ++k) {
    const std::string board =
        generated("shark", k % 4 == 0 ? "mixed" : "sparse", random.value(12, 20), k);
    write("d/" + std::to_string(k) + ".in", board);
    expected.push_back(std::stoi(oracle::shark(board)));
  }
  for (const core::Isa isa : core::usable_isas()) {
    for (const int threads : {1, 2, 16}) {
      run_rows({.paths = {"d"}, .isa = std::string(name_of(isa)), .threads = threads});
      std::vector<std::int64_t> got;
      for (const Row& row : rows_) got.push_back(row.answer.value_or(-1));
      EXPECT_TRUE(got == expected) << name_of(isa) << " on " << threads;
    }
  }
}

TEST_F(RunBatch, DeletedFileDoesNotAffectOthers) {
  for (const char* path : {"d/1.in", "d/2.in", "d/3.in"}) write(path, kBoard);
  std::vector<std::string> messages;
  run_batch({.paths = {"d"}, .threads = 1}, [&](const Row& row) {
    std::filesystem::remove("d/2.in");
    messages.push_back(row.message);
  });
  EXPECT_THAT(messages, ElementsAre("", "d/2.in: cannot read: No such file or directory", ""));
}

TEST_F(RunBatch, StopFlagEndsRunAfterPrefixOfRows) {
  for (int k = 0; k < 3000; ++k) write("d/" + std::to_string(k) + ".in", kBoard);
  std::atomic<bool> stop = false;
  std::size_t rows = 0;
  const BatchSummary summary =
      run_batch({.paths = {"d"}, .threads = 2, .stop = &stop}, [&](const Row& row) {
        EXPECT_EQ(row.path, "d/" + std::to_string(rows) + ".in");
        if (++rows == 10) stop = true;
      });
  EXPECT_TRUE(summary.stopped);
  EXPECT_EQ(summary.files, rows);
  EXPECT_LT(rows, 3000U);
}

TEST_F(RunBatch, CallbackExceptionPropagates) {
  write("d/1.in", repeated(kBoard, 5000));
  write("d/2.in", kBoard);
  int calls = 0;
  const auto fail = [&](const Row& /*row*/) {
    ++calls;
    throw std::invalid_argument("the caller's");
  };
  EXPECT_THROW(run_batch({.paths = {"d"}, .threads = 2}, fail), std::invalid_argument);
  EXPECT_EQ(calls, 1);
}

// A stored route takes two bytes per number up to N=255, and four above.
TEST_F(RunBatch, RoutesSurviveAroundThe16BitLimit) {
  for (const int n : {255, 256, 257}) {
    const std::string floor = generated("tiles", "flat", n);
    const std::string board = fmt::format("{}\n{}9 1\n", n, repeated("0 ", n * n - 2));
    write("d/1.in", floor);
    write("d/2.in", board);
    run_rows({.paths = {"d"}, .fields = {"route"}});
    ASSERT_EQ(rows_.size(), 2U);
    EXPECT_THAT(rows_[0].route, ::testing::ElementsAreArray(oracle::route("tiles", floor)));
    EXPECT_THAT(rows_[1].route, ElementsAre(n * n));
  }
}

}  // namespace
}  // namespace gridbfs::test
