// Sheets as tables and as charts.
#include "batch/timing_report/render.hpp"
#include "kernels/picture/picture.hpp"

namespace gridbfs::batch::compare {
namespace {

/// Returns a table with a column for each of the sheet's.
report::Table table_for(const Sheet& sheet) {
  std::vector<report::Table::Column> headings{{"kernel", '<'}};
  for (const Comparison& column : sheet.columns)
    headings.push_back({sheet.label_of(column) + ' ', '>', 10, 1});
  return report::Table(headings);
}

report::Cells row_of(const Sheet& sheet, std::string heading,
                     const std::function<std::string(const Comparison&)>& cell_of) {
  report::Cells cells{std::move(heading)};
  for (const Comparison& column : sheet.columns) cells.push_back(cell_of(column));
  return cells;
}

report::Cells row_of_counts(const Sheet& sheet) {
  return row_of(sheet, "(cases)",
                [](const Comparison& column) { return fmt::format("{} ", column.timed_cases); });
}

std::string time_cell(const Comparison& column, const Candidate& row, core::TextStyle style) {
  const Timing* const timing = Sheet::find(column, row);
  if (timing == nullptr) return "- ";
  const std::string time = report::duration(timing->case_seconds);
  if (timing == column.winner()) return draw::styled(style, "1;32", time + '*');
  return time + (timing->ties_with_best ? '=' : ' ');
}

std::string table_of_times(const Sheet& sheet, core::TextStyle style) {
  report::Table table = table_for(sheet);
  for (const Candidate* const row : sheet.rows)
    table.add(row_of(sheet, printable(row->name),
                     [&](const Comparison& column) { return time_cell(column, *row, style); }));
  table.add(row_of_counts(sheet));
  return fmt::format("{}: the time of a case\n\n{}\n", draw::styled(style, "1", sheet.title),
                     table.text());
}

/// Each ratio has its interval below it.
std::string table_of_ratios(const Sheet& sheet, core::TextStyle style) {
  report::Table table = table_for(sheet);
  for (const Candidate* const row : sheet.rows) {
    if (row == sheet.baseline) continue;
    table.add(row_of(sheet, printable(row->name), [&](const Comparison& column) {
      const Ratio* const ratio = sheet.speedup(column, *row);
      return ratio != nullptr ? report::times(ratio->value) + ' ' : "- ";
    }));
    table.add(row_of(sheet, "", [&](const Comparison& column) -> std::string {
      const Ratio* const ratio = sheet.speedup(column, *row);
      if (ratio == nullptr || !ratio->has_interval()) return {};
      return fmt::format(" {}–{} ", report::rounded(ratio->low), report::rounded(ratio->high));
    }));
  }
  table.add(row_of_counts(sheet));
  return fmt::format("{}: the speed-up over {}, and its interval\n\n{}\n",
                     draw::styled(style, "1", sheet.title), printable(sheet.baseline->name),
                     table.text());
}

std::string table_of_counts(const Sheet& sheet, core::TextStyle style) {
  report::Table table = table_for(sheet);
  for (const auto& [key, count] : kSimulatedCounters) {
    table.add(
        row_of(sheet, fmt::format("({})", key), [](const Comparison& /*any*/) { return ""; }));
    for (const Candidate* const row : sheet.rows) {
      table.add(row_of(sheet, printable(row->name), [&](const Comparison& column) {
        const Timing* const timing = Sheet::find(column, *row);
        return (timing != nullptr ? simulated_cell(*timing, count) : "-") + ' ';
      }));
    }
  }
  return fmt::format("{}: the simulated counts of a case\n\n{}\n",
                     draw::styled(style, "1", sheet.title), table.text());
}

/// Says each caveat once, with all the columns that it is for.
std::string caveats_text(Comparisons comparisons, const SheetLayout& layout) {
  const auto label_of = [&](const Comparison& one) {
    if (!layout.by_size) return std::string(one.dataset->family_name());
    const bool is_one_sheet = std::ranges::all_of(comparisons, [&](const Comparison& other) {
      return other.dataset->family == one.dataset->family &&
             other.dataset->puzzle == one.dataset->puzzle;
    });
    return is_one_sheet ? fmt::format("N={}", one.max_n) : one.dataset->label();
  };
  const auto where = [&](std::span<const std::string> labels) -> std::string {
    if (labels.size() == comparisons.size() && labels.size() > 1) return {};
    return (layout.by_size ? " at " : " on ") + listed(labels);
  };
  std::string out;
  for (const std::string& line : caveats_of(comparisons, label_of, where))
    out += printable(line) + '\n';
  return out;
}

std::string text_of(const Sheet& sheet, core::TextStyle style) {
  const bool has_ratios = sheet.baseline != nullptr && sheet.rows.size() > 1;
  std::string out =
      table_of_times(sheet, style) + (has_ratios ? table_of_ratios(sheet, style) : "");
  if (std::ranges::any_of(sheet.columns, &Comparison::is_simulated))
    out += table_of_counts(sheet, style);
  std::vector<std::string> lines =
      has_ratios && sheet.by_size ? std::vector<std::string>() : winners_of(sheet);
  if (has_ratios) std::ranges::copy(standings_of(sheet), std::back_inserter(lines));
  for (const std::string& line : lines) {
    if (!line.empty()) out += printable(line) + '\n';
  }
  return out + '\n';
}

/// A time's interval runs between the quartiles of the repetitions.
report::Estimate estimate_of(const Sheet& sheet, const Comparison& column, const Candidate& row) {
  if (sheet.baseline != nullptr) {
    const Ratio* const ratio = sheet.speedup(column, row);
    return ratio != nullptr ? report::Estimate{ratio->value, ratio->low, ratio->high}
                            : report::Estimate();
  }
  const Timing* const timing = Sheet::find(column, row);
  if (timing == nullptr) return {};
  const double time = timing->case_seconds;
  return {time, std::min(quantile(timing->seconds(), 0.25), time),
          std::max(quantile(timing->seconds(), 0.75), time)};
}

report::Panel panel_of(const Sheet& sheet, std::string title, Comparisons columns) {
  report::Panel panel{std::move(title)};
  for (const Candidate* const row : sheet.rows) {
    report::Series& series =
        panel.series.emplace_back(report::Series{row->name, {}, row->is_plugin()});
    for (const Comparison& column : columns)
      series.figures.push_back(estimate_of(sheet, column, *row));
    const Timing* const timing = Sheet::find(columns.front(), *row);
    series.is_best = timing != nullptr && timing == columns.front().winner();
    series.is_tied = timing != nullptr && timing->ties_with_best;
  }
  for (const Comparison& column : columns) panel.sizes.push_back(column.max_n);
  return panel;
}

}  // namespace

std::string sheets_text(Comparisons comparisons, const SheetLayout& layout, core::TextStyle style) {
  std::string out;
  for (const Sheet& sheet : sheets_of(comparisons, layout)) out += text_of(sheet, style);
  out += caveats_text(comparisons, layout);
  out += "* the winner   = not clearly behind the fastest\n";
  if (std::ranges::any_of(comparisons, &Comparison::is_simulated)) out += kSimulatedNote;
  return out + fmt::format("Means on one thread of {}.\n", cpu_name());
}

std::string sheets_chart(Comparisons comparisons, const SheetLayout& layout) {
  constexpr std::size_t kPanelsInRow = 3;
  std::vector<Sheet> sheets = sheets_of(comparisons, layout);
  // A chart has one scale. So if it shows ratios, it leaves out a puzzle that lacks the baseline.
  const bool has_ratios =
      std::ranges::any_of(sheets, [](const Sheet& sheet) { return sheet.baseline != nullptr; });
  if (has_ratios)
    std::erase_if(sheets, [](const Sheet& sheet) { return sheet.baseline == nullptr; });
  const std::string subject =
      has_ratios ? "Speed against " + layout.baseline : "The time of a case";
  report::Chart chart{subject + (layout.by_size ? " as N grows" : ""),
                      fmt::format("Means with their {}; one thread of {}",
                                  has_ratios ? "95% intervals" : "quartiles", cpu_name()),
                      subject, !has_ratios};
  for (const Sheet& sheet : sheets) {
    if (layout.by_size) chart.rows.push_back({panel_of(sheet, sheet.title, sheet.columns)});
    for (std::size_t k = 0; !layout.by_size && k < sheet.columns.size(); ++k) {
      if (k % kPanelsInRow == 0) chart.rows.emplace_back();
      chart.rows.back().push_back(
          panel_of(sheet, sheet.columns[k].dataset->label(), sheet.columns.subspan(k, 1)));
    }
  }
  return layout.by_size ? line_chart(chart) : bar_chart(chart);
}

}  // namespace gridbfs::batch::compare
