// `gridbfs judge`: runs programs on every case of a test set, and prints their verdicts.
#include <map>

#include "batch/commands/grading.hpp"
#include "batch/engine/loader.hpp"
#include "batch/grading/failure_finder.hpp"
#include "batch/report/table.hpp"
#include "batch/system/terminal.hpp"

namespace gridbfs::batch::grading {
namespace {

/// How one program has done so far.
struct Score {
  void add(const RunResult& result, const TestCase& test) {
    ++cases;
    add_output(result);
    worst_seconds = std::max(worst_seconds, result.cpu_seconds);
    total_seconds += result.cpu_seconds;
    peak_bytes = std::max(peak_bytes, result.peak_bytes);
    if (result.failure == Failure::none) {
      ++passed;
    } else if (!smallest || test.input.n < smallest->input.n) {
      smallest = test;
      failed_run = result;
    }
  }

  void add_output(const RunResult& result) {
    ++outputs;
    has_varied = has_varied || (outputs > 1 && result.output_hash != last_output_hash);
    last_output_hash = result.output_hash;
  }

  /// If the failures suggest that the program uses files in place of standard input and output,
  /// returns the flags to try. Otherwise returns nothing.
  [[nodiscard]] std::string file_hint(const RunOptions& rules) const {
    constexpr std::size_t kMinOutputs = 3;
    const bool is_explained = failed_run.has_hint || failed_run.has_cause;
    if (failed_run.gave_no_answer() && passed == 0 && !is_explained)
      return "it passes no case; " + suggest_file_flags(rules);
    if (failed_run.failure == Failure::wrong_answer && outputs >= kMinOutputs && !has_varied)
      return "it gives one output for every input; " + suggest_file_flags(rules);
    return {};
  }

  [[nodiscard]] bool has_started() const { return start_error.empty(); }
  [[nodiscard]] bool has_failed() const { return smallest || !has_started(); }

  std::string start_error;  ///< why the program cannot be started; empty if it can
  std::size_t cases = 0;
  std::size_t passed = 0;
  double worst_seconds = 0;
  double total_seconds = 0;
  std::size_t peak_bytes = 0;
  std::optional<TestCase> smallest;  ///< the first of the smallest cases that the program failed
  RunResult failed_run;              ///< the result on that case
  std::size_t outputs = 0;           ///< includes the extra runs of the diagnosis
  std::size_t last_output_hash = 0;
  bool has_varied = false;  ///< whether any two outputs differed
  ResultsByInput results;   ///< kept only for the diagnosis that follows the table
};

class Judge {
 public:
  Judge(const Programs& programs, bool fail_fast, report::Format format, int threads)
      : grader_(programs, threads),
        fail_fast_(fail_fast),
        format_(format),
        scores_(grader_.names().size()) {}

  /// Runs every program on every case in parallel, and records the results in order.
  void run(std::span<const TestCase> cases) {
    show_status(printable("judging " + cases.front().label()));
    std::vector<std::optional<SolvedInput>> problems(cases.size());
    grader_.pool().for_each(cases.size(), [&](std::size_t k) { problems[k] = cases[k].solve(); });
    const std::size_t programs = scores_.size();
    std::vector<RunResult> results(programs * cases.size());
    std::vector<std::string> start_errors(results.size());
    const auto run_one = [&](std::size_t k) {
      if (is_dropped(scores_[k % programs])) return;
      try {
        results[k] = grader_.test(k % programs, *problems[k / programs]);
      } catch (const core::KernelError& error) {
        throw error.in(cases[k / programs].path, cases[k / programs].number);
      } catch (const CannotStart& error) {
        start_errors[k] = error.what();
      }
      std::string().swap(results[k].output);  // Many outputs would not fit in memory.
    };
    grader_.pool().for_each(results.size(), run_one);
    for (std::size_t k = 0; k < results.size(); ++k) {
      if (results.size() > 1 && grader_.needs_rerun(results[k].failure)) run_one(k);
      if (grader_.is_stopped()) throw std::runtime_error("interrupted");
      Score& score = scores_[k % programs];
      if (score.has_started()) score.start_error = start_errors[k];
      if (!is_dropped(score)) record(k % programs, cases[k / programs], results[k]);
    }
    if (std::ranges::none_of(scores_, &Score::has_started)) require_all_started();
  }

  /// Runs the smallest case alone, and then one case for each thread at a time. So a program that
  /// fails wastes little, and the result is the same for any number of threads.
  void run_from_small_to_large(std::multimap<int, TestCase> by_size) {
    std::size_t count = 1;
    while (!by_size.empty() && !std::ranges::all_of(scores_, &Score::has_failed)) {
      std::vector<TestCase> cases(std::min(count, by_size.size()));
      for (TestCase& test : cases) test = std::move(by_size.extract(by_size.begin()).mapped());
      run(cases);
      count = grader_.pool().threads();
    }
  }

  /// Prints the table, if that is the format. Returns true if every program has passed, and throws
  /// if one could not be started.
  bool finish() {
    const bool is_table = format_ == report::Format::text;
    if (is_table && has_results_) print(table());
    for (std::size_t program = 0; program < scores_.size(); ++program) {
      if (is_table) {
        explain(program);
      } else if (const auto hint = scores_[program].file_hint(grader_.rules()); !hint.empty()) {
        say("{}: {}", printable(grader_.names()[program]), hint);
      }
    }
    require_all_started();
    return std::ranges::none_of(scores_, &Score::has_failed);
  }

 private:
  void require_all_started() const {
    std::vector<std::string> errors;
    for (const Score& score : scores_) {
      if (!score.has_started()) errors.push_back(score.start_error);
    }
    if (errors.empty()) return;
    for (std::size_t k = 0; k + 1 < errors.size(); ++k) say("gridbfs: {}", errors[k]);
    throw std::runtime_error(errors.back());
  }

  [[nodiscard]] bool is_dropped(const Score& score) const {
    return !score.has_started() || (fail_fast_ && score.has_failed());
  }

  void record(std::size_t program, const TestCase& test, RunResult& result) {
    scores_[program].add(result, test);
    const bool is_first_row = !std::exchange(has_results_, true);
    if (format_ == report::Format::text) {
      std::string().swap(result.errors);
      scores_[program].results.emplace(fingerprint(test.input), std::move(result));
      return;
    }
    const bool is_csv = format_ == report::Format::csv;
    if (is_csv && is_first_row) print("program,path,case,verdict,cpu_seconds,peak_bytes,message\n");
    const auto field = [&](std::string_view text) { return report::field(format_, text); };
    print(fmt::runtime(is_csv ? "{},{},{},{},{:.6f},{},{}\n"
                              : R"({{"program":{},"path":{},"case":{},"verdict":{},)"
                                R"("cpu_seconds":{:.6f},"peak_bytes":{},"message":{}}})"
                                "\n"),
          field(grader_.names()[program]), field(test.path), test.number,
          field(verdict_of(result.failure)), result.cpu_seconds, result.peak_bytes,
          field(result.reason));
  }

  [[nodiscard]] std::string table() const {
    report::Table table({{"program", '<'},
                         {"passed", '>', 11, 2},
                         {"worst CPU", '>', 9, 2},
                         {"total CPU", '>', 9, 2},
                         {"peak memory", '>', 11, 2},
                         {"verdict", '<', 0, 2}});
    for (std::size_t program = 0; const Score& score : scores_) {
      std::string verdict(verdict_of(score.failed_run.failure));
      if (score.smallest)
        verdict += " on " + score.smallest->label() + ": " + score.failed_run.reason;
      if (!score.has_started()) verdict = "cannot be started";
      table.add({printable(grader_.names()[program++]),
                 fmt::format("{} of {}", score.passed, score.cases),
                 report::duration(score.worst_seconds), report::duration(score.total_seconds),
                 report::rounded(static_cast<double>(score.peak_bytes) / (1 << 20)) + " MB",
                 printable(verdict)});
    }
    return table.text();
  }

  /// Prints the diagnosis of a program's failure. A program that --fail-fast dropped is not rerun.
  void explain(std::size_t program) {
    Score& score = scores_[program];
    if (!score.smallest || !score.has_started()) return;
    const TestCase& test = *score.smallest;
    print("\n{}: its smallest failing case is {} (N={})\n", printable(grader_.names()[program]),
          printable(test.label()), test.input.n);
    std::string mistake;
    if (!fail_fast_ && (score.passed > 0 || score.failed_run.failure != Failure::time_out)) {
      show_status("looking for a known mistake...");
      const std::vector<NamedCase> cases = suite(*test.puzzle);
      FailureFinder finder(*test.puzzle, grader_, program);
      std::vector<TestRun> runs = finder.run_suite(cases, score.results);
      const bool has_whole_suite = runs.size() == cases.size();
      for (const TestRun& run : runs) score.add_output(run.result);
      runs.push_back({test.input, score.failed_run});
      mistake = known_mistake(*test.puzzle, runs, has_whole_suite);
    }
    if (const auto hint = score.file_hint(grader_.rules()); !hint.empty()) print("  {}\n", hint);
    if (!mistake.empty()) print("  " + mistake + '\n');
  }

  Grader grader_;
  bool fail_fast_;
  report::Format format_;
  std::vector<Score> scores_;
  bool has_results_ = false;
};

}  // namespace

bool judge(const Programs& programs, bool fail_fast, report::Format format,
           const BatchOptions& options) {
  Judge judge(programs, fail_fast, format, options.threads);
  std::multimap<int, TestCase> by_size;
  const BatchSummary summary = load_test_set(options, [&](std::span<TestCase> cases) {
    if (!fail_fast) return judge.run(cases);
    for (TestCase& test : cases) by_size.emplace(test.input.n, std::move(test));
  });
  judge.run_from_small_to_large(std::move(by_size));
  return judge.finish() && summary.failures == 0;
}

}  // namespace gridbfs::batch::grading
