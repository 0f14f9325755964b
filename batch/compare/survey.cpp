#include "batch/compare/survey.hpp"

namespace gridbfs::batch::compare {
namespace {

/// The fewest groups of cases that give a useful interval, and as many as more cases are cut into.
constexpr int kFewestGroups = 6;
constexpr int kMostGroups = 12;
/// A group has enough values to fill the lanes of any kernel: 300 boards of N=20, or one floor.
constexpr std::size_t kValuesOfAGroup = 120'000;
/// No survey grows past 300 floors of N=500, or past this many cases.
constexpr std::size_t kMostValues = 150'000'000;
constexpr std::size_t kMostCases = 100'000;
/// If a kernel is through all the cases sooner, the CPU can learn their branches.
constexpr double kSecondsPastLearning = 1e-3;

/// The ranks have settled if more cases could not narrow an interval much.
bool has_settled(const Comparison& result) {
  const std::vector<Timing>& ranking = result.ranking;
  if (ranking.empty()) return true;
  if (ranking.front().case_seconds * static_cast<double>(result.timed_cases) < kSecondsPastLearning)
    return false;
  for (std::size_t k = 1; k < ranking.size(); ++k) {
    const Ratio ratio =
        speedup_on_family(ranking[k - 1].group_seconds, ranking[k].group_seconds, 0);
    if (ratio.high > (1 + kDrift / 2) * ratio.value) return false;
  }
  // One kernel alone has no rank, but its time should hold too.
  const std::vector<double> evenly(ranking.front().group_seconds.size(), 1);
  const Ratio own = speedup_on_family(ranking.front().group_seconds, evenly, 0);
  return own.high < 1.5 * own.value;
}

/// Returns how many cases can be made and measured in that time.
std::size_t affordable(const Comparison& result, double seconds, double seconds_to_make_one) {
  double seconds_for_one = seconds_to_make_one;
  // Warming up takes a part of the cases twice more.
  for (const Timing& timing : result.ranking) seconds_for_one += 1.25 * timing.case_seconds;
  return static_cast<std::size_t>(std::max(seconds, 0.0) / seconds_for_one);
}

double seconds_to_make_one(const Dataset& dataset) {
  const Stopwatch watch;
  const std::size_t count = std::min<std::size_t>(dataset.cases / kFewestGroups + 1, 50);
  generate(*dataset.puzzle, *dataset.family, dataset.size, count, dataset.seed);
  return ratio(watch.seconds(), count);
}

}  // namespace

std::size_t first_count(const core::Puzzle& puzzle, int n, const SurveyRules& rules) {
  const std::size_t values = puzzle.syntax.value_count(n);
  const std::size_t most =
      std::max<std::size_t>(rules.memory_bytes / (values + sizeof(core::Grid)), 1);
  if (rules.count > most)
    throw UsageError("--count {} of N={} needs more than --memory; that many MB hold {}",
                     rules.count, n, counted(most, "case"));
  if (rules.count > 0) return rules.count;
  const std::size_t groups = rules.repetitions > 0 ? rules.repetitions : kFewestGroups;
  return std::min({groups * std::max<std::size_t>(kValuesOfAGroup / values, 1), most, kMostCases});
}

Comparison survey(Dataset& dataset, std::vector<Candidate> candidates, Method method,
                  const SurveyRules& rules, const OnStep& on_step) {
  const Stopwatch watch;
  const std::size_t values = dataset.puzzle->syntax.value_count(dataset.generated_n());
  const std::size_t most = std::min(std::min(kMostValues, rules.memory_bytes) / values, kMostCases);
  const std::size_t group = std::max<std::size_t>(kValuesOfAGroup / values, 1);
  for (;;) {
    const auto groups = static_cast<int>(
        std::clamp<std::size_t>(dataset.cases / group, kFewestGroups, kMostGroups));
    method.repetitions = rules.repetitions > 0 ? rules.repetitions : groups;
    Comparison result = measure(dataset, candidates, method, on_step);
    if (rules.count > 0 || method.repetitions < 3 || has_settled(result)) return result;

    const double seconds_left = method.budget_seconds / 2 - watch.seconds();
    const std::size_t count =
        std::min(affordable(result, seconds_left, seconds_to_make_one(dataset)), most);
    if (count < 2 * dataset.cases) return result;
    // A kernel that was left out is not tried again.
    for (const LeftOut& kernel : result.left_out) {
      std::ranges::find(candidates, kernel.name, &Candidate::name)->start =
          [reason = kernel.reason](const Dataset&, Agreement&) -> std::unique_ptr<Timed> {
        throw CannotTime("{}", reason);
      };
    }
    generate_up_to(std::min(count, 64 * dataset.cases), dataset);
  }
}

}  // namespace gridbfs::batch::compare
