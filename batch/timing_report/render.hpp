// This directory renders the results of `compare` as text, SVG charts, JSON and CSV. It only reads
// the Comparisons that batch/timing/ has measured.
#pragma once

#include "batch/report/table.hpp"
#include "batch/timing/comparison.hpp"

namespace gridbfs::batch::compare {

using Comparisons = std::span<const Comparison>;

/// Comparisons on the user's files get a ranking each. Those on families or sizes are set side by
/// side, as the columns of comparison tables.
inline bool uses_tables(Comparisons comparisons) {
  return !comparisons.empty() && comparisons.front().dataset->is_table_column();
}

struct TableLayout {
  bool by_size = false;  ///< The columns are sizes, and otherwise families.
  std::string baseline;  ///< the kernel that --baseline names, if any
};

std::string ranking_text(Comparisons comparisons, core::TextStyle style);
std::string tables_text(Comparisons comparisons, const TableLayout& layout, core::TextStyle style);

/// Returns a table of the slowest cases of each puzzle, or nothing without --slowest.
std::string slowest_text(Comparisons comparisons, std::size_t count);

/// Returns the SVG chart of the rankings or the tables.
std::string render_chart(Comparisons comparisons, const TableLayout& layout);

/// The JSON follows Google Benchmark's schema, and has the summary under the key "gridbfs".
std::string render_json(Comparisons comparisons);
std::string render_csv(Comparisons comparisons);

/// Returns the notes and warnings that qualify the figures, each once. `where` gets the comparisons
/// that share a caveat, and returns a phrase such as " on feast and maze".
using CaveatScope = std::function<std::string(std::span<const Comparison* const>)>;
std::vector<std::string> caveats_of(Comparisons comparisons, const CaveatScope& where = {});

// The rest is shared by the renderers.

/// Returns a heading such as "shark: 1000 cases in 10 files, N=20".
std::string describe_data(const Comparison& comparison);

/// Returns "a", "a and b" or "a, b and c", where `name_of_item` gives each item's name.
std::string join_with_and(const auto& items, auto name_of_item) {
  std::string out;
  for (std::size_t k = 0; k < items.size(); ++k) {
    if (k > 0) out += k + 1 < items.size() ? ", " : " and ";
    out += name_of_item(items[k]);
  }
  return out;
}

inline std::string count_cell(std::optional<double> count) {
  return count ? report::amount(*count) : "-";
}

inline std::string interval_cell(const Ratio& ratio) {
  return fmt::format("{}–{}", report::rounded(ratio.low), report::rounded(ratio.high));
}

inline constexpr std::string_view kSimulatedNote =
    "Instructions, mispredictions and first-level cache misses are simulated by callgrind, which "
    "has AVX2 at most.\n";

}  // namespace gridbfs::batch::compare
