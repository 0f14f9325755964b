// Comparisons side by side. A sheet has a row for each kernel, and a column for each family or for
// each size.
#include <ranges>
#include <set>

#include "batch/compare/render.hpp"
#include "kernels/text/picture.hpp"

namespace gridbfs::batch::compare {
namespace {

struct Sheet {
  [[nodiscard]] const Dataset& first() const { return *columns.front().dataset; }

  std::string title;
  Comparisons columns;
  std::vector<const Candidate*> rows{};  ///< the kernels that ran in any column
};

std::vector<Sheet> sheets_of(Comparisons comparisons, bool by_size) {
  const auto title_of = [&](const Comparison& one) {
    const Dataset& dataset = *one.dataset;
    if (!by_size) return fmt::format("{}, N={}", dataset.puzzle->name, one.max_n);
    return fmt::format("{}{}{}", dataset.puzzle->name, dataset.family.empty() ? "" : " ",
                       dataset.family);
  };
  std::vector<Sheet> sheets;
  draw::for_each_run(
      static_cast<int>(comparisons.size()), [&](int k) { return title_of(comparisons[k]); },
      [&](int first, int count, const std::string& title) {
        sheets.push_back({title, comparisons.subspan(first, count)});
      });
  for (Sheet& sheet : sheets) {
    std::map<std::size_t, const Candidate*> by_place;
    for (const Comparison& column : sheet.columns) {
      for (const Timing& timing : column.ranking) by_place[timing.place] = &timing.candidate;
    }
    for (const auto& [place, candidate] : by_place) sheet.rows.push_back(candidate);
  }
  return sheets;
}

/// Returns null if the kernel was left out of the column.
const Timing* find(const Comparison& column, const Candidate& row) {
  const auto name = [](const Timing& one) { return one.candidate.name; };
  const auto found = std::ranges::find(column.ranking, row.name, name);
  return found == column.ranking.end() ? nullptr : &*found;
}

std::string cell(const Comparison& column, const Candidate& row, core::TextStyle style) {
  const Timing* const timing = find(column, row);
  if (timing == nullptr) return "- ";
  const std::string time = report::duration(median(timing->seconds));
  if (timing == column.ranking.data()) return draw::styled(style, "1;32", time + '*');
  return time + (timing->ties_with_best ? '=' : ' ');
}

std::string winner(const Comparison& column) {
  if (column.ranking.empty()) return "none";
  std::string out = column.ranking.front().candidate.name;
  const char* before = ", in a tie with ";
  for (const Timing& timing : column.ranking | std::views::drop(1)) {
    if (timing.ties_with_best) out += std::exchange(before, ", ") + timing.candidate.name;
  }
  return out;
}

/// Returns a sentence if the column's winners are not those of the size before, which may be null.
std::string change_of_winner(const Comparison* before, const Comparison& column) {
  const std::string now = winner(column);
  if (before != nullptr && winner(*before) == now) return {};
  const bool stays =
      before != nullptr && !before->ranking.empty() && !column.ranking.empty() &&
      before->ranking.front().candidate.name == column.ranking.front().candidate.name;
  const char* const verb = before == nullptr ? "is" : stays ? "is still" : "changes to";
  return fmt::format("At N={} the winner {} {}.", column.max_n, verb, now);
}

std::string text_of(const Sheet& sheet, bool by_size, core::TextStyle style) {
  std::vector<report::Table::Column> headings{{"kernel", '<'}};
  std::vector<std::string> winners;
  std::vector<std::string> notes;
  const Comparison* before = nullptr;
  for (const Comparison& column : sheet.columns) {
    const std::string label =
        by_size ? fmt::format("N={}", column.max_n) : std::string(column.dataset->family);
    headings.push_back({label + ' ', '>', 10, 0});
    winners.push_back(by_size ? change_of_winner(std::exchange(before, &column), column)
                              : fmt::format("winner on {}: {}", label, winner(column)));
    std::ranges::copy(caveats_of(column, by_size ? " at " + label : ""), std::back_inserter(notes));
  }
  report::Table table(headings);
  for (const Candidate* const row : sheet.rows) {
    report::Cells cells{printable(row->name)};
    for (const Comparison& column : sheet.columns) cells.push_back(cell(column, *row, style));
    table.add(cells);
  }
  std::string out = fmt::format(
      "{}: the time of a case{}\n\n{}\n", draw::styled(style, "1", sheet.title),
      by_size ? "" : fmt::format(", from {} of each family", sheet.first().cases), table.text());
  std::set<std::string> said{""};
  winners.insert(winners.end(), notes.begin(), notes.end());
  for (const std::string& line : winners) {
    if (said.insert(line).second) out += printable(line) + '\n';
  }
  return out + '\n';
}

/// The interval runs between the quartiles of the repetitions.
report::Series series_of(const Candidate& row, Comparisons columns) {
  report::Series series{row.name, {}, row.is_plugin()};
  for (const Comparison& column : columns) {
    report::Estimate& figure = series.figures.emplace_back();
    const Timing* const timing = find(column, row);
    if (timing == nullptr) continue;
    figure = {median(timing->seconds), quantile(timing->seconds, 0.25),
              quantile(timing->seconds, 0.75)};
    series.is_best = timing == column.ranking.data();
    series.is_tied = timing->ties_with_best;
  }
  return series;
}

report::Panel panel_of(const Sheet& sheet, std::string title, Comparisons columns) {
  report::Panel panel{std::move(title)};
  for (const Candidate* const row : sheet.rows) panel.series.push_back(series_of(*row, columns));
  for (const Comparison& column : columns) panel.sizes.push_back(column.max_n);
  return panel;
}

}  // namespace

std::string sheets_text(Comparisons comparisons, bool by_size, core::TextStyle style) {
  std::string out;
  for (const Sheet& sheet : sheets_of(comparisons, by_size)) out += text_of(sheet, by_size, style);
  return out + fmt::format("* the fastest   = within its noise\nMedians on one thread of {}.\n",
                           cpu_name());
}

std::string sheets_chart(Comparisons comparisons, bool by_size) {
  constexpr std::size_t kPanelsInRow = 3;
  report::Chart chart{
      by_size ? "The time of a case as N grows" : "The time of a case",
      fmt::format("Medians with their quartiles, logarithmic; one thread of {}", cpu_name()), true};
  for (const Sheet& sheet : sheets_of(comparisons, by_size)) {
    if (by_size) chart.rows.push_back({panel_of(sheet, sheet.title, sheet.columns)});
    for (std::size_t k = 0; !by_size && k < sheet.columns.size(); ++k) {
      if (k % kPanelsInRow == 0) chart.rows.emplace_back();
      chart.rows.back().push_back(
          panel_of(sheet, sheet.columns[k].dataset->label(), sheet.columns.subspan(k, 1)));
    }
  }
  return by_size ? line_chart(chart) : bar_chart(chart);
}

}  // namespace gridbfs::batch::compare
