// Comparisons side by side, with a row for each kernel and a column for each family or size.
#pragma once

#include "batch/timing_report/render.hpp"

namespace gridbfs::batch::compare {

struct ComparisonTable {
  /// Returns "N=20" or "feast".
  [[nodiscard]] std::string label_of(const Comparison& column) const {
    return by_size ? fmt::format("N={}", column.max_n) : std::string(column.dataset->family_name());
  }
  /// Returns the kernel's speed-up over the named baseline, or null if either was left out.
  [[nodiscard]] const Ratio* speedup(const Comparison& column, const Candidate& row) const {
    const Timing* const timing = column.find(row.name);
    return timing != nullptr && column.baseline == baseline->name ? &timing->speedup : nullptr;
  }

  std::string title;
  bool by_size;
  Comparisons columns;
  std::vector<const Candidate*> rows{};  ///< the kernels that ran in any column, in list order
  const Candidate* baseline = nullptr;   ///< the row that --baseline names, if any
};

/// Returns a table for each puzzle, or with `by_size` for each family.
std::vector<ComparisonTable> tables_of(Comparisons comparisons, const TableLayout& layout);

}  // namespace gridbfs::batch::compare
