#include <algorithm>
#include <map>
#include <memory>
#include <unordered_map>

#include <fmt/ranges.h>

#include "batch/cli/cases.hpp"
#include "batch/cli/options.hpp"
#include "batch/cli/terminal.hpp"
#include "batch/judge/solved.hpp"
#include "batch/run/pool.hpp"
#include "batch/testset/mistakes.hpp"
#include "kernels/catalog/catalog.hpp"
#include "kernels/text/characters.hpp"

namespace gridbfs::cli {
namespace {

using text::counted;

/// For each of the puzzle's mistakes, whether a solution that makes it fails on the case.
std::vector<bool> exposed_by(const Row& row) {
  const core::Puzzle& puzzle = core::puzzle_named(row.puzzle);
  const judge::Solved problem(puzzle, {row.n, row.values});
  std::vector<bool> exposed;
  for (const testset::Mistake& mistake : testset::mistakes_of(puzzle))
    exposed.push_back(!problem.accepts(mistake.solve(problem.grid(), 0)));
  return exposed;
}

/// What one puzzle's cases are worth.
class Audit {
 public:
  explicit Audit(const core::Puzzle& puzzle)
      : puzzle_(puzzle), mistakes_(testset::mistakes_of(puzzle)), exposures_(mistakes_.size()) {}

  void add(const Row& row, const std::vector<bool>& exposed) {
    ++cases_;
    sizes_.add(row.n);
    answers_.add(row.answer.value_or(0));
    const std::string_view bytes(reinterpret_cast<const char*>(row.values.data()),
                                 row.values.size());
    const auto [first, is_new] = seen_.emplace(std::hash<std::string_view>()(bytes), place_of(row));
    if (!is_new && ++duplicates_ <= kNamedDuplicates)
      named_duplicates_ +=
          text::printable(fmt::format("  {} repeats {}", place_of(row), first->second)) + '\n';
    for (std::size_t k = 0; k < exposures_.size(); ++k) {
      Exposure& exposure = exposures_[k];
      if (!exposed[k] || (exposure.cases++ > 0 && exposure.n <= row.n)) continue;
      exposure.n = row.n;
      exposure.smallest = fmt::format("{} (N={})", place_of(row), row.n);
    }
  }

  [[nodiscard]] std::vector<std::string_view> survivors() const {
    std::vector<std::string_view> names;
    for (std::size_t k = 0; k < mistakes_.size(); ++k) {
      if (exposures_[k].cases == 0) names.push_back(mistakes_[k].name);
    }
    return names;
  }

  [[nodiscard]] std::string text() const {
    std::string out = fmt::format(
        "{}: {}, N from {} to {} (the contest's is {} to {}), answers from {} to {}, {}\n{}\n",
        puzzle_.name, counted(cases_, "case"), sizes_.low, sizes_.high,
        puzzle_.syntax.contest_min_n, puzzle_.syntax.contest_max_n, answers_.low, answers_.high,
        counted(duplicates_, "duplicate"), named_duplicates_);
    const auto length = [](const testset::Mistake& one) { return one.description.size(); };
    const std::size_t width = length(std::ranges::max(mistakes_, {}, length));
    const auto line = [&](auto name, auto description, auto cases, std::string_view smallest) {
      out += fmt::format("{:<18} {:<{}} {:>6}  {}\n", name, description, width, cases,
                         text::printable(smallest));
    };
    line("known mistake", "", "cases", "the smallest that exposes it");
    for (std::size_t k = 0; k < mistakes_.size(); ++k)
      line(mistakes_[k].name, mistakes_[k].description, exposures_[k].cases,
           exposures_[k].smallest);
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

  struct Range {
    void add(std::int64_t value) {
      low = std::min(low, value);
      high = std::max(high, value);
    }

    std::int64_t low = std::numeric_limits<std::int64_t>::max();
    std::int64_t high = 0;
  };

  struct Exposure {
    std::size_t cases = 0;
    int n = 0;
    std::string smallest = "none: it survives";
  };

  const core::Puzzle& puzzle_;
  std::span<const testset::Mistake> mistakes_;
  std::vector<Exposure> exposures_;
  std::size_t cases_ = 0;
  Range sizes_;
  Range answers_;
  std::unordered_map<std::size_t, std::string> seen_;  ///< the first place of each hash of values
  std::size_t duplicates_ = 0;
  std::string named_duplicates_;
};

int run(BatchOptions options, const std::vector<std::string>& paths) {
  options.paths = paths;
  batch::Pool pool(options.threads);
  std::map<std::string, Audit> audits;
  bool is_well = read_cases(options, [&](std::span<const Row> rows) {
    show_status(text::printable(rows.front().path));
    std::vector<std::vector<bool>> exposed(rows.size());
    pool.for_each(rows.size(), [&](std::size_t k) { exposed[k] = exposed_by(rows[k]); });
    for (std::size_t k = 0; k < rows.size(); ++k)
      audits.try_emplace(rows[k].puzzle, core::puzzle_named(rows[k].puzzle))
          .first->second.add(rows[k], exposed[k]);
  });
  show_status({});
  for (const char* gap = ""; const auto& [puzzle, audit] : audits) {
    print(std::exchange(gap, "\n") + audit.text());
    is_well = is_well && audit.survivors().empty();
  }
  return is_well ? kOk : kBadInput;
}

}  // namespace

Command audit_command() {
  const auto options = std::make_shared<BatchOptions>();
  return {
      .name = "audit",
      .summary = "Tell which known mistakes a test set would let through",
      .description =
          "For each mistake that solutions are known to make, it counts the cases that expose it, "
          "and\n"
          "names the smallest. It also finds duplicates. The exit status is 1 if a mistake "
          "survives.",
      .operands = {"PATH...", 1, Operands::kAny},
      .options = {glob_option(options->globs), puzzle_option(options->puzzle),
                  threads_option(options->threads)},
      .example = "gridbfs audit tests/",
      .run = [options](const auto& paths) { return run(*options, paths); },
  };
}

}  // namespace gridbfs::cli
