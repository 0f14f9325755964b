// Describes the data of a comparison: its sizes, its reach, and the time of each phase.
#include "batch/system/machine.hpp"
#include "batch/timing/measure.hpp"
#include "kernels/text/contest_form.hpp"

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

void time_auto_and_formatting(Comparison& comparison, core::Isa isa) {
  const Dataset& dataset = *comparison.dataset;
  core::Solver solver(dataset.puzzle->automatic(), isa);
  core::Answers answers;
  const std::function<void(std::string_view)> discard = [](std::string_view /*text*/) {};
  const auto cases = static_cast<double>(dataset.grids.size());
  solver.solve(dataset.spans().front(), answers);  // a warm-up
  for (const auto span : dataset.spans()) {
    const Stopwatch watch;
    solver.solve(span, answers);
    const double solved = watch.seconds();
    for (std::size_t k = 0; k < span.size(); ++k) text::write_answer(answers[k], discard);
    comparison.format_seconds += (watch.seconds() - solved) / cases;
    comparison.solve_seconds += solved / cases;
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
        "these inputs hardly exercise the search: it reaches under a tenth of a board, so the "
        "times are mostly set-up");
  }
  if (dataset.is_small()) {
    comparison.warnings.emplace_back(
        "there are so few different inputs that the CPU learns their branches, which flatters the "
        "kernels that branch most; use about 1,000 boards of N=20, or as many cells");
  }
}

}  // namespace gridbfs::batch::compare
