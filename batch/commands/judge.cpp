#include <map>

#include "batch/commands/grading.hpp"
#include "batch/engine/loader.hpp"
#include "batch/grading/advice.hpp"
#include "batch/grading/tester.hpp"
#include "batch/report/table.hpp"
#include "batch/system/terminal.hpp"

namespace gridbfs::batch::grading {
namespace {

/// How one program has done so far.
struct Score {
  void add(const Trial& trial, const TestCase& one) {
    ++cases;
    add_output(trial);
    worst_seconds = std::max(worst_seconds, trial.cpu_seconds);
    total_seconds += trial.cpu_seconds;
    peak_bytes = std::max(peak_bytes, trial.peak_bytes);
    if (trial.failure == Failure::none) {
      ++passed;
    } else if (!smallest || one.input.n < smallest->input.n) {
      smallest = one;
      failure = trial;
    }
  }

  void add_output(const Trial& trial) {
    ++outputs;
    has_varied = has_varied || (outputs > 1 && trial.output_hash != last_output);
    last_output = trial.output_hash;
  }

  /// Returns true if it has failed in a way that its search can hardly explain.
  [[nodiscard]] bool seems_to_use_files() const {
    constexpr std::size_t kFewestOutputs = 3;
    const bool gives_no_answer =
        failure.failure == Failure::crash || failure.failure == Failure::malformed_output;
    if (gives_no_answer) return passed == 0 && !failure.has_hint;
    return failure.failure == Failure::wrong_answer && outputs >= kFewestOutputs && !has_varied;
  }

  std::string start_fault;  ///< why it cannot be started, if it cannot
  std::size_t cases = 0;
  std::size_t passed = 0;
  double worst_seconds = 0;
  double total_seconds = 0;
  std::size_t peak_bytes = 0;
  std::optional<TestCase> smallest;  ///< the first of the smallest cases that it failed
  Trial failure;                     ///< on that case
  std::size_t outputs = 0;           ///< They include those of the diagnosis.
  std::size_t last_output = 0;       ///< its hash
  bool has_varied = false;
  Trials trials;  ///< they are kept only for the table's diagnosis
};

class Judge {
 public:
  Judge(const Programs& programs, bool fail_fast, report::Format format, int threads)
      : grader_(programs, threads),
        fail_fast_(fail_fast),
        format_(format),
        scores_(grader_.names().size()) {}

  /// Runs the programs on the cases, all at once, and records the trials in order.
  void run(std::span<const TestCase> cases) {
    show_status(printable("judging " + cases.front().place()));
    std::vector<std::optional<Solved>> problems(cases.size());
    grader_.pool().for_each(cases.size(), [&](std::size_t k) { problems[k] = cases[k].solve(); });
    const std::size_t programs = scores_.size();
    std::vector<Trial> trials(programs * cases.size());
    std::vector<std::string> start_faults(trials.size());
    const auto test = [&](std::size_t k) {
      if (is_dropped(scores_[k % programs])) return;
      try {
        trials[k] = grader_.test(k % programs, *problems[k / programs]);
      } catch (const core::KernelFault& fault) {
        throw fault.in(cases[k / programs].path, cases[k / programs].number);
      } catch (const CannotStart& fault) {
        start_faults[k] = fault.what();
      }
      std::string().swap(trials[k].output);  // Many outputs would not fit in memory.
    };
    grader_.pool().for_each(trials.size(), test);
    for (std::size_t k = 0; k < trials.size(); ++k) {
      if (trials.size() > 1 && grader_.is_doubtful(trials[k].failure)) test(k);
      if (grader_.is_stopped()) throw std::runtime_error("interrupted");
      Score& score = scores_[k % programs];
      if (score.start_fault.empty()) score.start_fault = start_faults[k];
      if (!is_dropped(score)) record(k % programs, cases[k / programs], trials[k]);
    }
    if (std::ranges::none_of(scores_, &std::string::empty, &Score::start_fault))
      require_all_started();
  }

  /// Runs the smallest case alone, and then one case for each thread at a time. So a program that
  /// fails wastes little, and the result is the same for any number of threads.
  void run_from_small_to_large(std::multimap<int, TestCase> by_size) {
    for (std::size_t count = 1; !by_size.empty() && !std::ranges::all_of(scores_, has_failed);) {
      std::vector<TestCase> cases(std::min(count, by_size.size()));
      for (TestCase& one : cases) one = std::move(by_size.extract(by_size.begin()).mapped());
      run(cases);
      count = grader_.pool().threads();
    }
  }

  /// Prints the table, if that is the format. Returns true if every program has passed.
  bool finish() {
    if (format_ == report::Format::text && has_rows_) {
      print(table());
      for (std::size_t program = 0; program < scores_.size(); ++program) explain(program);
    }
    for (std::size_t program = 0; program < scores_.size(); ++program) {
      if (format_ != report::Format::text && scores_[program].seems_to_use_files())
        say("{}: {}", printable(grader_.names()[program]), advice_on_files(scores_[program]));
    }
    return std::ranges::none_of(scores_, has_failed);
  }

  void require_all_started() const {
    std::vector<std::string> faults;
    for (const Score& score : scores_) {
      if (!score.start_fault.empty()) faults.push_back(score.start_fault);
    }
    if (faults.empty()) return;
    for (std::size_t k = 0; k + 1 < faults.size(); ++k) say("gridbfs: {}", faults[k]);
    throw std::runtime_error(faults.back());
  }

 private:
  static bool has_failed(const Score& score) {
    return score.smallest || !score.start_fault.empty();
  }
  [[nodiscard]] bool is_dropped(const Score& score) const {
    return !score.start_fault.empty() || (fail_fast_ && has_failed(score));
  }

  void record(std::size_t program, const TestCase& one, Trial& trial) {
    scores_[program].add(trial, one);
    const bool is_first_row = !has_rows_;
    has_rows_ = true;
    if (format_ == report::Format::text) {
      std::string().swap(trial.errors);
      scores_[program].trials.emplace(fingerprint(one.input), std::move(trial));
      return;
    }
    const bool is_csv = format_ == report::Format::csv;
    if (is_csv && is_first_row) print("program,path,case,verdict,cpu_seconds,peak_bytes,message\n");
    const auto field = [&](std::string_view text) { return report::field(format_, text); };
    print(fmt::runtime(is_csv ? "{},{},{},{},{:.6f},{},{}\n"
                              : R"({{"program":{},"path":{},"case":{},"verdict":{},)"
                                R"("cpu_seconds":{:.6f},"peak_bytes":{},"message":{}}})"
                                "\n"),
          field(grader_.names()[program]), field(one.path), one.number,
          field(verdict_of(trial.failure)), trial.cpu_seconds, trial.peak_bytes,
          field(trial.reason));
  }

  [[nodiscard]] std::string table() const {
    report::Table table({{"program", '<'},
                         {"passed", '>', 11, 2},
                         {"worst CPU", '>', 9, 2},
                         {"total CPU", '>', 9, 2},
                         {"peak memory", '>', 11, 2},
                         {"verdict", '<', 0, 2}});
    for (std::size_t program = 0; const Score& score : scores_) {
      std::string verdict(verdict_of(score.failure.failure));
      if (score.smallest) verdict += " on " + score.smallest->place() + ": " + score.failure.reason;
      if (!score.start_fault.empty()) verdict = "cannot be started";
      table.add({printable(grader_.names()[program++]),
                 fmt::format("{} of {}", score.passed, score.cases),
                 report::duration(score.worst_seconds), report::duration(score.total_seconds),
                 report::rounded(static_cast<double>(score.peak_bytes) / (1 << 20)) + " MB",
                 printable(verdict)});
    }
    return table.text();
  }

  /// Prints what is known of a program's failure. A program that was dropped is not run again.
  void explain(std::size_t program) {
    Score& score = scores_[program];
    if (!score.smallest || !score.start_fault.empty()) return;
    const TestCase& one = *score.smallest;
    print("\n{}: its smallest failing case is {} (N={})\n", printable(grader_.names()[program]),
          printable(one.place()), one.input.n);
    std::string mistake;
    if (!fail_fast_ && (score.passed > 0 || score.failure.failure != Failure::time_out)) {
      show_status("looking for a known mistake...");
      const std::vector<NamedCase> cases = suite(*one.puzzle);
      std::vector<Finding> runs =
          Tester(*one.puzzle, grader_, program).observe(cases, score.trials);
      const bool has_whole_suite = runs.size() == cases.size();
      for (const Finding& run : runs) score.add_output(run.trial);
      runs.push_back({one.input, score.failure});
      mistake = known_mistake(*one.puzzle, runs, has_whole_suite);
    }
    if (score.seems_to_use_files()) print("  {}\n", advice_on_files(score));
    if (!mistake.empty()) print("  " + mistake + '\n');
  }

  [[nodiscard]] std::string advice_on_files(const Score& score) const {
    const bool is_constant = score.failure.failure == Failure::wrong_answer;
    return fmt::format("it {}; {}",
                       is_constant ? "gives one output for every input" : "passes no case",
                       flags_for_files(grader_.rules()));
  }

  Grader grader_;
  bool fail_fast_;
  report::Format format_;
  std::vector<Score> scores_;
  bool has_rows_ = false;
};

}  // namespace

bool judge(const Programs& programs, bool fail_fast, report::Format format,
           const BatchOptions& options) {
  Judge judge(programs, fail_fast, format, options.threads);
  std::multimap<int, TestCase> by_size;
  const BatchSummary summary = load_test_set(options, [&](std::span<TestCase> cases) {
    if (!fail_fast) return judge.run(cases);
    for (TestCase& one : cases) by_size.emplace(one.input.n, std::move(one));
  });
  judge.run_from_small_to_large(std::move(by_size));
  const bool have_all_passed = judge.finish();
  judge.require_all_started();
  return have_all_passed && summary.failures == 0;
}

}  // namespace gridbfs::batch::grading
