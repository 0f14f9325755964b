#include "batch/timing/schedule.hpp"

#include <cmath>
#include <numeric>

namespace gridbfs::batch::compare {
namespace {

/// A kernel shares the slicing of one that is up to kSimilarSpeed times slower. Neighbours within
/// kNearlyTied always share one.
constexpr double kSimilarSpeed = 3;
constexpr double kNearlyTied = 1.25;

std::size_t at_least_one(double number) {
  return static_cast<std::size_t>(std::clamp(std::round(number), 1.0, 1e9));
}

std::vector<CaseRange> all_slices(const Spans& spans, const Slicing& slicing) {
  std::vector<CaseRange> slices;
  std::size_t first = 0;
  for (const auto span : spans) {
    const std::size_t parts =
        slicing.takes_whole_spans ? 1 : at_least_one(ratio(span.size(), slicing.slice_cases));
    if (parts == 1 && !slices.empty() && slices.back().count + span.size() <= slicing.slice_cases) {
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

std::vector<Slicing> choose_slicings(std::span<const Speed> speeds, std::size_t cases,
                                     double seconds, std::size_t longest_stride) {
  std::vector<std::size_t> slowest_first(speeds.size());
  std::iota(slowest_first.begin(), slowest_first.end(), 0);
  const auto time_of = [&](std::size_t kernel) { return speeds[kernel].case_seconds; };
  std::ranges::sort(slowest_first, std::greater(), time_of);

  std::vector<Slicing> slicings(speeds.size());
  for (std::span<const std::size_t> rest = slowest_first; !rest.empty();) {
    const double slowest = time_of(rest[0]);
    std::size_t similar = 1;
    while (similar < rest.size() &&
           (time_of(rest[similar]) * kSimilarSpeed > slowest ||
            time_of(rest[similar]) * kNearlyTied > time_of(rest[similar - 1])))
      ++similar;
    const Slicing slicing{
        at_least_one(kSliceSeconds / slowest),
        std::ranges::any_of(rest.first(similar),
                            [&](std::size_t k) { return speeds[k].prefers_many_cases; }),
        std::min(at_least_one(slowest * static_cast<double>(cases) / seconds), longest_stride)};
    for (const std::size_t kernel : rest.first(similar)) slicings[kernel] = slicing;
    rest = rest.subspan(similar);
  }
  return slicings;
}

std::vector<CaseRange> slices_of(const Spans& spans, const Slicing& slicing,
                                 std::size_t repetition) {
  const std::vector<CaseRange> all = all_slices(spans, slicing);
  const std::size_t stride = std::min(slicing.stride, all.size());
  std::vector<CaseRange> taken;
  for (std::size_t k = repetition % stride; k < all.size(); k += stride) taken.push_back(all[k]);
  return taken;
}

std::vector<TimeSlice> interleave(std::span<const std::vector<CaseRange>> slices,
                                  core::Random& random) {
  std::size_t rounds = 0;
  for (const auto& own : slices) rounds = std::max(rounds, own.size());
  std::vector<std::vector<TimeSlice>> by_round(rounds);
  for (std::size_t kernel = 0; kernel < slices.size(); ++kernel) {
    const std::vector<CaseRange>& own = slices[kernel];
    const std::size_t first = own.size() * kernel / slices.size();
    for (std::size_t k = 0; k < own.size(); ++k) {
      std::vector<TimeSlice>& round = by_round[(2 * k + 1) * rounds / (2 * own.size())];
      round.insert(round.begin() + random.below(static_cast<int>(round.size()) + 1),
                   {kernel, own[(first + k) % own.size()]});
    }
  }
  std::vector<TimeSlice> schedule;
  for (const std::vector<TimeSlice>& round : by_round)
    schedule.insert(schedule.end(), round.begin(), round.end());
  return schedule;
}

}  // namespace gridbfs::batch::compare
