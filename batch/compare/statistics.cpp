#include "batch/compare/statistics.hpp"

#include <algorithm>
#include <cmath>

namespace gridbfs::batch::compare {

double quantile(std::vector<double> samples, double share) {
  std::ranges::sort(samples);
  const double place = share * static_cast<double>(samples.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(samples[below], samples[std::min(below + 1, samples.size() - 1)],
                   place - static_cast<double>(below));
}

double spread(const std::vector<double>& samples) {
  return (quantile(samples, 0.75) - quantile(samples, 0.25)) / 2 / median(samples);
}

Ratio speedup(std::span<const double> baseline, std::span<const double> times) {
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
