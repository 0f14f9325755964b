// The statistics of a comparison. Each repetition gives every kernel one sample, and the samples of
// two kernels are paired: they come from the same cases, in the same few milliseconds.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <span>
#include <vector>

namespace gridbfs::batch::compare {

/// Interpolates between neighbours; `fraction` is from 0 to 1. There must be a sample.
inline double quantile(std::vector<double> samples, double fraction) {
  std::ranges::sort(samples);
  const double position = fraction * static_cast<double>(samples.size() - 1);
  const auto below = static_cast<std::size_t>(position);
  return std::lerp(samples[below], samples[std::min(below + 1, samples.size() - 1)],
                   position - static_cast<double>(below));
}

inline double median(const std::vector<double>& samples) { return quantile(samples, 0.5); }

/// Returns half the interquartile range, as a fraction of the median.
inline double spread(const std::vector<double>& samples) {
  return (quantile(samples, 0.75) - quantile(samples, 0.25)) / 2 / median(samples);
}

/// What a kernel has done in one repetition.
struct Sample {
  Sample& operator+=(const Sample& other) {
    seconds += other.seconds;
    cases += other.cases;
    wall_seconds += other.wall_seconds;
    return *this;
  }
  [[nodiscard]] double case_seconds() const { return seconds / cases; }

  double seconds = 0;  ///< of CPU time, which other programs hardly change
  double cases = 0;
  double wall_seconds = 0;
};

inline Sample sum_of(std::span<const Sample> samples) {
  Sample sum;
  for (const Sample& sample : samples) sum += sample;
  return sum;
}

/// What a speed-up's confidence interval says about a kernel, against the baseline.
enum class Standing : std::uint8_t { faster, tied, slower, inconclusive };

/// A speed-up with its confidence interval.
struct Ratio {
  /// A difference of this much comes and goes with where the linker puts the code.
  static constexpr double kTieFactor = 1.03;

  [[nodiscard]] bool has_interval() const { return confidence > 0; }
  /// Returns half the interval, as a fraction of the ratio.
  [[nodiscard]] double margin() const { return high / value - 1; }
  [[nodiscard]] Standing standing() const {
    if (!has_interval()) return Standing::inconclusive;
    if (low >= 1 / kTieFactor && high <= kTieFactor) return Standing::tied;
    if (low > 1) return Standing::faster;
    return high < 1 ? Standing::slower : Standing::inconclusive;
  }
  [[nodiscard]] bool is_tie() const {
    return standing() == Standing::tied || standing() == Standing::inconclusive;
  }

  double value = 1;
  double low = 1;
  double high = 1;
  double confidence = 0;  ///< that the true ratio lies from `low` to `high`
};

/// Returns how many standard errors make half a 95% interval, by Student's t.
inline double t_quantile(std::size_t degrees_of_freedom) {
  constexpr std::array kTable{12.71, 4.30, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23, 2.20};
  if (degrees_of_freedom <= kTable.size()) return kTable[degrees_of_freedom - 1];
  return 1.96 + 2.7 / static_cast<double>(degrees_of_freedom);
}

/// Returns the sum of all the samples but those of one group. Repetition r is in group r %
/// `groups`.
inline Sample sum_without(std::span<const Sample> samples, std::size_t group, std::size_t groups) {
  Sample sum;
  for (std::size_t k = 0; k < samples.size(); ++k) {
    if (k % groups != group) sum += samples[k];
  }
  return sum;
}

/// Returns how many times faster a kernel is than the baseline: the ratio of their mean times, in
/// which rare slow cases count in full. The confidence interval is Student's t on the ratio's
/// logarithm. The standard error is the jackknife's, which measures how far the logarithm moves as
/// each repetition in turn is left out. If a family has only so many `groups` of cases, all the
/// repetitions of a group are left out together (the delete-a-group jackknife).
inline Ratio speedup(std::span<const Sample> baseline, std::span<const Sample> samples,
                     std::size_t groups = SIZE_MAX) {
  const double ratio = sum_of(baseline).case_seconds() / sum_of(samples).case_seconds();
  groups = std::min(groups, samples.size());
  if (groups < 3) return {ratio, ratio, ratio, 0};
  double squares = 0;
  for (std::size_t k = 0; k < groups; ++k) {
    const double without = sum_without(baseline, k, groups).case_seconds() /
                           sum_without(samples, k, groups).case_seconds();
    squares += std::pow(std::log(without / ratio), 2);
  }
  const double error =
      std::sqrt(squares * static_cast<double>(groups - 1) / static_cast<double>(groups));
  const double factor = std::exp(t_quantile(groups - 1) * error);
  return {ratio, ratio / factor, ratio * factor, 0.95};
}

/// Returns the speed-up of a kernel that takes this many percent longer than the baseline.
inline double speedup_if_slower_by(double percent) { return 1 / (1 + percent / 100); }

/// Returns true if the whole interval is more than `percent` slower than the baseline.
inline bool is_slower(const Ratio& ratio, double percent) {
  return ratio.has_interval() && ratio.high < speedup_if_slower_by(percent);
}

/// Returns true if the interval reaches both sides of that threshold.
inline bool straddles(const Ratio& ratio, double percent) {
  return ratio.low < speedup_if_slower_by(percent) && !is_slower(ratio, percent);
}

/// Returns true if more repetitions would add little. A small difference needs a margin of 1.5%,
/// and a large one may have up to 5%.
inline bool is_precise(const Ratio& ratio) {
  return ratio.has_interval() &&
         ratio.margin() <= std::clamp(std::abs(std::log(ratio.value)) / 6, 0.015, 0.05);
}

}  // namespace gridbfs::batch::compare
