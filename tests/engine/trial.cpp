#include "tests/engine/trial.hpp"

#include <filesystem>
#include <fstream>
#include <sstream>

#include <fcntl.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include "batch/engine/answer_text.hpp"
#include "batch/engine/engine.hpp"
#include "batch/reading/open.hpp"
#include "kernels/core/cross_check.hpp"
#include "tests/engine/reference.hpp"
#include "tests/support/scratch.hpp"

namespace gridbfs::test {
namespace {

namespace fs = std::filesystem;

using Difference = core::Formatted<std::logic_error>;

/// Returns all of a row but its path and its message.
std::string describe(const Row& row) {
  const Location where = row.where.value_or(Location{0, 0});
  return fmt::format(
      "case {} {} N={} {} answer {} goal {} failed {} at {}:{} warnings {} values {} route {}",
      row.case_number, row.puzzle, row.n, to_string(row.status), row.answer.value_or(-1),
      row.goal.value_or(0), row.failed, where.line, where.column, row.warnings,
      fmt::join(row.values, ""), fmt::join(row.route, " "));
}

std::string describe(const std::string& path, const Warning& warning) {
  return fmt::format("{}:{}:{}: {}\n", path, warning.where.line, warning.where.column,
                     warning.message);
}

class Trial {
 public:
  explicit Trial(Dice& dice)
      : dice_(dice), dataset_(make_dataset(dice)), fault_(dataset_.injected_fault) {
    for (const TestFile& file : dataset_.inputs)
      expected_.push_back(expect(file, dataset_.options));
    for (const auto& [path, bytes] : dataset_.files) {
      fs::create_directories(fs::path(path).parent_path());
      std::ofstream(path, std::ios::binary) << bytes;
    }
    for (const auto& [path, target] : dataset_.links) {
      fs::create_directories(fs::path(path).parent_path());
      fs::create_symlink(target, path);
    }
    while (dataset_.has_few_descriptors &&
           (used_descriptors_.empty() || batch::may_keep_open(used_descriptors_.back())))
      used_descriptors_.emplace_back(::dup(STDERR_FILENO));
    if (fault_ == InjectedFault::no_tmpdir) ::setenv("TMPDIR", "absent", 1);
    injected_kernel_fault = fault_;
  }

  Trial(const Trial&) = delete;
  ~Trial() { injected_kernel_fault = InjectedFault::none; }

  void run() {
    // A KernelFault ends a run, so then each file has a run of its own.
    if (fault_ == InjectedFault::wrong_kernel)
      dataset_.options.shard_count = static_cast<int>(expected_.size());
    for (int shard = 0; shard < dataset_.options.shard_count; ++shard) {
      try {
        run_shard(shard);
      } catch (const core::KernelError&) {
        if (fault_ != InjectedFault::wrong_kernel) throw;
      }
    }
    if (fault_ != InjectedFault::wrong_kernel) check_rows();
    check_files();
    if (fault_ == InjectedFault::none) check_summary();
    if (fault_ == InjectedFault::none) check_solve(dice_.below(static_cast<int>(expected_.size())));
    if (fault_ == InjectedFault::none) check_solve(expected_.size() - 1);
  }

 private:
  /// The pipe holds the whole text, and has no writer left.
  void fill_pipe() {
    const TestFile& file = dataset_.inputs.back();
    if (!file.is_pipe) return;
    std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0) throw batch::FileError(file.path, "make", errno);
    pipe_ = batch::Descriptor(ends[0]);
    const batch::Descriptor writer(ends[1]);
    ::fcntl(ends[1], F_SETPIPE_SZ, 1 << 20);
    batch::write_all(ends[1], file.text, file.path);
    fs::create_directories("p");
    fs::remove(file.path);
    fs::create_symlink(fmt::format("/proc/self/fd/{}", ends[0]), file.path);
  }

  void run_shard(int shard) {
    fill_pipe();
    BatchOptions options = dataset_.options;
    options.shard_index = shard;
    options.stop = &stop_;
    if (fault_ == InjectedFault::stop) stop_at_ = dice_.below(dice_.pick({3, 30}));
    const BatchSummary summary =
        dice_.one_in(10) ? run_as_library(options) : run_with_limits(options);
    if (summary.stopped && !stop_) throw Difference("the summary tells of a stop");
    has_stopped_ = has_stopped_ || summary.stopped;
    for (const auto count : kCounts) summary_.*count += summary.*count;
  }

  void take(const Row& row) {
    rows_.push_back(row);
    if (rows_.size() >= stop_at_) stop_ = true;
  }

  BatchSummary run_as_library(BatchOptions options) {
    const auto on_row = [&](const Row& row) { take(row); };
    try {
      run_batch({.paths = options.paths, .fields = {"colour"}}, on_row);
      throw Difference("an unknown field is taken");
    } catch (const std::invalid_argument&) {  // NOLINT(bugprone-empty-catch): that is right
    }
    if (dice_.one_in(2)) {
      options.on_warning = [&](std::string_view path, const Warning& warning) {
        warnings_ += describe(std::string(path), warning);
      };
    }
    receives_warnings_ = receives_warnings_ && options.on_warning;
    return run_batch(options, on_row);
  }

  BatchSummary run_with_limits(const BatchOptions& options) {
    // A formatted row is its index in `formatted`, since any thread may format a row.
    std::mutex mutex;
    std::vector<Row> formatted;
    bool has_started = false;
    batch::Listener listener{.on_start = [&] { has_started = true; }};
    if (dice_.one_in(2)) {
      listener.format = [&](std::string& text, const Row& row) {
        const std::lock_guard lock(mutex);
        text += fmt::format("{} ", formatted.size());
        formatted.push_back(row);
      };
    }
    listener.on_rows = [&](const batch::Rows& rows) {
      if (!has_started) throw Difference("rows come before the start");
      const std::lock_guard lock(mutex);
      std::istringstream indices(rows.text);
      for (std::size_t index = 0; indices >> index;) take(formatted.at(index));
      if (!listener.format) std::ranges::for_each(rows.kept, [&](const Row& row) { take(row); });
      for (const auto& one : rows.warnings) warnings_ += describe(one.path, one.warning);
    };
    return batch::run(options, listener, dataset_.limits);
  }

  [[nodiscard]] bool is_injected_error(const Row& row) const {
    const auto says = [&](const char* words) {
      return row.message.find(words) != std::string::npos;
    };
    return (fault_ == InjectedFault::no_memory && says("not enough memory")) ||
           (fault_ == InjectedFault::no_tmpdir && says("see TMPDIR"));
  }

  void check_rows() {
    std::span<const Row> rest = rows_;
    for (std::size_t k = 0; k < expected_.size(); ++k) {
      const TestFile& file = dataset_.inputs[k];
      const auto end =
          std::ranges::find_if(rest, [&](const Row& row) { return row.path != file.path; });
      const std::span<const Row> own(rest.begin(), end);
      rest = rest.subspan(own.size());
      if (own.empty() && !rest.empty()) break;
      check_rows_of(file, expected_[k], own, has_stopped_ && rest.empty());
    }
    if (!rest.empty())
      throw Difference("{} has a row out of order: {}", rest[0].path, rest[0].message);
  }

  void check_rows_of(const TestFile& file, const Expected& expected, std::span<const Row> rows,
                     bool may_be_truncated) const {
    const bool gives_early_rows = file.is_pipe && !(dataset_.options.force && file.in_output);
    const bool is_rejected = !rows.empty() && !rows.back().answer;
    // A long pipe gives its first rows before its error is known.
    const std::vector<SolvedCase>& cases = expected.solved.cases;
    const bool has_error = is_rejected || expected.solved.error;
    for (std::size_t k = 0; gives_early_rows && has_error && !rows.empty() && rows[0].answer; ++k) {
      if (k == cases.size() || rows[0].answer != cases[k].value || rows[0].case_number != k + 1)
        throw Difference("{} has the early row {}", file.path, describe(rows[0]));
      rows = rows.subspan(1);
    }
    const bool needs_no_tmpdir = gives_early_rows && fault_ == InjectedFault::no_tmpdir;
    if (rows.size() == 1 && is_injected_error(rows[0]) && !needs_no_tmpdir) return;
    if (rows.size() > expected.rows.size() ||
        (rows.size() < expected.rows.size() && !may_be_truncated))
      throw Difference("{} has {} rows for {}", file.path, rows.size(), expected.rows.size());
    for (std::size_t k = 0; k < rows.size(); ++k) {
      Row right = expected.rows[k];
      if (gives_early_rows && k + 1 < expected.rows.size())
        right.warnings = std::min(right.warnings, rows[k].warnings);
      // The case at which corruption is detected depends on the size of the reads.
      if (!file.expected_error.empty()) right.case_number = rows[k].case_number;
      const bool has_message = right.message.empty()
                                   ? rows[k].message.empty()
                                   : rows[k].message.find(right.message) != std::string::npos;
      if (describe(rows[k]) != describe(right) || !has_message)
        throw Difference("{} has the row\n{} {}\nfor\n{} {}", file.path, describe(rows[k]),
                         rows[k].message, describe(right), right.message);
    }
  }

  /// After an injected fault, each file is either as it was or as it should be.
  void check_files() const {
    std::map<std::string, std::string> right = dataset_.files;
    for (const Expected& one : expected_) {
      if (!one.written.empty()) right[one.written] = one.solved.answers();
    }
    std::size_t found = 0;
    for (const auto& entry : fs::recursive_directory_iterator(".")) {
      if (entry.is_symlink() || entry.is_directory()) continue;
      const std::string path = entry.path().lexically_normal();
      std::ostringstream bytes;
      bytes << std::ifstream(path, std::ios::binary).rdbuf();
      ++found;
      if (right.contains(path) && right.at(path) == bytes.str()) continue;
      const auto old = dataset_.files.find(path);
      const bool is_new = old == dataset_.files.end();
      if (is_new ? fault_ == InjectedFault::wrong_kernel
                 : fault_ != InjectedFault::none && old->second == bytes.str())
        continue;
      throw Difference("{} holds\n{}", path, bytes.str());
    }
    if (fault_ == InjectedFault::none && found != right.size())
      throw Difference("an answer file is missing");
  }

  void check_summary() const {
    BatchSummary right{.files = expected_.size()};
    std::string warnings;
    for (std::size_t k = 0; k < expected_.size(); ++k) {
      right.written += expected_[k].written.empty() ? 0 : 1;
      right.warnings += expected_[k].solved.warning_count;
      for (const Warning& warning : expected_[k].solved.warnings)
        warnings += describe(dataset_.inputs[k].path, warning);
    }
    for (const Row& row : rows_) {
      right.cases += row.answer ? 1 : 0;
      right.failures += row.failed ? 1 : 0;
      right.matched += row.status == Status::match ? 1 : 0;
      right.wrong_answers += row.status == Status::mismatch && row.failed ? 1 : 0;
      right.missing_answers += row.status == Status::missing ? 1 : 0;
      const bool is_orphan = row.message.ends_with("a test may be lost");
      right.orphan_answers += is_orphan ? 1 : 0;
      right.bad_inputs += row.status == Status::error && !row.answer && !is_orphan ? 1 : 0;
      right.replaced += row.message.ends_with("; replaced") ? 1 : 0;
    }
    for (const auto count : kCounts) {
      if (summary_.*count != right.*count)
        throw Difference("the summary counts {} for {}", summary_.*count, right.*count);
    }
    if (receives_warnings_ && warnings_ != warnings)
      throw Difference("the warnings are\n{}for\n{}", warnings_, warnings);
  }

  /// Checks the code path of `gridbfs solve`.
  void check_solve(std::size_t index) {
    const TestFile& file = dataset_.inputs[index];
    const Solved& right = expected_[index].solved;
    if (!file.expected_error.empty()) return;
    fill_pipe();
    batch::Resources resources(dataset_.options, dataset_.limits);
    std::string printed;
    text::Warnings warnings;
    const auto print = [&](std::string_view text) { printed += text; };
    const auto error = write_answers(resources, batch::open_path(file.path), print, warnings);
    const bool is_right =
        right.error
            ? error && error->message.ends_with(right.error->message) &&
                  (file.is_pipe ? right.answers().starts_with(printed) : printed.empty())
            : !error && printed == right.answers() && warnings.count() == right.warning_count;
    if (!is_right) throw Difference("solving {} prints\n{}", file.path, printed);
    if (resources.budget.used() != 0) throw Difference("a reservation is not released");
  }

  using S = BatchSummary;
  static constexpr std::array kCounts{&S::files,           &S::cases,          &S::failures,
                                      &S::written,         &S::write_failures, &S::warnings,
                                      &S::matched,         &S::replaced,       &S::wrong_answers,
                                      &S::missing_answers, &S::bad_inputs,     &S::orphan_answers};

  ScratchDirectory scratch_;
  Dice& dice_;
  Dataset dataset_;
  InjectedFault fault_;
  std::vector<Expected> expected_;
  batch::Descriptor pipe_;
  std::vector<batch::Descriptor> used_descriptors_;
  std::atomic<bool> stop_ = false;
  std::size_t stop_at_ = SIZE_MAX;
  bool has_stopped_ = false;
  bool receives_warnings_ = true;
  std::vector<Row> rows_;
  std::string warnings_;
  BatchSummary summary_;
};

}  // namespace

std::string first_engine_difference(Dice& dice) {
  try {
    Trial(dice).run();
  } catch (const std::exception& difference) {
    return difference.what();
  }
  return {};
}

}  // namespace gridbfs::test
