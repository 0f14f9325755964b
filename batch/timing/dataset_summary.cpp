// Describes the data of a comparison: its sizes, its reach, and the time of each phase.
#include "batch/timing/cpu_timer.hpp"
#include "batch/timing/measure.hpp"
#include "kernels/text/contest_format.hpp"

namespace gridbfs::batch::compare {
namespace {

/// Reach is averaged over at most this many cases and values, spread over the dataset.
constexpr std::size_t kReachCases = 1000;
constexpr std::size_t kReachValues = 8'000'000;

/// Below this reach, the times are mostly set-up.
constexpr double kLowReach = 0.1;

double mean_reach(const Dataset& dataset) {
  const std::span<const core::Grid> grids = dataset.grids.grids();
  const std::size_t step =
      std::max(grids.size() / kReachCases, dataset.grids.bytes() / kReachValues) + 1;
  double sum = 0;
  double count = 0;
  for (std::size_t k = 0; k < grids.size(); k += step, ++count)
    sum += dataset.puzzle->reach(grids[k]);
  return sum / count;
}

/// A family of tiny grids has few different cases, however many are timed, and then nothing helps.
std::string advice_on_size(const Comparison& comparison) {
  const Dataset& dataset = *comparison.dataset;
  const std::size_t values = dataset.puzzle->syntax.value_count(comparison.median_n);
  const std::size_t enough = 2 * kValuesToDefeatPredictor / values + 1;
  if (!dataset.is_generated()) return fmt::format("; use about {} different inputs", enough);
  return 2 * comparison.timed_cases < enough ? fmt::format("; use --count {}", enough) : "";
}

void time_auto_and_formatting(Comparison& comparison, core::Isa isa) {
  const Dataset& dataset = *comparison.dataset;
  core::Solver solver(dataset.puzzle->automatic(), isa);
  core::Answers answers;
  const std::function<void(std::string_view)> discard = [](std::string_view /*text*/) {};
  const auto cases = static_cast<double>(dataset.grids.size());
  solver.solve(dataset.spans().front(), answers);  // a warm-up
  for (const auto span : dataset.spans()) {
    const CpuTimer solving;
    solver.solve(span, answers);
    comparison.solve_seconds += solving.sample(1).seconds / cases;
    const CpuTimer formatting;
    for (std::size_t k = 0; k < span.size(); ++k) text::write_answer(answers[k], discard);
    comparison.format_seconds += formatting.sample(1).seconds / cases;
  }
}

}  // namespace

void summarize_dataset(Comparison& comparison, core::Isa isa) {
  const Dataset& dataset = *comparison.dataset;
  std::vector<int> sizes;
  for (const core::Grid& grid : dataset.grids.grids()) sizes.push_back(grid.n);
  std::ranges::sort(sizes);
  comparison.min_n = sizes.front();
  comparison.median_n = sizes[sizes.size() / 2];
  comparison.max_n = sizes.back();
  comparison.reach = mean_reach(dataset);
  comparison.read_seconds = ratio(dataset.read_seconds, dataset.cases);
  comparison.parse_seconds = ratio(dataset.parse_seconds, dataset.cases);
  time_auto_and_formatting(comparison, isa);

  if (comparison.reach < kLowReach) {
    comparison.warnings.emplace_back(
        "these inputs hardly exercise the search: it reaches under a tenth of a case, so the "
        "times are mostly set-up");
  }
  if (dataset.is_small()) {
    comparison.warnings.push_back(
        "there are so few different inputs that the CPU learns their branches, which flatters the "
        "kernels that branch most" +
        advice_on_size(comparison));
  }
}

}  // namespace gridbfs::batch::compare
