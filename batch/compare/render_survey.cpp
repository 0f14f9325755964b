// Comparisons on the generated families, as one table or chart for each puzzle.
#include <ranges>

#include "batch/compare/render.hpp"
#include "batch/report/table.hpp"
#include "kernels/text/picture.hpp"

namespace gridbfs::batch::compare {
namespace {

/// One puzzle's comparisons are the columns, and the kernels that ran in any of them the rows.
struct Sheet {
  std::span<const Comparison> columns;
  std::vector<std::string> rows;
};

std::vector<Sheet> tables_of(std::span<const Comparison> comparisons) {
  std::vector<Sheet> tables;
  for (const core::Puzzle& puzzle : core::puzzles()) {
    const auto puzzle_of = [](const Comparison& one) { return one.dataset->puzzle; };
    Sheet table{std::ranges::equal_range(comparisons, &puzzle, {}, puzzle_of), {}};
    std::vector<const Timing*> all;
    for (const Comparison& column : table.columns) {
      for (const Timing& timing : column.ranking) all.push_back(&timing);
    }
    std::ranges::sort(all, {}, &Timing::place);
    for (const Timing* timing : all) {
      if (table.rows.empty() || table.rows.back() != timing->candidate.name)
        table.rows.push_back(timing->candidate.name);
    }
    if (!table.columns.empty()) tables.push_back(std::move(table));
  }
  return tables;
}

const Timing* find(const Comparison& column, const std::string& row) {
  const auto found =
      std::ranges::find(column.ranking, row, [](const Timing& one) { return one.candidate.name; });
  return found == column.ranking.end() ? nullptr : &*found;
}

std::string cell(const Comparison& column, const std::string& row, core::TextStyle style) {
  const Timing* const timing = find(column, row);
  if (timing == nullptr) return fmt::format("{:>9} ", '-');
  const std::string time = fmt::format("{:>9}", report::duration(median(timing->seconds)));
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

std::string text_of(const Sheet& table, core::TextStyle style) {
  const Dataset& first = *table.columns.front().dataset;
  std::size_t width = 6;
  for (const std::string& row : table.rows) width = std::max(width, row.size());
  std::string out =
      draw::styled(style, "1", fmt::format("{}, N={}", first.puzzle->name, first.largest_n()));
  out += fmt::format(": the time of a case, from {} of each family\n\n{:<{}}", first.cases,
                     "kernel", width);
  for (const Comparison& column : table.columns)
    out += fmt::format("{:>9} ", column.dataset->family);
  draw::end_line(out);
  for (const std::string& row : table.rows) {
    out += fmt::format("{:<{}}", text::printable(row), width);
    for (const Comparison& column : table.columns) out += cell(column, row, style);
    draw::end_line(out);
  }
  out += '\n';
  std::vector<std::string> notes;
  for (const Comparison& column : table.columns) {
    out +=
        text::printable(fmt::format("winner on {}: {}", column.dataset->family, winner(column))) +
        '\n';
    for (const LeftOut& kernel : column.left_out) {
      const std::string note = fmt::format("left out: {}: {}", kernel.name, kernel.reason);
      if (std::ranges::count(notes, note) == 0) notes.push_back(note);
    }
  }
  for (const std::string& note : notes) out += text::printable(note) + '\n';
  return out + '\n';
}

}  // namespace

std::string render_survey_text(std::span<const Comparison> comparisons, core::TextStyle style) {
  std::string out;
  for (const Sheet& table : tables_of(comparisons)) out += text_of(table, style);
  return out + fmt::format("* the fastest   = within its noise\nMedians on one thread of {}.\n",
                           cpu_name());
}

std::string render_survey_chart(std::span<const Comparison> comparisons) {
  constexpr std::size_t kPanelsInRow = 5;
  std::vector<std::vector<report::Panel>> rows;
  std::string title = "Speed-up";
  for (const Sheet& table : tables_of(comparisons)) {
    title += fmt::format("{} over {}", rows.empty() ? "" : " and", table.columns.front().baseline);
    for (std::size_t k = 0; k < table.columns.size(); ++k) {
      const Comparison& column = table.columns[k];
      report::Panel panel{
          fmt::format("{} {}", column.dataset->puzzle->name, column.dataset->family), {}};
      if (column.baseline != table.columns.front().baseline)
        panel.title += " over " + column.baseline;
      for (const std::string& row : table.rows) {
        const Timing* const timing = find(column, row);
        panel.bars.push_back(timing != nullptr ? bar_of(column, *timing) : report::Bar{row, 0});
      }
      if (k % kPanelsInRow == 0) rows.emplace_back();
      rows.back().push_back(std::move(panel));
    }
  }
  return report::ratio_chart(title, chart_caption(), rows);
}

}  // namespace gridbfs::batch::compare
