// Statistics for a few noisy timings. Noise on a shared machine is one-sided and heavy-tailed, so
// everything here uses ranks and assumes no distribution.
#pragma once

#include <algorithm>
#include <cmath>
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
  double median = 1;
  double low = 1;
  double high = 1;
  double confidence = 0;  ///< that the true median lies from `low` to `high`

  /// Two pairs or fewer cannot show which is faster, nor that neither is.
  [[nodiscard]] bool can_tell() const { return confidence >= 0.75; }
  /// Returns true unless the timings show which is faster. A difference of under 2% comes and goes
  /// with the alignment of the code.
  [[nodiscard]] bool is_tie() const {
    return !can_tell() || (low <= 1 && high >= 1) || (median > 1 / 1.02 && median < 1.02);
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

}  // namespace gridbfs::batch::compare
