// Groups comparisons into tables, and prints each as text, followed by its conclusions.
#include "batch/timing_report/comparison_table.hpp"

#include <map>

#include "batch/system/machine.hpp"
#include "kernels/picture/picture.hpp"

namespace gridbfs::batch::compare {
namespace {

/// A comparison table as text, with the kernels' names in its first column.
class TableText {
 public:
  explicit TableText(const ComparisonTable& table) : table_(table), text_(headings_of(table)) {}

  void add_row(std::string_view heading, auto cell_of) {
    report::Cells cells{printable(heading)};
    for (const Comparison& column : table_.columns) cells.emplace_back(cell_of(column));
    text_.add(cells);
  }
  void add_case_counts() {
    add_row("(cases)", [](const Comparison& one) { return fmt::format("{} ", one.timed_cases); });
  }
  [[nodiscard]] std::string finish(std::string_view subject, core::TextStyle style) const {
    const std::string title = draw::styled(style, "1", table_.title);
    return fmt::format("{}: {}\n\n{}\n", title, printable(subject), text_.text(report::kLineWidth));
  }

 private:
  static std::vector<report::Table::Column> headings_of(const ComparisonTable& table) {
    std::vector<report::Table::Column> headings{{"kernel", '<'}};
    for (const Comparison& column : table.columns)
      headings.push_back({table.label_of(column) + ' ', '>', 10, 1});
    return headings;
  }

  const ComparisonTable& table_;
  report::Table text_;
};

std::string times_text(const ComparisonTable& table, core::TextStyle style) {
  TableText text(table);
  for (const Candidate* const row : table.rows) {
    text.add_row(row->name, [&](const Comparison& column) -> std::string {
      const Timing* const timing = column.find(row->name);
      if (timing == nullptr) return "- ";
      const std::string time = report::duration(timing->case_seconds);
      if (timing == column.winner() && table.rows.size() > 1)
        return draw::styled(style, "1;32", time + '*');
      return time + (timing->ties_with_best ? '=' : ' ');
    });
  }
  text.add_case_counts();
  return text.finish("time per case", style);
}

/// Each speed-up has its confidence interval below it.
std::string speedups_text(const ComparisonTable& table, core::TextStyle style) {
  TableText text(table);
  for (const Candidate* const row : table.rows) {
    if (row == table.baseline) continue;
    text.add_row(row->name, [&](const Comparison& column) {
      const Ratio* const ratio = table.speedup(column, *row);
      return ratio != nullptr ? report::times(ratio->value) + ' ' : "- ";
    });
    text.add_row("", [&](const Comparison& column) {
      const Ratio* const ratio = table.speedup(column, *row);
      return ratio != nullptr && ratio->has_interval() ? ' ' + interval_cell(*ratio) + ' ' : "";
    });
  }
  text.add_case_counts();
  return text.finish("the speed-up over " + table.baseline->name + ", and its interval", style);
}

std::string simulated_counts_text(const ComparisonTable& table, core::TextStyle style) {
  TableText text(table);
  const auto add_rows = [&](std::string_view key, auto counter) {
    text.add_row(fmt::format("({})", key), [](const Comparison& /*any*/) { return ""; });
    for (const Candidate* const row : table.rows) {
      text.add_row(row->name, [&](const Comparison& column) {
        const Timing* const timing = column.find(row->name);
        return count_cell(timing != nullptr ? timing->count(counter) : std::nullopt) + ' ';
      });
    }
  };
  for (const auto& [key, counter] : kSimulatedCounters) add_rows(key, counter);
  add_rows("allocations", &core::Work::allocations);
  return text.finish("simulated counts per case", style);
}

/// Names the column's winner, or else the kernels that are tied for first place. `auto` ties with
/// the kernel that it calls, so a tie is a result.
std::string verdict_on(const Comparison& column) {
  if (column.ranking.empty()) return "no kernel ran";
  if (column.ranking.size() == 1) return "only " + column.ranking[0].candidate.name + " ran";
  if (column.winner() != nullptr) return "the winner is " + column.winner()->candidate.name;
  std::vector<const Timing*> tied;
  for (const Timing& timing : column.ranking) {
    if (timing.ties_with_best) tied.push_back(&timing);
  }
  std::ranges::sort(tied, {}, &Timing::position);
  return join_with_and(tied, [](const Timing* timing) { return timing->candidate.name; }) +
         (column.ranking[0].speedup.has_interval() ? " share first place" : " cannot be ranked");
}

/// Returns a line for each run of adjacent columns that have the same verdict.
std::string winners_text(const ComparisonTable& table) {
  std::string out;
  const auto label_of = [&](const Comparison& column) { return table.label_of(column); };
  for (auto first = table.columns.begin(); first != table.columns.end();) {
    const std::string verdict = verdict_on(*first);
    const auto last = std::find_if(first, table.columns.end(), [&](const Comparison& one) {
      return verdict_on(one) != verdict;
    });
    const std::string where = table.by_size
                                  ? "From " + label_of(*first)
                                  : "On " + join_with_and(std::span(first, last), label_of);
    out += fmt::format("{}, {}.\n", where, printable(verdict));
    first = last;
  }
  return out;
}

/// Returns a line on where a plugin stands against the fastest built-in kernel of each column.
std::string plugin_text(const ComparisonTable& table, const Candidate& plugin) {
  std::map<double, std::string> by_ratio;
  for (const Comparison& column : table.columns) {
    const Timing* const own = column.find(plugin.name);
    const auto best = std::ranges::find_if(
        column.ranking, [](const Timing& timing) { return !timing.candidate.is_plugin(); });
    if (own == nullptr || best == column.ranking.end()) continue;
    const double ratio = own->case_seconds / best->case_seconds;
    by_ratio[ratio] = fmt::format("{} ({})", report::times(ratio), table.label_of(column));
  }
  if (by_ratio.empty()) return {};
  const std::string worst = by_ratio.size() > 1 ? " to " + by_ratio.rbegin()->second : "";
  return fmt::format("{} takes {}{} the time of the fastest built-in kernel.\n",
                     printable(plugin.name), by_ratio.begin()->second, worst);
}

/// Returns a line that says where the kernel is faster than the baseline, tied with it, or slower.
std::string standing_text(const ComparisonTable& table, const Candidate& row) {
  std::map<Standing, std::vector<std::string>> labels;
  for (const Comparison& column : table.columns) {
    if (const Ratio* const ratio = table.speedup(column, row))
      labels[ratio->standing()].push_back(table.by_size ? std::to_string(column.max_n)
                                                        : table.label_of(column));
  }
  constexpr std::array kWords{"is faster than", "is tied with", "is slower than",
                              "cannot be told from"};
  std::vector<std::string> parts;
  for (const auto& [standing, where] : labels) {
    std::string_view words = kWords[static_cast<std::size_t>(standing)];
    if (!parts.empty() && words.starts_with("is ")) words.remove_prefix(3);
    parts.push_back(fmt::format("{} {} {}{}", words, parts.empty() ? table.baseline->name : "it",
                                table.by_size ? "at N=" : "on ",
                                join_with_and(where, std::identity())));
  }
  if (parts.empty()) return {};
  return printable(fmt::format("{} {}.", row.name, fmt::join(parts, "; "))) + '\n';
}

std::string text_of(const ComparisonTable& table, core::TextStyle style) {
  const bool has_speedups = table.baseline != nullptr && table.rows.size() > 1;
  std::string out = times_text(table, style);
  if (has_speedups) out += speedups_text(table, style);
  if (std::ranges::any_of(table.columns, &Comparison::is_simulated))
    out += simulated_counts_text(table, style);
  if (table.rows.size() > 1 && (!has_speedups || !table.by_size)) out += winners_text(table);
  for (const Candidate* const row : table.rows) {
    if (has_speedups && row != table.baseline) out += standing_text(table, *row);
    if (!has_speedups && row->is_plugin()) out += plugin_text(table, *row);
  }
  return out + '\n';
}

}  // namespace

std::vector<ComparisonTable> tables_of(Comparisons comparisons, const TableLayout& layout) {
  const auto title_of = [&](int k) {
    const Dataset& data = *comparisons[k].dataset;
    if (!layout.by_size) return fmt::format("{}, N={}", data.puzzle->name, comparisons[k].max_n);
    return fmt::format("{}{}{}", data.puzzle->name, data.is_generated() ? " " : "",
                       data.family_name());
  };
  std::vector<ComparisonTable> tables;
  const auto add_table = [&](int first, int count, const std::string& title) {
    tables.push_back({title, layout.by_size, comparisons.subspan(first, count)});
  };
  draw::for_each_run(static_cast<int>(comparisons.size()), title_of, add_table);
  for (ComparisonTable& table : tables) {
    std::map<std::size_t, const Candidate*> by_position;
    for (const Comparison& column : table.columns) {
      for (const Timing& timing : column.ranking) by_position[timing.position] = &timing.candidate;
    }
    for (const auto& [position, candidate] : by_position) {
      table.rows.push_back(candidate);
      if (table.baseline == nullptr && candidate->kernel_name == layout.baseline)
        table.baseline = candidate;
    }
  }
  return tables;
}

std::string tables_text(Comparisons comparisons, const TableLayout& layout, core::TextStyle style) {
  const std::vector<ComparisonTable> tables = tables_of(comparisons, layout);
  // Several tables by size have the same column labels, so a caveat must name the table too.
  const auto label_of = [&](const Comparison* column) {
    return layout.by_size && tables.size() > 1 ? column->dataset->label()
                                               : tables.front().label_of(*column);
  };
  const auto where = [&](std::span<const Comparison* const> columns) -> std::string {
    if (columns.size() == comparisons.size() && columns.size() > 1) return {};
    return (layout.by_size ? " at " : " on ") + join_with_and(columns, label_of);
  };
  std::string out;
  for (const ComparisonTable& table : tables) out += text_of(table, style);
  for (const std::string& caveat : caveats_of(comparisons, where)) out += printable(caveat) + '\n';
  out += "* the winner   = not clearly slower than the fastest\n";
  if (std::ranges::any_of(comparisons, &Comparison::is_simulated)) out += kSimulatedNote;
  return out + fmt::format("Means on one thread of {}.\n", cpu_name());
}

}  // namespace gridbfs::batch::compare
