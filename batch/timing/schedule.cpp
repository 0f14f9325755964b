#include "batch/timing/schedule.hpp"

#include <cmath>
#include <numeric>

namespace gridbfs::batch::compare {
namespace {

/// Kernels share a pace with one that is up to this many times slower. Those that are nearly level
/// always do.
constexpr double kLikeSpeed = 3;
constexpr double kNearlyLevel = 1.25;

std::size_t at_least_one(double number) {
  return static_cast<std::size_t>(std::clamp(std::round(number), 1.0, 1e9));
}

std::vector<CaseRange> all_slices(const Spans& spans, const Pace& pace) {
  std::vector<CaseRange> slices;
  std::size_t first = 0;
  for (const auto span : spans) {
    const std::size_t parts =
        pace.takes_whole_spans ? 1 : at_least_one(ratio(span.size(), pace.slice_cases));
    if (parts == 1 && !slices.empty() && slices.back().count + span.size() <= pace.slice_cases) {
      slices.back().count += span.size();
    } else {
      for (std::size_t k = 0; k < parts; ++k) {
        const std::size_t start = span.size() * k / parts;
        slices.push_back({first + start, span.size() * (k + 1) / parts - start});
      }
    }
    first += span.size();
  }
  return slices;
}

}  // namespace

std::vector<Pace> choose_paces(std::span<const Speed> speeds, std::size_t cases, double seconds,
                               std::size_t longest_stride) {
  std::vector<std::size_t> slowest_first(speeds.size());
  std::iota(slowest_first.begin(), slowest_first.end(), 0);
  const auto time_of = [&](std::size_t kernel) { return speeds[kernel].case_seconds; };
  std::ranges::sort(slowest_first, std::greater(), time_of);

  std::vector<Pace> paces(speeds.size());
  for (std::span<const std::size_t> rest = slowest_first; !rest.empty();) {
    const double slowest = time_of(rest[0]);
    std::size_t alike = 1;
    while (alike < rest.size() && (time_of(rest[alike]) * kLikeSpeed > slowest ||
                                   time_of(rest[alike]) * kNearlyLevel > time_of(rest[alike - 1])))
      ++alike;
    const Pace pace{
        at_least_one(kTurnSeconds / slowest),
        std::ranges::any_of(rest.first(alike),
                            [&](std::size_t k) { return speeds[k].fills_lanes; }),
        std::min(at_least_one(slowest * static_cast<double>(cases) / seconds), longest_stride)};
    for (const std::size_t kernel : rest.first(alike)) paces[kernel] = pace;
    rest = rest.subspan(alike);
  }
  return paces;
}

std::vector<CaseRange> slices_of(const Spans& spans, const Pace& pace, std::size_t repetition) {
  const std::vector<CaseRange> all = all_slices(spans, pace);
  const std::size_t stride = std::min(pace.stride, all.size());
  std::vector<CaseRange> taken;
  for (std::size_t k = repetition % stride; k < all.size(); k += stride) taken.push_back(all[k]);
  return taken;
}

std::vector<Turn> interleave(std::span<const std::vector<CaseRange>> slices, core::Random& random) {
  std::size_t rounds = 0;
  for (const auto& own : slices) rounds = std::max(rounds, own.size());
  std::vector<std::vector<Turn>> by_round(rounds);
  for (std::size_t kernel = 0; kernel < slices.size(); ++kernel) {
    const std::vector<CaseRange>& own = slices[kernel];
    const std::size_t first = own.size() * kernel / slices.size();
    for (std::size_t k = 0; k < own.size(); ++k) {
      std::vector<Turn>& round = by_round[(2 * k + 1) * rounds / (2 * own.size())];
      round.insert(round.begin() + random.below(static_cast<int>(round.size()) + 1),
                   {kernel, own[(first + k) % own.size()]});
    }
  }
  std::vector<Turn> turns;
  for (const std::vector<Turn>& round : by_round)
    turns.insert(turns.end(), round.begin(), round.end());
  return turns;
}

}  // namespace gridbfs::batch::compare
