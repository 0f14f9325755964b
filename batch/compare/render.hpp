// The results of `compare`, in each of its forms.
#pragma once

#include "batch/compare/measure.hpp"
#include "batch/report/charts.hpp"
#include "batch/report/table.hpp"
#include "batch/system/machine.hpp"

namespace gridbfs::batch::compare {

using Comparisons = std::span<const Comparison>;

/// These give each comparison a ranking of its own.
std::string ranking_text(Comparisons comparisons, core::TextStyle style);
std::string ranking_chart(Comparisons comparisons);

/// These set comparisons side by side: kernel by family, or kernel by size if `by_size`.
std::string sheets_text(Comparisons comparisons, bool by_size, core::TextStyle style);
std::string sheets_chart(Comparisons comparisons, bool by_size);

/// Returns a table of the slowest cases of each puzzle, or nothing if none were looked for.
std::string slowest_text(Comparisons comparisons, std::size_t count);

std::string render_csv(Comparisons comparisons);
/// It follows Google Benchmark's schema, and has the summary under the key "gridbfs".
std::string render_json(Comparisons comparisons);

/// Returns the sentences that qualify a comparison's figures. `where` follows the words "left out".
std::vector<std::string> caveats_of(const Comparison& comparison, std::string_view where = {});

/// Returns a counter of one pass, for one case.
inline double per_case(const Comparison& comparison, std::uint64_t count) {
  return ratio(count, comparison.dataset->grids.size());
}

}  // namespace gridbfs::batch::compare
