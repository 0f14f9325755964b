#include "tests/engine/dataset.hpp"

#include "tests/engine/reference.hpp"
#include "tests/support/inputs.hpp"

namespace gridbfs::test {
namespace {

using Files = std::map<std::string, std::string>;

batch::Limits random_limits(Dice& dice) {
  batch::Limits limits;
  const auto shrink = [&](std::size_t& limit, std::initializer_list<int> choices) {
    if (!dice.one_in(6)) limit = dice.pick(choices);
  };
  shrink(limits.small_file_bytes, {1, 30, 200, 5000});
  shrink(limits.chunk_files, {1, 2, 5});
  shrink(limits.chunk_row_bytes, {1, 500, 20'000});
  shrink(limits.first_block.cases, {1, 2, 5});
  shrink(limits.first_block.values, {1, 30, 200});
  shrink(limits.block.cases, {1, 2, 5});
  shrink(limits.block.values, {1, 30, 200});
  shrink(limits.spare_pooled_bytes, {0, 10'000});
  limits.min_range_bytes = dice.pick({1, 1, 20, 150, 700});
  limits.range_to_overlap_ratio = dice.pick({0, 0, 1, 8});
  limits.overshoot_bytes = dice.pick({1, 16, 16, 60, 4096});
  limits.read_bytes = dice.pick({1, 7, 7, 100, 65'536});
  if (dice.one_in(2)) limits.memory = dice.pick({1, 1000, 20'000, 300'000});
  return limits;
}

BatchOptions random_options(Dice& dice) {
  BatchOptions options{.paths = {"d"}};
  options.threads = dice.pick({1, 2, 2, 3, 1 + dice.below(16)});
  options.check = dice.one_in(3);
  options.out = dice.pick({"", "", ".", "o"});
  options.force = !options.check && dice.one_in(2);
  options.shard_count = dice.pick({1, 1, 1, 2, 5});
  if (dice.one_in(4)) options.fields.emplace_back("values");
  if (dice.one_in(4)) options.fields.emplace_back("route");
  if (dice.one_in(20)) options.kernel = "lanes";  // which rejects boards above N=32.
  return options;
}

/// Returns the right answers, or ones that go wrong somewhere.
std::string random_answers(const std::string& input, Dice& dice) {
  const Solved solved = solve_reference(input);
  const int wrong_one = dice.below(2 * static_cast<int>(solved.cases.size()) + 1);
  std::string text;
  for (int k = 0; const SolvedCase& one : solved.cases) {
    if (k != wrong_one) text += one.answer;
    if (k == wrong_one)
      text += dice.pick<std::string>({"777" + one.answer, "", one.answer + "1\n"});
    ++k;
  }
  if (text.empty()) return "0 0\n";
  return dice.one_in(4) ? replaced(text, "\n", " \r\n") : text;
}

/// Puts an answer file of some kind among the files, whose names lack the prefix.
OldAnswer add_answer(const std::string& prefix, std::string name, const TestFile& input,
                     Files& files, Dice& dice) {
  OldAnswer answer{.text = random_answers(input.text, dice)};
  std::string bytes = answer.text;
  if (dice.one_in(10)) {
    name += ".gz";
    bytes = compressed(".gz", answer.text);
    answer.reason_to_keep = "a compressed or archived file";
    answer.is_damaged = dice.one_in(2);
    if (answer.is_damaged) bytes[bytes.size() - 8] ^= 1;
  } else if (dice.one_in(10)) {
    const bool is_binary = dice.one_in(2);
    answer.text = is_binary ? "\1\2\3" : kBoard;
    answer.reason_to_keep = is_binary ? "a binary file" : "an input";
    bytes = answer.text;
  }
  answer.path = prefix + name;
  files[name] = bytes;
  return answer;
}

const char* random_extension(Dice& dice) { return dice.pick({".zip", ".tar", ".tar.gz", ".7z"}); }

/// A directory of tests, or an archive of them, which may be nested in an outer archive.
class TestGroup {
 public:
  TestGroup(Dataset& dataset, std::string directory, std::string extension, Dice& dice)
      : dataset_(dataset),
        directory_(std::move(directory)),
        extension_(std::move(extension)),
        dice_(dice) {
    if (!extension_.empty() && dice_.one_in(3)) outer_extension_ = random_extension(dice_);
  }

  void add_input(const std::string& stem, bool is_pipe) {
    TestFile input{.text = random_text(dice_), .is_pipe = is_pipe};
    std::string name = stem + ".in";
    std::string bytes = input.text;
    if (!is_pipe && dice_.one_in(5)) {
      const char* const compression = dice_.pick({".gz", ".zst"});
      name += compression;
      bytes = compressed(compression, input.text);
      if (name.ends_with(".gz") && dice_.one_in(5)) {
        bytes[bytes.size() - 8] ^= 1;
        input.expected_error = "its checksum is wrong";
      }
    }
    input.path = prefix() + name;
    if (!is_pipe) members_[name] = bytes;
    add_answers(stem + ".out", input);
    dataset_.inputs.push_back(input);
  }

  /// Adds files that are not tests, though for some that shows only when they are read.
  void add_others() {
    if (dice_.one_in(5)) members_["x.txt"] = repeated("Only words.\n", dice_.pick({1, 500}));
    if (dice_.one_in(5)) members_[".hidden"] = "";
    if (!extension_.empty() || !dice_.one_in(5)) return;
    dataset_.links[prefix() + "y.in"] = "nowhere";
    dataset_.inputs.push_back({.path = prefix() + "y.in", .expected_error = "No such file"});
    if (!dataset_.options.check || dataset_.options.out == "o") return;
    members_["z.out"] = "3\n";
    dataset_.inputs.push_back({.path = prefix() + "z.out", .expected_error = "a test may be lost"});
  }

  /// Copies this directory's tests into an archive beside it. The archive is skipped if it has the
  /// same answers, and is solved too if it has others, or if the directory's are written.
  void add_archived_copy() {
    const std::string extension = random_extension(dice_);
    Files members = members_;
    const bool writes_in_place = dataset_.options.out == "." && !dataset_.options.check;
    if (dice_.one_in(2) || writes_in_place) {
      members.clear();
      const std::vector<TestFile> inputs = dataset_.inputs;
      for (TestFile input : inputs) {
        if (!input.path.starts_with(prefix())) continue;
        const std::string name = input.path.substr(prefix().size());
        const std::string answer = name.substr(0, name.find('.')) + ".out";
        members[name] = members_.at(name);
        members[answer] = random_answers(input.text, dice_) + "\n\n";
        input.path = directory_ + extension + '/' + name;
        input.beside = {directory_ + extension + '/' + answer, members[answer],
                        "a compressed or archived file"};
        input.in_output = input.beside;
        // The two are one test, unless the answers next to them are judged.
        const BatchOptions& options = dataset_.options;
        if (options.out == "." || (options.check && options.out.empty()))
          dataset_.inputs.push_back(input);
      }
    }
    dataset_.files[directory_ + extension] = archived(extension, members);
  }

  void finish() {
    if (extension_.empty()) {
      for (const auto& [name, bytes] : members_) dataset_.files[prefix() + name] = bytes;
      return;
    }
    std::string bytes = archived(extension_, members_);
    if (!outer_extension_.empty()) bytes = archived(outer_extension_, {{"x" + extension_, bytes}});
    const std::string path =
        directory_ + (outer_extension_.empty() ? extension_ : outer_extension_);
    dataset_.files[path] = bytes;
    // The link comes last in the walk, and gives no rows.
    if (dice_.one_in(4)) dataset_.links["d/z" + path.substr(2)] = path.substr(2);
  }

 private:
  [[nodiscard]] std::string prefix() const {
    return directory_ + (outer_extension_.empty() ? "" : outer_extension_ + "/x") + extension_ +
           '/';
  }
  [[nodiscard]] std::string extracted_prefix() const {
    return directory_ + (outer_extension_.empty() ? "/" : "/x/");
  }

  void add_answers(const std::string& name, TestFile& input) {
    const std::string& out = dataset_.options.out;
    if (!dice_.one_in(3)) input.beside = add_answer(prefix(), name, input, members_, dice_);
    if (input.beside && !extension_.empty())
      input.beside->reason_to_keep = "a compressed or archived file";
    // An answer outside the archive has no input next to it, so only a plain one is recognized.
    if (!extension_.empty() && dice_.one_in(2)) {
      const OldAnswer outside{extracted_prefix() + name, random_answers(input.text, dice_)};
      dataset_.files[outside.path] = outside.text;
      if (!input.beside) input.beside = outside;
    }
    input.new_answer = (out == "o" ? "o/" : "") + extracted_prefix() + name;
    if (out == ".") input.in_output = input.beside;
    if (out == "o" && dice_.one_in(2))
      input.in_output = add_answer("", input.new_answer, input, dataset_.files, dice_);
  }

  Dataset& dataset_;
  std::string directory_;
  std::string extension_;
  std::string outer_extension_;
  Dice& dice_;
  Files members_;
};

/// In the output directory, the first input's answer becomes a link to that input, or to the named
/// one.
void link_answer_to_input(Dataset& dataset, Dice& dice) {
  TestFile& first = dataset.inputs.front();
  const TestFile& target = dice.one_in(2) ? first : dataset.inputs.back();
  if (dataset.options.out != "o" || first.in_output || !dataset.files.contains(target.path) ||
      !target.expected_error.empty())
    return;
  dataset.links[first.new_answer] =
      repeated("../", std::ranges::count(first.new_answer, '/')) + target.path;
  first.in_output = {first.new_answer, target.text, "an input"};
}

}  // namespace

int Dice::below(int bound) {
  if (bytes_.empty()) return random_.below(bound);
  const int byte = bytes_.front();
  bytes_ = bytes_.subspan(1);
  return byte % bound;
}

Dataset make_dataset(Dice& dice) {
  Dataset dataset{.options = random_options(dice), .limits = random_limits(dice)};
  if (dice.one_in(4))
    dataset.injected_fault = dice.pick({InjectedFault::stop, InjectedFault::no_tmpdir,
                                        InjectedFault::no_memory, InjectedFault::wrong_kernel});
  // A wrong kernel does harm where answers are replaced.
  if (dataset.injected_fault == InjectedFault::wrong_kernel && !dice.one_in(4)) {
    dataset.options.out = "o";
    dataset.options.force = true;
    dataset.options.check = false;
  }
  dataset.has_few_descriptors = dice.one_in(10);
  const int groups = dice.pick({1, 1, 2, 3});
  for (int number = 0; number < groups; ++number) {
    const bool is_archive = dice.one_in(2);
    TestGroup group(dataset, fmt::format("d/g{}", number), is_archive ? random_extension(dice) : "",
                    dice);
    const int inputs = dice.pick({1, 2, 4, 14});
    for (int k = 0; k < inputs; ++k)
      group.add_input(fmt::format("{}{}", static_cast<char>('a' + number), k), false);
    if (!is_archive && dice.one_in(3)) {
      group.add_archived_copy();
    } else {
      group.add_others();
    }
    group.finish();
  }
  // With this second path, the output directory always mirrors the tree from the top.
  TestGroup named(dataset, "p", "", dice);
  named.add_input("0", dice.one_in(2));
  named.finish();
  dataset.options.paths.push_back(dataset.inputs.back().path);
  if (dice.one_in(5)) link_answer_to_input(dataset, dice);
  return dataset;
}

}  // namespace gridbfs::test
