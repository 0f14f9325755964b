// Statistics for a few noisy timings. Noise on a shared machine is one-sided and heavy-tailed, so
// everything here uses ranks and assumes no distribution.
#pragma once

#include <span>
#include <vector>

namespace gridbfs::batch::compare {

/// Interpolates between neighbours; `share` is from 0 to 1. There must be a sample.
double quantile(std::vector<double> samples, double share);

inline double median(const std::vector<double>& samples) { return quantile(samples, 0.5); }

/// Half the interquartile range, as a share of the median.
double spread(const std::vector<double>& samples);

struct Ratio {
  double median = 1;
  double low = 1;
  double high = 1;
  double confidence = 0;  ///< that the true median lies from `low` to `high`

  /// Two pairs or fewer cannot show which is faster, nor that neither is.
  [[nodiscard]] bool can_tell() const { return confidence >= 0.75; }
  /// True unless the timings show which is faster. A difference of under 2% comes and goes with the
  /// alignment of the code.
  [[nodiscard]] bool is_tie() const {
    return !can_tell() || (low <= 1 && high >= 1) || (median > 1 / 1.02 && median < 1.02);
  }
};

/// How many times faster `times` are than `baseline`, from timings that were taken in pairs: the
/// median of the pairs' ratios, with the sign test's interval. That is the narrowest one of 95%
/// confidence or, below six pairs, the whole range.
Ratio speedup(std::span<const double> baseline, std::span<const double> times);

}  // namespace gridbfs::batch::compare
