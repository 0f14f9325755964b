#pragma once

#include <span>
#include <string>

#include "batch/compare/measure.hpp"

namespace gridbfs::compare {

std::string render_text(std::span<const Comparison> comparisons, core::TextStyle style);
std::string render_csv(std::span<const Comparison> comparisons);
std::string render_chart(std::span<const Comparison> comparisons);
/// In Google Benchmark's schema, with the summary under the key "gridbfs".
std::string render_json(std::span<const Comparison> comparisons);

/// The CPU's name, for a figure's caption.
std::string cpu_name();

/// A counter of one pass, for one case.
inline double per_case(const Comparison& comparison, std::uint64_t count) {
  return static_cast<double>(count) / static_cast<double>(comparison.dataset->grids.size());
}

}  // namespace gridbfs::compare
