// Builds the chart of `compare --chart`, which batch/report/charts.hpp then draws.
#include "batch/report/charts.hpp"
#include "batch/system/machine.hpp"
#include "batch/timing_report/comparison_table.hpp"

namespace gridbfs::batch::compare {
namespace {

report::Estimate estimate_of(const Ratio& ratio) { return {ratio.value, ratio.low, ratio.high}; }

/// Returns the speed-up if the table has a baseline, and otherwise the time.
report::Estimate estimate_of(const ComparisonTable& table, const Comparison& column,
                             const Candidate& row) {
  if (table.baseline != nullptr) {
    const Ratio* const ratio = table.speedup(column, row);
    return ratio != nullptr ? estimate_of(*ratio) : report::Estimate();
  }
  const Timing* const timing = column.find(row.name);
  if (timing == nullptr) return {};
  return estimate_of(timing->mean_seconds);
}

/// Returns a panel of lines for a table by size, or else a panel of bars for each column.
std::vector<report::Panel> panels_of(const ComparisonTable& table) {
  std::vector<report::Panel> panels;
  for (const Comparison& column : table.columns) {
    if (panels.empty() || !table.by_size) {
      panels.push_back({table.by_size ? table.title
                                      : fmt::format("{} {}, N={}", column.dataset->puzzle->name,
                                                    table.label_of(column), column.max_n)});
      for (const Candidate* const row : table.rows) {
        const Timing* const timing = column.find(row->name);
        const bool is_best = timing != nullptr && timing == column.winner();
        const bool is_tied = timing != nullptr && timing->ties_with_best;
        panels.back().series.push_back({row->name, {}, row->is_plugin(), is_best, is_tied});
      }
    }
    if (table.by_size) panels.back().sizes.push_back(column.max_n);
    for (std::size_t k = 0; k < table.rows.size(); ++k)
      panels.back().series[k].estimates.push_back(estimate_of(table, column, *table.rows[k]));
  }
  return panels;
}

/// Returns a bar for each kernel's speed-up, fastest first.
report::Panel panel_of(const Comparison& comparison) {
  report::Panel panel{fmt::format("{}; over {}", describe_data(comparison), comparison.baseline)};
  for (const Timing& timing : comparison.ranking) {
    if (timing.ties_with_previous) panel.series.back().is_tied = true;
    panel.series.push_back({.label = timing.candidate.name,
                            .estimates = {estimate_of(timing.speedup)},
                            .is_plugin = timing.candidate.is_plugin(),
                            .is_best = &timing == comparison.winner(),
                            .is_tied = timing.ties_with_previous});
  }
  return panel;
}

}  // namespace

std::string render_chart(Comparisons comparisons, const TableLayout& layout) {
  constexpr std::size_t kPanelsPerRow = 3;
  report::Chart chart{.title = "Speed-up over the baseline", .axis = "Speed against the baseline"};
  if (uses_tables(comparisons)) {
    const std::vector<ComparisonTable> tables = tables_of(comparisons, layout);
    chart.shows_times = std::ranges::none_of(tables, &ComparisonTable::baseline);
    chart.axis = chart.shows_times ? "Time per case" : "Speed against " + layout.baseline;
    chart.title = chart.axis + (layout.by_size ? " as N grows" : "");
    for (const ComparisonTable& table : tables) {
      // A chart has one scale. So a chart of speed-ups omits a puzzle that lacks the baseline.
      if (chart.shows_times || table.baseline != nullptr)
        chart.add(panels_of(table), kPanelsPerRow);
    }
  } else {
    for (const Comparison& comparison : comparisons) {
      if (!comparison.ranking.empty()) chart.add({panel_of(comparison)});
    }
  }
  chart.subtitle = "Means with their 95% intervals; one thread of " + cpu_name();
  return chart.svg();
}

}  // namespace gridbfs::batch::compare
