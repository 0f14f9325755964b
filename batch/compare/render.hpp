#pragma once

#include "batch/compare/measure.hpp"
#include "batch/report/charts.hpp"
#include "batch/system/machine.hpp"

namespace gridbfs::batch::compare {

std::string render_text(std::span<const Comparison> comparisons, core::TextStyle style);
std::string render_csv(std::span<const Comparison> comparisons);
std::string render_chart(std::span<const Comparison> comparisons);
/// For generated families: kernel by family, with the winner of each.
std::string render_survey_text(std::span<const Comparison> comparisons, core::TextStyle style);
std::string render_survey_chart(std::span<const Comparison> comparisons);
/// In Google Benchmark's schema, with the summary under the key "gridbfs".
std::string render_json(std::span<const Comparison> comparisons);

/// A chart's bar. Like the rank, it comes from the median times.
report::Bar bar_of(const Comparison& comparison, const Timing& timing);
/// What the bars are, for a chart's caption.
std::string chart_caption();

/// A counter of one pass, for one case.
inline double per_case(const Comparison& comparison, std::uint64_t count) {
  return static_cast<double>(count) / static_cast<double>(comparison.dataset->grids.size());
}

}  // namespace gridbfs::batch::compare
