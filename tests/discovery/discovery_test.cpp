// The invariants of test discovery, which docs/architecture.md lists, on random trees.
// GRIDBFS_DISCOVERY_TREES sets how many trees each part tries.
#include <fstream>
#include <sstream>

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <linux/capability.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "batch/engine/loader.hpp"
#include "tests/discovery/tree.hpp"
#include "tests/support/scratch.hpp"

namespace gridbfs::test {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::IsEmpty;

/// Drops root's capability to read any file, for this thread and for the threads that it starts.
void drop_file_capabilities() {
  __user_cap_header_struct header{_LINUX_CAPABILITY_VERSION_3, 0};
  std::array<__user_cap_data_struct, 2> capabilities{};
  ASSERT_EQ(::syscall(SYS_capget, &header, capabilities.data()), 0);
  capabilities[0].effective &= ~(1U << CAP_DAC_OVERRIDE | 1U << CAP_DAC_READ_SEARCH);
  ASSERT_EQ(::syscall(SYS_capset, &header, capabilities.data()), 0);
}

std::map<std::string, std::string> snapshot() {
  std::map<std::string, std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator("d")) {
    if (!entry.is_regular_file()) continue;
    std::ostringstream bytes;
    bytes << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    files[entry.path()] = bytes.str();
  }
  return files;
}

/// One line for each row: the file's canonical path relative to the root, and the status.
using Outcome = std::multiset<std::string>;

class InvariantChecker {
 public:
  explicit InvariantChecker(int seed) : dice_(seed), tree_(write_random_tree(dice_)) {}

  void run() {
    finds_every_input_once();
    other_commands_see_the_same_inputs();
    reports_a_broken_input();
    checks_a_separate_output_directory();
    writes_in_place();
    repairs_only_the_wrong_answer();
    reports_a_broken_input();
    reports_a_lost_input();
  }

 private:
  [[nodiscard]] std::string line(const std::string& path, std::string_view status) const {
    return fmt::format("{} {}", fs::weakly_canonical(path).lexically_relative(root_).native(),
                       status);
  }

  /// Runs a batch with random thread and shard counts, and the shards in a random rotation.
  Outcome batch(BatchOptions options) {
    Outcome outcome;
    options.shard_count = dice_.pick({1, 1, 2, 5});
    const int first_shard = dice_.below(options.shard_count);
    for (int k = 0; k < options.shard_count; ++k) {
      options.shard_index = (first_shard + k) % options.shard_count;
      options.threads = dice_.pick({1, 1, 2, 1 + dice_.below(16)});
      run_batch(options,
                [&](const Row& row) { outcome.insert(line(row.path, to_string(row.status))); });
    }
    return outcome;
  }

  /// Runs a batch, and returns the existing files that it modified.
  std::vector<std::string> changes(const BatchOptions& options) {
    const auto before = snapshot();
    batch(options);
    auto after = snapshot();
    std::vector<std::string> changed;
    for (const auto& [path, bytes] : before) {
      if (after[path] != bytes) changed.push_back(path);
    }
    return changed;
  }

  [[nodiscard]] Outcome expected(const auto& status_of) const {
    Outcome outcome;
    for (const TreeTest& test : tree_.tests) outcome.insert(line(test.input, status_of(test)));
    return outcome;
  }
  [[nodiscard]] Outcome all(const char* status) const {
    return expected([&](const TreeTest&) { return status; });
  }
  [[nodiscard]] Outcome all_but(const TreeTest& one, const char* its, const char* others) const {
    return expected([&](const TreeTest& test) { return &test == &one ? its : others; });
  }

  const TreeTest& any_test() {
    return tree_.tests[dice_.below(static_cast<int>(tree_.tests.size()))];
  }
  const TreeTest& any_plain_test() {
    for (;;) {
      const TreeTest& test = any_test();
      if (!test.is_in_archive && !test.has_archived_copy && !test.input.ends_with(".gz"))
        return test;
    }
  }
  std::string any_subpath() {
    if (tree_.directories.empty() || dice_.one_in(2)) return any_test().input;
    return tree_.directories[dice_.below(static_cast<int>(tree_.directories.size()))];
  }

  void finds_every_input_once() {
    EXPECT_EQ(batch({.paths = {"d"}}), all("solved"));
    const std::string spelling = dice_.pick<std::string>({"", "./", "d/../", root_.native() + '/'});
    EXPECT_EQ(batch({.paths = {"d", spelling + any_subpath(), any_subpath()}}), all("solved"));
    BatchOptions each;
    for (const auto& entry : fs::directory_iterator("d")) each.paths.push_back(entry.path());
    EXPECT_EQ(batch(each), all("solved"));
    EXPECT_EQ(batch({.paths = {"d"}, .check = true}), expected([](const TreeTest& test) {
                return test.answer.empty() ? "missing" : "match";
              }));

    const BatchSummary summary = run_batch({.paths = {"d"}}, [](const Row&) {});
    EXPECT_EQ(summary.skipped_answers, tree_.answer_files);
    EXPECT_EQ(summary.skipped - summary.skipped_answers, tree_.other_files);
  }

  /// `audit`, `judge` and `compare` load their cases in this way.
  void other_commands_see_the_same_inputs() {
    const TreeTest& test = any_plain_test();
    fs::current_path(fs::path(test.input).parent_path());
    Outcome outcome;
    ::testing::internal::CaptureStderr();
    batch::load_cases({.paths = {fs::relative(root_ / "d")}}, [&](const batch::LoadedCases& cases) {
      outcome.insert(line(cases.path, "solved"));
    });
    ::testing::internal::GetCapturedStderr();
    const std::string own = line(fs::path(test.input).filename(), "solved");
    EXPECT_EQ(batch({.paths = {"."}}).count(own), 1U);
    fs::current_path(root_);
    EXPECT_EQ(outcome, all("solved"));
  }

  void reports_a_broken_input() {
    const TreeTest& test = any_plain_test();
    if (dice_.one_in(3)) {
      fs::permissions(test.input, fs::perms::none);
    } else {
      std::string mistyped = test.text;
      const std::size_t values = mistyped.find_first_of(" \n") + 1;
      mistyped[values + 2 * dice_.below(static_cast<int>(mistyped.size() - values) / 2)] = '8';
      write_file(test.input, mistyped);
    }
    EXPECT_EQ(batch({.paths = {"d"}}), all_but(test, "error", "solved"));
    EXPECT_EQ(batch({.paths = {"d"}, .check = true}).count(line(test.input, "error")), 1U);
    if (has_written_ || dice_.one_in(4)) {
      EXPECT_THAT(changes({.paths = {"d"}, .out = "d", .force = true}), IsEmpty());
      has_written_ = true;
    }
    fs::permissions(test.input, fs::perms::owner_read | fs::perms::owner_write);
    write_file(test.input, test.text);
  }

  void checks_a_separate_output_directory() {
    const std::string ext = dice_.pick({"", "", "", "ans", "res", "txt"});
    EXPECT_EQ(batch({.paths = {"d"}, .out = "o", .ext = ext}), all("solved"));
    const BatchOptions check{.paths = {"d"}, .out = "o", .ext = ext, .check = true};
    EXPECT_EQ(batch(check), all("match"));
    const TreeTest& test = any_plain_test();
    // With --ext txt, the answer of out-dist.txt has a name that fits in-dist.txt too.
    if (!has_sibling(test) || test.has_ambiguous_answer || ext == "txt") return;
    fs::remove(test.input);
    EXPECT_GE(run_batch(check, [](const Row&) {}).failures, 1U) << test.input;
    write_file(test.input, test.text);
  }

  /// An answer's pairing must not depend on which inputs a run selects, so a subset is written
  /// first.
  void writes_in_place() {
    EXPECT_THAT(changes({.paths = {"d/anchor.in", any_subpath()}, .out = "d", .force = true}),
                IsEmpty());
    EXPECT_THAT(changes({.paths = {"d"}, .out = "d", .force = true}), IsEmpty());
    has_written_ = true;
    EXPECT_EQ(batch({.paths = {"d"}, .check = true}), all("match"));
    const TreeTest& test = any_test();
    EXPECT_THAT(batch({.paths = {test.input}, .check = true}),
                ElementsAre(line(test.input, "match")));
  }

  void repairs_only_the_wrong_answer() {
    const TreeTest& test = any_plain_test();
    if (test.answer.empty()) return;
    write_file(test.answer, dice_.pick({"7777\n", "3\n3\n3\n", "1 9\n", "wrong\n", ""}));
    EXPECT_EQ(batch({.paths = {"d"}, .check = true}), all_but(test, "mismatch", "match"));
    EXPECT_THAT(changes({.paths = {"d"}, .out = "d", .force = true}), ElementsAre(test.answer));
    EXPECT_EQ(snapshot()[test.answer], test.right_answer);
  }

  void reports_a_lost_input() {
    const TreeTest& test = any_plain_test();
    if (tree_.tests.size() == 1 || test.has_ambiguous_answer) return;
    fs::remove(test.input);
    BatchOptions check{.paths = {"d"}, .check = true};
    EXPECT_GE(run_batch(check, [](const Row&) {}).failures, 1U) << test.input;
  }

  /// A run looks for orphan answers only in directories that still have an input.
  [[nodiscard]] bool has_sibling(const TreeTest& test) const {
    const fs::path directory = fs::path(test.input).parent_path();
    return std::ranges::any_of(tree_.tests, [&](const TreeTest& other) {
      return &other != &test && fs::path(other.input).parent_path() == directory;
    });
  }

  ScratchDirectory scratch_;
  fs::path root_ = fs::current_path();
  Dice dice_;
  Tree tree_;
  bool has_written_ = false;
};

constexpr int kDiscoveryParts = 2;

class DiscoveryProperty : public ::testing::TestWithParam<int> {};

TEST_P(DiscoveryProperty, InvariantsHoldOnRandomTrees) {
  drop_file_capabilities();
  const char* const wanted = std::getenv("GRIDBFS_DISCOVERY_TREES");
  const int trees = wanted == nullptr ? 60 : std::stoi(wanted);
  for (int k = 0; k < trees && !HasFailure(); ++k) {
    const int seed = kDiscoveryParts * k + GetParam();
    SCOPED_TRACE(fmt::format("seed {}", seed));
    InvariantChecker(seed).run();
  }
}

INSTANTIATE_TEST_SUITE_P(Parts, DiscoveryProperty, ::testing::Range(0, kDiscoveryParts));

}  // namespace
}  // namespace gridbfs::test
