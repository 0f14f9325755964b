// `gridbfs audit`: mutation testing of a test set. Each known mistake is a mutant solver, and it
// "survives" if no case exposes it. The audit also finds duplicate cases.
#include <deque>
#include <map>
#include <mutex>
#include <set>
#include <unordered_map>

#include "batch/commands/grading.hpp"
#include "batch/grading/mistakes.hpp"
#include "batch/report/table.hpp"
#include "batch/system/terminal.hpp"

namespace gridbfs::batch::grading {
namespace {

/// A case's right answer, and for each mistake whether the case exposes its variant 0.
struct CaseResult {
  std::int64_t answer = 0;
  std::vector<bool> exposes;
};

/// How well the cases so far cover one mistake.
struct Coverage {
  explicit Coverage(const Mistake& known)
      : mistake(known), variants(known.passing == nullptr ? 0 : known.variants) {
    std::iota(variants.begin(), variants.end(), 0);
  }

  /// Removes the variants that the case exposes. Thread-safe.
  void try_variants(core::Grid grid) {
    std::unique_lock lock(mutex);
    if (variants.empty()) return;
    const std::vector<int> tried = variants;
    lock.unlock();
    const std::vector<int> passing = mistake.passing(grid, tried);
    if (passing.size() == tried.size()) return;
    lock.lock();
    std::erase_if(variants, [&](int k) { return !std::ranges::binary_search(passing, k); });
  }

  [[nodiscard]] bool survives() const { return cases == 0 || !variants.empty(); }

  const Mistake& mistake;
  std::mutex mutex;
  std::vector<int> variants;  ///< not yet exposed; tracked only if the mistake has `passing`
  std::size_t cases = 0;      ///< that expose variant 0
  int smallest_n = 0;         ///< of those cases
  std::string smallest;       ///< the path and N of the smallest
};

/// The audit of one puzzle's cases.
class Audit {
 public:
  Audit(const core::Puzzle& puzzle, bool only_duplicates) : puzzle_(puzzle) {
    if (only_duplicates) return;
    for (const Mistake& mistake : mistakes_of(puzzle)) coverage_.emplace_back(mistake);
  }

  /// Tries every mistake on the case. Thread-safe.
  CaseResult evaluate(const TestCase& test) {
    const SolvedInput problem = test.solve();
    CaseResult result{problem.expected().value, {}};
    for (Coverage& coverage : coverage_) {
      result.exposes.push_back(!problem.accepts(coverage.mistake.solve(problem.grid(), 0)));
      coverage.try_variants(problem.grid());
    }
    return result;
  }

  /// Call in the order of the cases, so that the report is the same for any number of threads.
  void add(const TestCase& test, const CaseResult& result) {
    const int n = test.input.n;
    ++cases_;
    sizes_.insert(n);
    answers_.insert(result.answer);
    const auto [first, is_new] = seen_.emplace(fingerprint(test.input), test.label());
    if (!is_new && (++duplicates_ <= kListedDuplicates || coverage_.empty()))
      duplicate_list_ += printable("  " + test.label() + " repeats " + first->second) + '\n';
    for (std::size_t k = 0; k < coverage_.size(); ++k) {
      Coverage& coverage = coverage_[k];
      if (!result.exposes[k] || (coverage.cases++ > 0 && coverage.smallest_n <= n)) continue;
      coverage.smallest_n = n;
      coverage.smallest = fmt::format("{} (N={})", test.label(), n);
    }
  }

  /// Prints the report. Returns true if no mistake survives.
  [[nodiscard]] bool print_report() const {
    print("{}: {}, ", puzzle_.name, counted(cases_, "case"));
    if (!coverage_.empty())
      print("N from {} to {} (the contest's is {} to {}), answers from {} to {}, ", *sizes_.begin(),
            *sizes_.rbegin(), puzzle_.syntax.contest_min_n, puzzle_.syntax.contest_max_n,
            *answers_.begin(), *answers_.rbegin());
    print("{}\n{}", counted(duplicates_, "duplicate"), duplicate_list_);
    if (coverage_.empty()) return true;
    if (duplicates_ > kListedDuplicates)
      print("  the list is cut; --duplicates shows the other {} too\n",
            duplicates_ - kListedDuplicates);

    report::Table table({{"known mistake", '<', 18},
                         {"", '<'},
                         {"cases", '>', 6},
                         {"the smallest that exposes it", '<', 0, 2}});
    std::vector<std::string_view> survivors;
    std::string notes;
    for (const Coverage& coverage : coverage_) {
      const Mistake& mistake = coverage.mistake;
      table.add({std::string(mistake.name), std::string(mistake.description),
                 std::to_string(coverage.survives() ? 0 : coverage.cases),
                 coverage.survives() ? "none: it survives" : printable(coverage.smallest)});
      if (coverage.survives()) survivors.push_back(mistake.name);
      if (coverage.variants.empty()) continue;
      notes += fmt::format(
          "\n{} survives in {} of its {} variants, such as a solution that\n  {}\n", mistake.name,
          coverage.variants.size(), mistake.variants, mistake.example(coverage.variants));
    }
    print("\n{}{}\n", table.text(), notes);
    if (survivors.empty()) {
      print("all {} known mistakes are exposed\n", coverage_.size());
      return true;
    }
    print("{} of {} known mistakes {}: {}\n", survivors.size(), coverage_.size(),
          survivors.size() == 1 ? "survives" : "survive", fmt::join(survivors, ", "));
    print("'gridbfs gen {} --suite --out DIR' writes cases that expose them all\n", puzzle_.name);
    return false;
  }

 private:
  static constexpr std::size_t kListedDuplicates = 10;

  const core::Puzzle& puzzle_;
  std::deque<Coverage> coverage_;  ///< empty if only duplicates are wanted
  std::size_t cases_ = 0;
  std::set<int> sizes_;
  std::set<std::int64_t> answers_;
  std::unordered_map<std::size_t, std::string> seen_;  ///< the first case with each fingerprint
  std::size_t duplicates_ = 0;
  std::string duplicate_list_;
};

}  // namespace

bool audit(const BatchOptions& options, bool only_duplicates) {
  Pool pool(options.threads);
  std::map<std::string_view, Audit> audits;
  const BatchSummary summary = load_test_set(options, [&](std::span<const TestCase> cases) {
    show_status(printable(cases.front().path));
    for (const TestCase& test : cases)
      audits.try_emplace(test.puzzle->name, *test.puzzle, only_duplicates);
    std::vector<CaseResult> results(cases.size());
    pool.for_each(only_duplicates ? 0 : cases.size(), [&](std::size_t k) {
      results[k] = audits.at(cases[k].puzzle->name).evaluate(cases[k]);
    });
    for (std::size_t k = 0; k < cases.size(); ++k)
      audits.at(cases[k].puzzle->name).add(cases[k], results[k]);
  });
  bool ok = summary.failures == 0;
  for (const char* gap = ""; const auto& [puzzle, puzzle_audit] : audits) {
    print(std::exchange(gap, "\n"));
    if (!puzzle_audit.print_report()) ok = false;
  }
  return ok;
}

}  // namespace gridbfs::batch::grading
