#include "tests/discovery/tree.hpp"

#include <filesystem>
#include <fstream>

#include "tests/engine/reference.hpp"
#include "tests/support/inputs.hpp"

namespace gridbfs::test {
namespace {

/// Path patterns of an input and its answer, in which @ stands for the test's number.
struct Layout {
  std::string_view input;
  std::string_view answer;
};

constexpr auto kLayouts = std::to_array<Layout>({
    {"@.in", "@.out"},
    {"@.in", "@.ans"},
    {"@.in", "@.sol"},
    {"@.in", "@.expected"},
    {"@.txt", "@.out"},
    {"@.dat", "@.ans"},
    {"@.a", "@.out"},
    {"0@", "0@.a"},
    {"I.@", "O.@"},
    {"in@", "ans@"},
    {"T@.INP", "t@.out"},
    {"@.in.txt", "@.out.txt"},
    {"data.@", "data.@.out"},
    {"input@.txt", "output@.txt"},
    {"input@.txt", "expected@.txt"},
    {"totem.in.@a", "totem.out.@a"},
    {"case@_input.txt", "case@_output.txt"},
    {"way_out@.txt", "way_out@.out"},
    {"@/input.txt", "@/output.txt"},
    {"@/input.txt", "@/expected_output.txt"},
    {"in/@.txt", "out/@.txt"},
    {"in/@.in", "out/@.out"},
    {"in/@.in", "out/@.in"},
    {"in/small/@", "out/small/@"},
    {"inputFiles/@.txt", "expectedFiles/@.txt"},
    {"input/input@.txt", "output/output@.txt"},
});

/// Two datasets in one directory, whose names suggest that one holds the other's answers.
constexpr auto kAmbiguousLayouts = std::to_array<std::pair<Layout, Layout>>({
    {{"in-dist@.txt", "in-dist@.out"}, {"out-dist@.txt", "out-dist@.out"}},
    {{"in/@.in", "in/@.out"}, {"out/@.in", "out/@.out"}},
    {{"in/@.in", "out/@.out"}, {"input/@.in", "output/@.out"}},
    {{"in/@.txt", "out/@.txt"}, {"input/@.txt", "output/@.txt"}},
    {{"in@.txt", "out@.txt"}, {"input@.txt", "output@.txt"}},
});

constexpr auto kInOutDirectoryNames = std::to_array<std::pair<std::string_view, std::string_view>>(
    {{"held-in", "held-out"}, {"in-dist", "out-dist"}, {"opt_in/x", "opt_out/x"}});

constexpr auto kOtherFiles = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"README.md", "# Tests\nMade for 2 problems.\n"},
    {"9.txt", "This one covers the ties.\n"},
    {"empty.txt", ""},
    {"report.txt", "d/1.in  case 1  shark  N=2  solved  3  values 9 1 1 1 0 0 0 0 0 0 0 0 0 0\n"},
    {"output.cpp", "#include <cstdio>\nint main() {}\n"},
    {"solver", "\177ELF\2\1\1"},
    {"1.in.bak", "2\n9 1\n1 1\n"},
    {".hidden.in", "2\n9 1\n1 1\n"},
});

using Files = std::map<std::string, std::string>;

/// Returns a map from answer to input, so that no two inputs have the same answer.
const Files& inputs_by_answer() {
  static const Files all = [] {
    Files inputs;
    for (int k = 0; inputs.size() < 100; ++k) {
      const std::string text = k % 3 == 0 ? generated("tiles", "open", 3 + k % 40, k)
                                          : generated("shark", "feast", 3 + k % 11, k);
      // Every seventh input is on one line.
      inputs[solve_reference(text).answers()] =
          k % 7 == 1 ? replaced(text, "\n", " ") + '\n' : text;
    }
    return inputs;
  }();
  return all;
}

class TreeWriter {
 public:
  explicit TreeWriter(Dice& dice)
      : dice_(dice), unused_(inputs_by_answer().begin(), inputs_by_answer().end()) {}

  Tree write() {
    TreeTest& anchor = tree_.tests.emplace_back(take_test());
    anchor.input = "d/anchor.in";
    write_file(anchor.input, anchor.text);
    if (dice_.one_in(4)) {  // This member has the anchor's name, and is not its copy.
      TreeTest& member = tree_.tests.emplace_back(take_test());
      member.input = "d/more.zip/anchor.in";
      member.is_in_archive = true;
      write_file("d/more.zip", archived(".zip", {{"anchor.in", member.text}}));
    }
    for (const char* name : {"data", "set 2", "문제", "a/b", "inner/outline"}) {
      if (dice_.one_in(3)) add_dataset(name, random_layouts());
    }
    if (!dice_.one_in(3)) {
      const auto [first, second] = any_of(kInOutDirectoryNames);
      const std::vector<Layout> layout{any_of(kLayouts)};
      add_dataset(first, layout);
      add_dataset(second, layout);
    }
    return tree_;
  }

 private:
  auto any_of(const auto& choices) -> std::decay_t<decltype(choices[0])> {
    return choices[dice_.below(static_cast<int>(choices.size()))];
  }

  std::vector<Layout> random_layouts() {
    if (!dice_.one_in(3)) return {any_of(kLayouts)};
    const auto [first, second] = any_of(kAmbiguousLayouts);
    return {first, second};
  }

  TreeTest take_test() {
    std::swap(unused_[dice_.below(static_cast<int>(unused_.size()))], unused_.back());
    TreeTest test{.text = unused_.back().second, .right_answer = unused_.back().first};
    unused_.pop_back();
    return test;
  }

  /// The tests' paths are relative to the dataset's directory.
  std::vector<TreeTest> make_tests(std::span<const Layout> layouts, Files& files) {
    std::vector<TreeTest> tests;
    for (const Layout& layout : layouts) {
      const int answered_of_two = dice_.pick({0, 1, 2, 2});
      for (int k = 1 + dice_.below(3); k > 0; --k) {
        TreeTest& test = tests.emplace_back(take_test());
        test.input = replaced(layout.input, "@", std::to_string(k));
        test.has_ambiguous_answer = layouts.front().input == "in@.txt";
        const bool is_compressed = dice_.one_in(12);
        if (is_compressed) test.input += ".gz";
        files[test.input] = is_compressed ? compressed(".gz", test.text) : test.text;
        if (dice_.below(2) >= answered_of_two) continue;
        test.answer = replaced(layout.answer, "@", std::to_string(k));
        files[test.answer] = test.right_answer;
      }
    }
    return tests;
  }

  void add_dataset(std::string_view name, std::span<const Layout> layouts) {
    Files files;
    std::vector<TreeTest> tests = make_tests(layouts, files);
    const std::size_t answers = files.size() - tests.size();
    for (int k = dice_.below(3); k > 0; --k) files.emplace(any_of(kOtherFiles));
    const std::size_t others = files.size() - tests.size() - answers;

    const std::string directory = "d/" + std::string(name);
    const std::string extension = dice_.pick({".zip", ".tar", ".tar.gz"});
    const bool is_archived = dice_.one_in(4);
    // An archived copy with answers is not skipped while answers are written; tests/engine covers
    // that case.
    const bool is_on_disk = !is_archived || (answers == 0 && dice_.one_in(2));
    if (is_archived) write_file(directory + extension, archived(extension, files));
    const std::string prefix = directory + (is_on_disk ? "" : extension) + '/';
    if (is_on_disk) {
      for (const auto& [path, bytes] : files) write_file(prefix + path, bytes);
      if (dice_.one_in(5))
        std::filesystem::create_directory_symlink(name, fmt::format("d/~{}", tree_.tests.size()));
    }

    tree_.directories.push_back(prefix);
    tree_.answer_files += answers;
    tree_.other_files += others + (is_archived && is_on_disk ? files.size() : 0);
    for (TreeTest& test : tests) {
      test.input = prefix + test.input;
      if (!test.answer.empty()) test.answer = prefix + test.answer;
      test.is_in_archive = !is_on_disk;
      test.has_archived_copy = is_archived && is_on_disk;
      tree_.tests.push_back(test);
    }
  }

  Dice& dice_;
  std::vector<std::pair<std::string, std::string>> unused_;
  Tree tree_;
};

}  // namespace

Tree write_random_tree(Dice& dice) { return TreeWriter(dice).write(); }

void write_file(const std::string& path, std::string_view bytes) {
  std::filesystem::create_directories(std::filesystem::path(path).parent_path());
  std::ofstream(path, std::ios::binary) << bytes;
}

}  // namespace gridbfs::test
