// Text output: the ranking of one comparison, its caveats, and the slowest cases.
#include "batch/timing_report/render.hpp"
#include "kernels/picture/picture.hpp"

namespace gridbfs::batch::compare {
namespace {

using report::duration;
using report::rounded;

std::string describe_phases(const Comparison& comparison) {
  const double total = comparison.read_seconds + comparison.parse_seconds +
                       comparison.solve_seconds + comparison.format_seconds;
  std::string out = "CPU time per case of the whole job, on one thread with kernel auto:\n";
  for (const auto& [name, seconds] : {std::pair("reading", comparison.read_seconds),
                                      {"parsing", comparison.parse_seconds},
                                      {"solving", comparison.solve_seconds},
                                      {"formatting", comparison.format_seconds}}) {
    out += fmt::format("  {:<10} {:>8} {:3.0f}%\n", name, duration(seconds),
                       100 * ratio(seconds, total));
  }
  return out;
}

std::string times_table(const Comparison& comparison) {
  constexpr std::array kStandings{"faster", "tied", "slower", "cannot tell"};
  const bool has_interval = comparison.ranking.front().speedup.has_interval();
  report::Table table({{"   kernel", '<'},
                       {"time/case"},
                       {"spread"},
                       {"speed-up"},
                       {has_interval ? "95% interval" : "no interval", '<'},
                       {"", '<'},
                       {"whole job"}});
  for (int position = 1; const Timing& timing : comparison.ranking) {
    const Ratio& ratio = timing.speedup;
    const bool is_baseline = timing.candidate.name == comparison.baseline;
    const std::string rank = timing.ties_with_previous ? "=" : std::to_string(position);
    table.add({fmt::format("{:>2} {}", rank, printable(timing.candidate.name)),
               duration(timing.case_seconds),
               has_interval ? fmt::format("±{:.1f}%", 100 * spread(timing.seconds())) : "-",
               report::times(ratio.value), has_interval && !is_baseline ? interval_cell(ratio) : "",
               is_baseline ? "baseline" : kStandings[static_cast<std::size_t>(ratio.standing())],
               report::times(comparison.batch_speedup(timing))});
    ++position;
  }
  return table.text(report::kLineWidth);
}

std::string counters_table(const Comparison& comparison) {
  report::Table table = report::Table::of(
      {"   kernel", "allocations", "bytes copied", "bytes cleared", "visited"}, 2);
  for (const Timing& timing : comparison.ranking) {
    report::Cells cells{"   " + printable(timing.candidate.name)};
    for (const auto& [key, counter] : kCounters) cells.push_back(count_cell(timing.count(counter)));
    cells.back() += fmt::format(" {:<6}", timing.candidate.visited_unit());
    table.add(cells);
  }
  return table.text(report::kLineWidth);
}

std::string simulated_counters_table(const Comparison& comparison) {
  report::Table table =
      report::Table::of({"   kernel", "instructions", "mispredictions", "cache misses"}, 2);
  for (const Timing& timing : comparison.ranking) {
    report::Cells cells{"   " + printable(timing.candidate.name)};
    for (const auto& [key, counter] : kSimulatedCounters)
      cells.push_back(count_cell(timing.count(counter)));
    table.add(cells);
  }
  return table.text(report::kLineWidth);
}

std::string ranking_tables(const Comparison& comparison) {
  const Timing& first = comparison.ranking.front();
  std::string out = times_table(comparison) + '\n' + counters_table(comparison);
  if (comparison.is_simulated()) out += '\n' + simulated_counters_table(comparison);
  out += fmt::format(
      "\nMeans of {}. Counters are per case.\n"
      "\"Whole job\" is the speed-up with reading, parsing and formatting included.\n",
      counted(first.samples.size(), "repetition"));
  out += first.speedup.has_interval()
             ? "Tied is within 3% of the baseline. = is not clearly slower than the row above.\n"
             : "It takes three repetitions to tell a difference from noise.\n";
  if (comparison.is_simulated()) out += kSimulatedNote;
  return out;
}

}  // namespace

std::string describe_data(const Comparison& comparison) {
  const Dataset& dataset = *comparison.dataset;
  const std::string sizes = comparison.min_n == comparison.max_n
                                ? fmt::format("N={}", comparison.min_n)
                                : fmt::format("N={} to {} (median {})", comparison.min_n,
                                              comparison.max_n, comparison.median_n);
  return fmt::format("{}: {} in {}, {}", dataset.puzzle->name, counted(dataset.cases, "case"),
                     counted(dataset.files, "file"), sizes);
}

std::vector<std::string> caveats_of(Comparisons comparisons, const CaveatScope& where) {
  struct Caveat {
    std::string kind;
    std::string text;
    std::vector<const Comparison*> applies_to{};
  };
  std::vector<Caveat> caveats;
  for (const Comparison& comparison : comparisons) {
    const auto add = [&](const std::string& kind, const std::string& text) {
      auto same = std::ranges::find_if(
          caveats, [&](const Caveat& one) { return one.kind == kind && one.text == text; });
      if (same == caveats.end()) same = caveats.insert(same, {kind, text});
      same->applies_to.push_back(&comparison);
    };
    if (comparison.timed_cases < comparison.dataset->cases)
      add("note", fmt::format("timed on a seeded sample of {} of {} cases, to stay within --memory",
                              comparison.timed_cases, comparison.dataset->cases));
    for (const std::string& warning : comparison.warnings) add("warning", warning);
    for (const LeftOut& kernel : comparison.left_out)
      add("left out", kernel.name + ": " + kernel.reason);
    for (const Timing& timing : comparison.ranking) {
      if (timing.simulated && !timing.simulated->failure.empty())
        add("not counted", timing.candidate.name + ": " + timing.simulated->failure);
    }
  }
  std::vector<std::string> lines;
  lines.reserve(caveats.size());
  for (const auto& [kind, text, applies_to] : caveats)
    lines.push_back(fmt::format("{}{}: {}", kind, where ? where(applies_to) : "", text));
  return lines;
}

std::string ranking_text(Comparisons comparisons, core::TextStyle style) {
  std::string out;
  for (const Comparison& comparison : comparisons) {
    if (!out.empty()) out += '\n';
    out += draw::styled(style, "1", describe_data(comparison));
    out += fmt::format("; the search reaches {}% of a case\n", rounded(100 * comparison.reach));
    out += describe_phases(comparison);
    if (!comparison.ranking.empty()) out += '\n' + ranking_tables(comparison);
    for (const std::string& caveat : caveats_of({&comparison, 1}))
      out += draw::styled(style, "33", printable(caveat)) + '\n';
  }
  return out;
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
    report::Cells headings{"", "case", "N"};
    for (const auto& [kernel, seconds] : cases.front().by_kernel)
      headings.push_back(printable(kernel));
    const bool is_by_ratio = cases.front().is_by_ratio;
    if (is_by_ratio) headings.emplace_back("ratio");
    report::Table table = report::Table::of(headings, 2);
    std::string paths;  // A path can be as wide as the screen, so it is not in the table.
    for (const SlowCase& slow : cases) {
      const std::string rank = std::to_string(&slow - cases.data() + 1);
      paths += fmt::format("{}: {}\n", rank, printable(slow.origin.path));
      report::Cells row{rank, std::to_string(slow.origin.case_number), std::to_string(slow.n)};
      for (const auto& [kernel, unused] : cases.front().by_kernel) {
        const auto time = std::ranges::find(slow.by_kernel, kernel, &SlowCase::Time::kernel);
        row.push_back(time == slow.by_kernel.end() ? "-" : duration(time->seconds));
      }
      if (is_by_ratio) row.push_back(report::times(slow.slowness()));
      table.add(row);
    }
    out += fmt::format("\n{}: the slowest for {}{}, each timed alone\n\n{}\n{}", puzzle.name,
                       headings[3], is_by_ratio ? " against " + headings[4] : "",
                       table.text(report::kLineWidth), paths);
  }
  return out;
}

}  // namespace gridbfs::batch::compare
