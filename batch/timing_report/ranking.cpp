// The kernels of one comparison, fastest first, and the cases that are slowest.
#include <cmath>

#include "batch/timing/slowest.hpp"
#include "batch/timing_report/render.hpp"
#include "kernels/picture/picture.hpp"

namespace gridbfs::batch::compare {
namespace {

using report::amount;
using report::duration;
using report::rounded;

std::string describe_data(const Comparison& comparison) {
  const Dataset& dataset = *comparison.dataset;
  const std::string sizes = comparison.min_n == comparison.max_n
                                ? fmt::format("N={}", comparison.min_n)
                                : fmt::format("N={} to {} (median {})", comparison.min_n,
                                              comparison.max_n, comparison.median_n);
  return fmt::format("{}: {} in {}, {}", dataset.puzzle->name, counted(dataset.cases, "case"),
                     counted(dataset.files, "file"), sizes);
}

std::string describe_job(const Comparison& comparison) {
  const double whole = comparison.read_seconds + comparison.parse_seconds +
                       comparison.solve_seconds + comparison.format_seconds;
  std::string out = "the whole job, a case, on one thread with kernel auto:\n";
  for (const auto& [name, seconds] : {std::pair("reading", comparison.read_seconds),
                                      {"parsing", comparison.parse_seconds},
                                      {"solving", comparison.solve_seconds},
                                      {"formatting", comparison.format_seconds}}) {
    out += fmt::format("  {} {} ({:.0f}%)", name, duration(seconds), 100 * seconds / whole);
  }
  return out + '\n';
}

/// Its length is the kernel's speed, to an eighth of a character. The fastest one's is full.
std::string bar(const Comparison& comparison, const Timing& timing) {
  constexpr long kEighths = 8L * 10;
  constexpr std::array kBlocks{"▏", "▎", "▍", "▌", "▋", "▊", "▉", "█"};
  const double speed = comparison.ranking.front().case_seconds / timing.case_seconds;
  std::string out;
  for (long left = std::lround(kEighths * speed); left > 0; left -= 8)
    out += kBlocks[std::min(left, 8L) - 1];
  return out;
}

std::vector<report::Table::Column> headings_for(const Comparison& comparison) {
  std::vector<report::Table::Column> headings{
      {"", '>', 3},
      {"kernel", '<'},
      {"a case", '>', 8},
      {"spread"},
      {"speed-up"},
      {comparison.ranking.front().speedup.has_interval() ? "95% interval" : "no interval", '<'},
      {"", '<'},
      {"speed", '<'},
      {"allocs"},
      {"copied", '>', 7},
      {"cleared"},
      {"visited", '<', 0, 2}};
  if (comparison.is_simulated())
    headings.insert(headings.end(), {{"instructions"}, {"mispredictions"}, {"cache misses"}});
  return headings;
}

report::Cells cells_of(const Comparison& comparison, const Timing& timing, int rank,
                       core::TextStyle style) {
  const Ratio& ratio = timing.speedup;
  const bool is_baseline = timing.candidate.name == comparison.baseline;
  const core::Work work = timing.work.value_or(core::Work{});
  const auto counter = [&](std::uint64_t count) {
    return timing.work ? amount(per_case(timing, count)) : "-";
  };
  report::Cells cells{
      timing.ties_with_previous ? "=" : std::to_string(rank),
      printable(timing.candidate.name),
      duration(timing.case_seconds),
      ratio.has_interval() ? fmt::format("±{:.1f}%", 100 * spread(timing.seconds())) : "-",
      report::times(ratio.value),
      ratio.has_interval() && !is_baseline
          ? fmt::format("{}–{}", rounded(ratio.low), rounded(ratio.high))
          : "",
      std::string(is_baseline ? "baseline" : to_string(ratio.standing())),
      draw::styled(style, rank == 1 ? "32" : "36", bar(comparison, timing)),
      counter(work.allocations),
      counter(work.bytes_copied),
      counter(work.bytes_cleared),
      fmt::format("{} {}", counter(work.visited), timing.unit)};
  for (const auto& [key, count] : kSimulatedCounters) {
    if (comparison.is_simulated()) cells.push_back(simulated_cell(timing, count));
  }
  return cells;
}

std::string table(const Comparison& comparison, core::TextStyle style) {
  report::Table rows(headings_for(comparison));
  int rank = 0;
  int place = 0;
  for (const Timing& timing : comparison.ranking) {
    ++place;
    if (!timing.ties_with_previous) rank = place;
    rows.add(cells_of(comparison, timing, rank, style));
  }
  const Timing& first = comparison.ranking.front();
  std::string out =
      fmt::format("{}\nMeans of {}. Counters are for one case, in bytes where copied or cleared.\n",
                  rows.text(), counted(first.samples.size(), "repetition"));
  out +=
      first.speedup.has_interval()
          ? "Level is within 3% of the baseline. A rank of = is not clearly behind the row above.\n"
          : "It takes three repetitions to tell a difference from noise.\n";
  if (comparison.is_simulated()) out += kSimulatedNote;
  return out;
}

/// Returns each caveat in two parts, between which its place can be told.
std::vector<std::pair<std::string, std::string>> caveat_parts(const Comparison& comparison) {
  std::vector<std::pair<std::string, std::string>> parts;
  if (const Dataset& data = *comparison.dataset; comparison.timed_cases < data.cases)
    parts.emplace_back(
        "note", fmt::format("timed on a seeded sample of {} of {} cases, to stay within --memory",
                            comparison.timed_cases, data.cases));
  for (const std::string& warning : comparison.warnings) parts.emplace_back("warning", warning);
  for (const LeftOut& kernel : comparison.left_out)
    parts.emplace_back("left out", kernel.name + ": " + kernel.reason);
  for (const Timing& timing : comparison.ranking) {
    if (timing.simulated && !timing.simulated->failure.empty())
      parts.emplace_back("not counted", timing.candidate.name + ": " + timing.simulated->failure);
  }
  return parts;
}

}  // namespace

std::string simulated_cell(const Timing& timing, double SimulatedCounts::* count) {
  return timing.simulated && timing.simulated->failure.empty() ? amount(*timing.simulated.*count)
                                                               : "-";
}

std::vector<std::string> caveats_of(const Comparison& comparison) {
  const auto nothing = [](const auto& /*any*/) { return std::string(); };
  return caveats_of({&comparison, 1}, nothing, nothing);
}

std::vector<std::string> caveats_of(
    Comparisons comparisons, const std::function<std::string(const Comparison&)>& label_of,
    const std::function<std::string(std::span<const std::string>)>& where) {
  std::vector<std::pair<std::string, std::string>> caveats;
  std::vector<std::vector<std::string>> labels;  // for each of those
  for (const Comparison& comparison : comparisons) {
    for (const auto& parts : caveat_parts(comparison)) {
      const std::size_t index = std::ranges::find(caveats, parts) - caveats.begin();
      if (index == caveats.size()) caveats.push_back(parts);
      labels.resize(caveats.size());
      labels[index].push_back(label_of(comparison));
    }
  }
  std::vector<std::string> lines(caveats.size());
  for (std::size_t k = 0; k < caveats.size(); ++k)
    lines[k] = fmt::format("{}{}: {}", caveats[k].first, where(labels[k]), caveats[k].second);
  return lines;
}

std::string ranking_text(Comparisons comparisons, core::TextStyle style) {
  std::string out;
  for (const Comparison& comparison : comparisons) {
    if (!out.empty()) out += '\n';
    out += draw::styled(style, "1", describe_data(comparison));
    out += fmt::format("; the search reaches {}% of a board\n", rounded(100 * comparison.reach));
    out += describe_job(comparison);
    if (!comparison.ranking.empty()) out += '\n' + table(comparison, style);
    for (const std::string& caveat : caveats_of(comparison))
      out += draw::styled(style, "33", printable(caveat)) + '\n';
  }
  return out;
}

std::string ranking_chart(Comparisons comparisons) {
  report::Chart chart{"Speed-up over the baseline",
                      fmt::format("Means with their 95% intervals; one thread of {}", cpu_name()),
                      "Speed against the baseline"};
  for (const Comparison& comparison : comparisons) {
    report::Panel panel{fmt::format("{}; over {}", describe_data(comparison), comparison.baseline)};
    for (const Timing& timing : comparison.ranking) {
      const Ratio& ratio = timing.speedup;
      if (timing.ties_with_previous) panel.series.back().is_tied = true;
      panel.series.push_back({timing.candidate.name,
                              {{ratio.value, ratio.low, ratio.high}},
                              timing.candidate.is_plugin(),
                              &timing == comparison.winner(),
                              timing.ties_with_previous});
    }
    if (!panel.series.empty()) chart.rows.push_back({panel});
  }
  return bar_chart(chart);
}

std::string slowest_text(Comparisons comparisons, std::size_t count) {
  std::string out;
  for (const core::Puzzle& puzzle : core::puzzles()) {
    std::vector<SlowCase> cases;
    for (const Comparison& one : comparisons) {
      if (one.dataset->puzzle == &puzzle) std::ranges::copy(one.slowest, std::back_inserter(cases));
    }
    if (cases.empty()) continue;
    keep_slowest(cases, count);
    report::Cells headings{"path", "case", "N"};
    for (const auto& [kernel, seconds] : cases.front().by_kernel)
      headings.push_back(printable(kernel));
    const bool is_by_ratio = cases.front().is_by_ratio;
    if (is_by_ratio) headings.emplace_back("ratio");
    report::Table table = report::Table::of(headings, 2);
    for (const SlowCase& slow : cases) {
      report::Cells row{printable(slow.origin.path), std::to_string(slow.origin.case_number),
                        std::to_string(slow.n)};
      for (const auto& [kernel, unused] : cases.front().by_kernel) {
        const auto time = std::ranges::find(slow.by_kernel, kernel, &SlowCase::Time::kernel);
        row.push_back(time == slow.by_kernel.end() ? "-" : duration(time->seconds));
      }
      if (is_by_ratio) row.push_back(report::times(slow.slowness()));
      table.add(row);
    }
    out += fmt::format("\n{}: the slowest for {}{}, each timed alone\n\n{}", puzzle.name,
                       headings[3], is_by_ratio ? " against " + headings[4] : "", table.text());
  }
  return out;
}

}  // namespace gridbfs::batch::compare
