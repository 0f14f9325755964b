#include "batch/timing_report/comparison_table.hpp"

#include <map>

#include "kernels/picture/picture.hpp"

namespace gridbfs::batch::compare {
namespace {

/// Returns the kernels that cannot be told from the fastest, in the order of the ladder.
std::string leaders_of(const Comparison& column) {
  std::map<std::size_t, std::string> by_place;
  for (const Timing& timing : column.ranking) {
    if (timing.ties_with_best) by_place[timing.place] = timing.candidate.name;
  }
  std::vector<std::string> names;
  names.reserve(by_place.size());
  for (const auto& [place, name] : by_place) names.push_back(name);
  return listed(names);
}

std::string verdict_on(const Comparison& column) {
  if (column.ranking.empty()) return "no kernel ran";
  if (column.winner() != nullptr) return "the winner is " + column.winner()->candidate.name;
  return fmt::format("no winner is clear among {}", leaders_of(column));
}

std::string standing_of(const Sheet& sheet, const Candidate& row) {
  std::map<Standing, std::vector<std::string>> places;
  for (const Comparison& column : sheet.columns) {
    const Ratio* const ratio = sheet.speedup(column, row);
    if (ratio == nullptr) continue;
    places[ratio->standing()].push_back(sheet.by_size ? std::to_string(column.max_n)
                                                      : sheet.label_of(column));
  }
  constexpr std::array kWords{"is ahead of", "is level with", "is behind", "cannot be told from"};
  std::vector<std::string> parts;
  for (const auto& [standing, where] : places) {
    std::string_view words = kWords[static_cast<std::size_t>(standing)];
    if (!parts.empty() && words.starts_with("is ")) words.remove_prefix(3);
    parts.push_back(fmt::format("{} {} {}{}", words, parts.empty() ? sheet.baseline->name : "it",
                                sheet.by_size ? "at N=" : "on ", listed(where)));
  }
  return parts.empty() ? "" : fmt::format("{} {}.", row.name, fmt::join(parts, "; "));
}

}  // namespace

std::string listed(std::span<const std::string> items) {
  if (items.size() < 2) return fmt::format("{}", fmt::join(items, ""));
  return fmt::format("{} and {}", fmt::join(items.first(items.size() - 1), ", "), items.back());
}

std::string Sheet::label_of(const Comparison& column) const {
  return by_size ? fmt::format("N={}", column.max_n) : std::string(column.dataset->family_name());
}

const Timing* Sheet::find(const Comparison& column, const Candidate& row) {
  const auto name = [](const Timing& one) { return one.candidate.name; };
  const auto found = std::ranges::find(column.ranking, row.name, name);
  return found == column.ranking.end() ? nullptr : &*found;
}

const Ratio* Sheet::speedup(const Comparison& column, const Candidate& row) const {
  const Timing* const timing = find(column, row);
  return timing != nullptr && column.baseline == baseline->name ? &timing->speedup : nullptr;
}

std::vector<Sheet> sheets_of(Comparisons comparisons, const SheetLayout& layout) {
  const auto title_of = [&](const Comparison& one) {
    const Dataset& dataset = *one.dataset;
    if (!layout.by_size) return fmt::format("{}, N={}", dataset.puzzle->name, one.max_n);
    return fmt::format("{}{}{}", dataset.puzzle->name, dataset.is_generated() ? " " : "",
                       dataset.family_name());
  };
  std::vector<Sheet> sheets;
  draw::for_each_run(
      static_cast<int>(comparisons.size()), [&](int k) { return title_of(comparisons[k]); },
      [&](int first, int count, const std::string& title) {
        sheets.push_back({title, layout.by_size, comparisons.subspan(first, count)});
      });
  for (Sheet& sheet : sheets) {
    std::map<std::size_t, const Candidate*> in_order;
    for (const Comparison& column : sheet.columns) {
      for (const Timing& timing : column.ranking) in_order[timing.place] = &timing.candidate;
    }
    for (const auto& [place, candidate] : in_order) {
      sheet.rows.push_back(candidate);
      if (sheet.baseline == nullptr && candidate->kernel_name == layout.baseline)
        sheet.baseline = candidate;
    }
  }
  return sheets;
}

// By size, there is a sentence only where the verdict changes.
std::vector<std::string> winners_of(const Sheet& sheet) {
  std::vector<std::string> lines;
  const Comparison* before = nullptr;
  for (const Comparison& column : sheet.columns) {
    const std::string label = sheet.label_of(column);
    const Timing* const winner = column.winner();
    if (!sheet.by_size) {
      lines.push_back(winner != nullptr
                          ? fmt::format("winner on {}: {}", label, winner->candidate.name)
                          : fmt::format("on {}, {}", label, verdict_on(column)));
    } else if (before == nullptr || verdict_on(*before) != verdict_on(column)) {
      const bool changes = winner != nullptr && before != nullptr && before->winner() != nullptr;
      lines.push_back(fmt::format(
          "At {} {}.", label,
          changes ? "the winner changes to " + winner->candidate.name : verdict_on(column)));
    }
    before = &column;
  }
  return lines;
}

std::vector<std::string> standings_of(const Sheet& sheet) {
  std::vector<std::string> lines;
  for (const Candidate* const row : sheet.rows) {
    if (row != sheet.baseline) lines.push_back(standing_of(sheet, *row));
  }
  return lines;
}

}  // namespace gridbfs::batch::compare
