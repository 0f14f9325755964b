// The results of `compare`, in each of its forms.
#pragma once

#include "batch/report/charts.hpp"
#include "batch/report/table.hpp"
#include "batch/system/machine.hpp"
#include "batch/timing_report/comparison_table.hpp"

namespace gridbfs::batch::compare {

/// These give each comparison a ranking of its own.
std::string ranking_text(Comparisons comparisons, core::TextStyle style);
std::string ranking_chart(Comparisons comparisons);

/// These set comparisons side by side (sheet.hpp).
std::string sheets_text(Comparisons comparisons, const SheetLayout& layout, core::TextStyle style);
std::string sheets_chart(Comparisons comparisons, const SheetLayout& layout);

/// Returns a table of the slowest cases of each puzzle, or nothing if none were looked for.
std::string slowest_text(Comparisons comparisons, std::size_t count);

std::string render_csv(Comparisons comparisons);
/// It follows Google Benchmark's schema, and has the summary under the key "gridbfs".
std::string render_json(Comparisons comparisons);

/// Returns the sentences that qualify a comparison's figures.
std::vector<std::string> caveats_of(const Comparison& comparison);
/// Returns those of several, each once. `where` spells the labels of the comparisons that share
/// one.
std::vector<std::string> caveats_of(
    Comparisons comparisons, const std::function<std::string(const Comparison&)>& label_of,
    const std::function<std::string(std::span<const std::string>)>& where);

/// Returns one of the simulated counts as a cell of a table.
std::string simulated_cell(const Timing& timing, double SimulatedCounts::* count);
inline constexpr std::string_view kSimulatedNote =
    "Instructions, mispredictions and first-level cache misses are simulated by callgrind, which "
    "has AVX2 at most.\n";

/// Returns one of a kernel's counters, for one case.
inline double per_case(const Timing& timing, std::uint64_t count) {
  return ratio(count, timing.counted_cases);
}

}  // namespace gridbfs::batch::compare
