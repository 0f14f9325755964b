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

/// The right answer to a case, and for each mistake whether a solution that makes it fails there.
struct Exposed {
  std::int64_t answer = 0;
  std::vector<bool> mistakes;
};

Exposed exposed_by(const TestCase& one) {
  const Solved problem = one.solve();
  Exposed exposed{problem.right().value, {}};
  for (const Mistake& mistake : mistakes_of(*one.puzzle))
    exposed.mistakes.push_back(!problem.accepts(mistake.solve(problem.grid(), 0)));
  return exposed;
}

/// The forms of a mistake that no case has exposed so far. Any thread may try a case.
class LiveForms {
 public:
  explicit LiveForms(const Mistake& mistake)
      : mistake_(mistake), forms_(mistake.passing == nullptr ? 0 : mistake.forms) {
    std::iota(forms_.begin(), forms_.end(), 0);
  }

  void try_on(core::Grid grid) {
    const std::vector<int> tried = forms();
    if (tried.empty()) return;
    const std::vector<int> passing = mistake_.passing(grid, tried);
    if (passing.size() == tried.size()) return;
    const std::scoped_lock lock(mutex_);
    std::erase_if(forms_, [&](int form) { return !std::ranges::binary_search(passing, form); });
  }

  [[nodiscard]] std::vector<int> forms() const {
    const std::scoped_lock lock(mutex_);
    return forms_;
  }

 private:
  const Mistake& mistake_;
  mutable std::mutex mutex_;
  std::vector<int> forms_;
};

/// What one puzzle's cases are worth.
class Audit {
 public:
  Audit(const core::Puzzle& puzzle, bool only_duplicates)
      : puzzle_(puzzle),
        mistakes_(only_duplicates ? std::span<const Mistake>() : mistakes_of(puzzle)),
        exposures_(mistakes_.size()),
        live_(mistakes_.begin(), mistakes_.end()) {}

  /// Any thread may call this.
  void try_all_forms(const TestCase& one) {
    for (LiveForms& forms : live_) forms.try_on(one.input.view());
  }

  void add(const TestCase& one, const Exposed& exposed) {
    const int n = one.input.n;
    ++cases_;
    sizes_.insert(n);
    answers_.insert(exposed.answer);
    const auto [first, is_new] = seen_.emplace(fingerprint(one.input), one.place());
    if (!is_new && (++duplicates_ <= kNamedDuplicates || mistakes_.empty()))
      named_duplicates_ +=
          printable(fmt::format("  {} repeats {}", one.place(), first->second)) + '\n';
    for (std::size_t k = 0; k < exposures_.size(); ++k) {
      Exposure& exposure = exposures_[k];
      if (!exposed.mistakes[k] || (exposure.cases++ > 0 && exposure.n <= n)) continue;
      exposure.n = n;
      exposure.smallest = fmt::format("{} (N={})", one.place(), n);
    }
  }

  [[nodiscard]] std::vector<std::string_view> survivors() const {
    std::vector<std::string_view> names;
    for (std::size_t k = 0; k < mistakes_.size(); ++k) {
      if (survives(k)) names.push_back(mistakes_[k].name);
    }
    return names;
  }

  [[nodiscard]] std::string text() const {
    if (mistakes_.empty()) {
      return fmt::format("{}: {}, {}\n{}", puzzle_.name, counted(cases_, "case"),
                         counted(duplicates_, "duplicate"), named_duplicates_);
    }
    std::string out = fmt::format(
        "{}: {}, N from {} to {} (the contest's is {} to {}), answers from {} to {}, {}\n{}",
        puzzle_.name, counted(cases_, "case"), *sizes_.begin(), *sizes_.rbegin(),
        puzzle_.syntax.contest_min_n, puzzle_.syntax.contest_max_n, *answers_.begin(),
        *answers_.rbegin(), counted(duplicates_, "duplicate"), named_duplicates_);
    if (duplicates_ > kNamedDuplicates)
      out += fmt::format("  the list is cut; --duplicates shows the other {} too\n",
                         duplicates_ - kNamedDuplicates);
    report::Table table({{"known mistake", '<', 18},
                         {"", '<'},
                         {"cases", '>', 6},
                         {"the smallest that exposes it", '<', 0, 2}});
    for (std::size_t k = 0; k < mistakes_.size(); ++k) {
      const Exposure exposure = survives(k) ? Exposure() : exposures_[k];
      table.add({std::string(mistakes_[k].name), std::string(mistakes_[k].description),
                 std::to_string(exposure.cases), printable(exposure.smallest)});
    }
    out += '\n' + table.text() + surviving_forms();
    const std::vector<std::string_view> missed = survivors();
    if (missed.empty())
      return out + fmt::format("\nall {} known mistakes are exposed\n", mistakes_.size());
    return out + fmt::format(
                     "\n{} of {} known mistakes {}: {}\n'gridbfs gen {} --suite --out DIR' writes "
                     "cases that expose them all\n",
                     missed.size(), mistakes_.size(), missed.size() == 1 ? "survives" : "survive",
                     fmt::join(missed, ", "), puzzle_.name);
  }

 private:
  static constexpr std::size_t kNamedDuplicates = 10;

  struct Exposure {
    std::size_t cases = 0;
    int n = 0;
    std::string smallest = "none: it survives";
  };

  [[nodiscard]] bool survives(std::size_t k) const {
    return exposures_[k].cases == 0 || !live_[k].forms().empty();
  }

  [[nodiscard]] std::string surviving_forms() const {
    std::string out;
    for (std::size_t k = 0; k < mistakes_.size(); ++k) {
      const std::vector<int> forms = live_[k].forms();
      if (forms.empty()) continue;
      out += fmt::format("\n{} survives in {} of its {} forms, such as a solution that\n  {}\n",
                         mistakes_[k].name, forms.size(), mistakes_[k].forms,
                         mistakes_[k].example(forms));
    }
    return out;
  }

  const core::Puzzle& puzzle_;
  std::span<const Mistake> mistakes_;
  std::vector<Exposure> exposures_;  ///< of each mistake's form 0
  std::deque<LiveForms> live_;
  std::size_t cases_ = 0;
  std::set<int> sizes_;
  std::set<std::int64_t> answers_;
  std::unordered_map<std::size_t, std::string> seen_;  ///< the first place of each hash of values
  std::size_t duplicates_ = 0;
  std::string named_duplicates_;
};

}  // namespace

bool audit(const BatchOptions& options, bool only_duplicates) {
  Pool pool(options.threads);
  std::map<std::string_view, Audit> audits;
  const BatchSummary summary = load_test_set(options, [&](std::span<const TestCase> cases) {
    show_status(printable(cases.front().path));
    for (const TestCase& one : cases)
      audits.try_emplace(one.puzzle->name, *one.puzzle, only_duplicates);
    std::vector<Exposed> exposed(cases.size());
    pool.for_each(only_duplicates ? 0 : cases.size(), [&](std::size_t k) {
      exposed[k] = exposed_by(cases[k]);
      audits.at(cases[k].puzzle->name).try_all_forms(cases[k]);
    });
    for (std::size_t k = 0; k < cases.size(); ++k)
      audits.at(cases[k].puzzle->name).add(cases[k], exposed[k]);
  });
  bool is_well = summary.failures == 0;
  for (const char* gap = ""; const auto& [puzzle, one] : audits) {
    print(std::exchange(gap, "\n") + one.text());
    is_well = is_well && one.survivors().empty();
  }
  return is_well;
}

}  // namespace gridbfs::batch::grading
