// Statistics for a few noisy timings. Noise on a shared machine is one-sided and heavy-tailed, so
// timings of the same cases are compared by their ranks. Timings of different cases cannot be: a
// family's time is a mean, in which its rare slow cases count.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

namespace gridbfs::batch::compare {

/// Interpolates between neighbours; `share` is from 0 to 1. There must be a sample.
inline double quantile(std::vector<double> samples, double share) {
  std::ranges::sort(samples);
  const double place = share * static_cast<double>(samples.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(samples[below], samples[std::min(below + 1, samples.size() - 1)],
                   place - static_cast<double>(below));
}

inline double median(const std::vector<double>& samples) { return quantile(samples, 0.5); }

/// Returns half the interquartile range, as a share of the median.
inline double spread(const std::vector<double>& samples) {
  return (quantile(samples, 0.75) - quantile(samples, 0.25)) / 2 / median(samples);
}

struct Ratio {
  double value = 1;
  double low = 1;
  double high = 1;
  double confidence = 0;  ///< that the true ratio lies from `low` to `high`

  /// Two pairs or fewer cannot show which is faster, nor that neither is.
  [[nodiscard]] bool can_tell() const { return confidence >= 0.75; }
  /// Returns true unless the timings show which is faster. A difference of under 2% comes and goes
  /// with the alignment of the code.
  [[nodiscard]] bool is_tie() const {
    return !can_tell() || (low <= 1 && high >= 1) || (value > 1 / 1.02 && value < 1.02);
  }
};

/// Returns how many times faster `times` are than `baseline`, from timings that were taken in
/// pairs: the median of the pairs' ratios, with the sign test's interval. That is the narrowest one
/// of 95% confidence or, below six pairs, the whole range.
inline Ratio speedup(std::span<const double> baseline, std::span<const double> times) {
  std::vector<double> ratios(times.size());
  std::ranges::transform(baseline, times, ratios.begin(), std::divides());
  std::ranges::sort(ratios);

  // The median lies below the (k+1)-th ratio if at most k of n fair coins come up heads.
  const std::size_t n = ratios.size();
  double term = std::pow(0.5, static_cast<double>(n));
  double tail = term;
  std::size_t k = 0;
  for (;; ++k) {
    term *= static_cast<double>(n - k) / static_cast<double>(k + 1);
    if (2 * (tail + term) > 0.05) break;
    tail += term;
  }
  return {median(ratios), ratios[k], ratios[n - 1 - k], 1 - 2 * tail};
}

/// A ratio moves by about this share from one run to the next, with the places of the code and the
/// data. No single run can show that.
inline constexpr double kDrift = 0.1;

/// Returns how many standard errors make half a 95% interval, by Student's t.
inline double t_quantile(std::size_t degrees_of_freedom) {
  constexpr std::array kTable{12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23, 2.20};
  if (degrees_of_freedom <= kTable.size()) return kTable[degrees_of_freedom - 1];
  return 1.96 + 2.7 / static_cast<double>(degrees_of_freedom);
}

/// Returns how many times faster `times` are than `baseline` on a whole family. Each holds the
/// seconds for some groups of its cases. It is the ratio of the sums, and its interval is the
/// jackknife's: it tells how far the ratio moves when one group after another is left out. It is
/// widened for the `drift`.
inline Ratio speedup_on_family(std::span<const double> baseline, std::span<const double> times,
                               double drift) {
  const double all_baseline = std::reduce(baseline.begin(), baseline.end());
  const double all_times = std::reduce(times.begin(), times.end());
  const double ratio = all_baseline / all_times;
  const std::size_t groups = times.size();
  if (groups < 3) return {ratio, ratio, ratio, 0};
  double squares = 0;
  for (std::size_t k = 0; k < groups; ++k) {
    const double without = (all_baseline - baseline[k]) / (all_times - times[k]);
    squares += std::pow(std::log(without / ratio), 2);
  }
  const double error =
      std::sqrt(squares * static_cast<double>(groups - 1) / static_cast<double>(groups));
  const double factor = std::exp(std::hypot(t_quantile(groups - 1) * error, drift));
  return {ratio, ratio / factor, ratio * factor, 0.95};
}

}  // namespace gridbfs::batch::compare
