// Comparisons side by side. A sheet has a row for each kernel, and a column for each family or for
// each size.
#pragma once

#include "batch/timing/comparison.hpp"

namespace gridbfs::batch::compare {

using Comparisons = std::span<const Comparison>;

struct SheetLayout {
  bool by_size = false;
  std::string baseline;  ///< the kernel that the caller has named, if any
};

struct Sheet {
  /// Returns "N=20" or "feast".
  [[nodiscard]] std::string label_of(const Comparison& column) const;
  /// Returns null if the kernel was left out of the column.
  [[nodiscard]] static const Timing* find(const Comparison& column, const Candidate& row);
  /// Returns the kernel's speed-up over the named baseline, or null if either was left out.
  [[nodiscard]] const Ratio* speedup(const Comparison& column, const Candidate& row) const;

  std::string title;
  bool by_size;
  Comparisons columns;
  std::vector<const Candidate*> rows{};  ///< the kernels that ran in any column
  const Candidate* baseline = nullptr;   ///< one of those, if the caller has named it
};

/// Returns "a", "a and b" or "a, b and c".
std::string listed(std::span<const std::string> items);

std::vector<Sheet> sheets_of(Comparisons comparisons, const SheetLayout& layout);

/// Return the sentences on each column's winner, and those on each kernel against the baseline.
std::vector<std::string> winners_of(const Sheet& sheet);
std::vector<std::string> standings_of(const Sheet& sheet);

}  // namespace gridbfs::batch::compare
