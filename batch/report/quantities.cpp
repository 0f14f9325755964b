#include "batch/report/quantities.hpp"

#include <cmath>

namespace gridbfs::report {

std::string rounded(double value) {
  if (value == 0) return "0";
  int decimals = 0;
  for (double bound = 99.95; std::abs(value) < bound && decimals < 6; bound /= 10) ++decimals;
  return fmt::format("{:.{}f}", value, decimals);
}

std::string amount(double value) {
  if (value >= 999.5e6) return rounded(value / 1e9) + 'G';
  if (value >= 999.5e3) return rounded(value / 1e6) + 'M';
  if (value >= 999.5) return rounded(value / 1e3) + 'k';
  return value == std::floor(value) ? fmt::format("{:.0f}", value) : rounded(value);
}

std::string duration(double seconds) {
  if (seconds >= 0.9995) return rounded(seconds) + " s";
  if (seconds >= 0.9995e-3) return rounded(seconds * 1e3) + " ms";
  if (seconds >= 0.9995e-6) return rounded(seconds * 1e6) + " µs";
  return rounded(seconds * 1e9) + " ns";
}

}  // namespace gridbfs::report
