#include "batch/compare/render.hpp"

#include <cmath>
#include <fstream>

#include "batch/report/table.hpp"
#include "kernels/text/picture.hpp"

namespace gridbfs::batch::compare {
namespace {

using report::amount;
using report::duration;
using report::rounded;
using text::counted;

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

/// Logarithmic: one kernel may be a thousand times as fast as another.
std::string bar(const Comparison& comparison, const Timing& timing) {
  constexpr int kWidth = 12;
  const double slowest = median(comparison.ranking.back().seconds);
  const double range =
      std::max(std::log(slowest / median(comparison.ranking.front().seconds)), 1.0);
  const auto length =
      1 + std::lround((kWidth - 1) * std::log(slowest / median(timing.seconds)) / range);
  std::string out;
  for (int k = 0; k < kWidth; ++k) out += k < length ? "█" : " ";
  return out;
}

std::string table(const Comparison& comparison, core::TextStyle style) {
  std::size_t name_width = 6;
  for (const Timing& timing : comparison.ranking) {
    name_width = std::max(name_width, timing.candidate.name.size());
  }
  const auto row = [&](std::string_view rank, std::string_view name, const auto&... cells) {
    std::string line = fmt::format("{:>3} {:<{}}", rank, name, name_width);
    line += fmt::format(" {:>8} {:>6} {:>8} {:<15} {:<12} {:>6} {:>7} {:>7}  {}", cells...);
    draw::end_line(line);
    return line;
  };
  const double confidence = comparison.ranking.front().speedup.confidence;
  std::string out =
      row("", "kernel", "a case", "spread", "speed-up",
          confidence > 0 ? fmt::format("{:.0f}% interval", 100 * confidence) : "no interval",
          "speed (log)", "allocs", "copied", "cleared", "visited");
  int rank = 0;
  int place = 0;
  for (const Timing& timing : comparison.ranking) {
    ++place;
    if (!timing.ties_with_previous) rank = place;
    const bool is_baseline = timing.candidate.name == comparison.baseline;
    const Ratio& ratio = timing.speedup;
    const core::Work work = timing.work.value_or(core::Work{});
    const auto counter = [&](std::uint64_t count) {
      return timing.work ? amount(per_case(comparison, count)) : "-";
    };
    const std::string interval =
        confidence > 0 ? fmt::format("{}–{}", rounded(ratio.low), rounded(ratio.high)) : "";
    out += row(
        timing.ties_with_previous ? "tie" : std::to_string(rank),
        text::printable(timing.candidate.name), duration(median(timing.seconds)),
        confidence > 0 ? fmt::format("±{:.1f}%", 100 * spread(timing.seconds)) : "-",
        !is_baseline && ratio.can_tell() && ratio.is_tie() ? "tie" : rounded(ratio.median) + "×",
        is_baseline ? "baseline" : interval,
        draw::styled(style, rank == 1 ? "32" : "36", bar(comparison, timing)),
        counter(work.allocations), counter(work.bytes_copied), counter(work.bytes_cleared),
        fmt::format("{} {}", counter(work.visited), timing.unit));
  }
  out +=
      fmt::format("\nMedians of {}. Counters are for one case, in bytes where copied or cleared.\n",
                  counted(comparison.ranking.front().seconds.size(), "interleaved repetition"));
  return out +
         (comparison.ranking.front().speedup.can_tell()
              ? "A tie is within the noise of the row above (first column) or of the baseline.\n"
              : "It takes three repetitions to tell a difference from noise.\n");
}

}  // namespace

std::string render_text(std::span<const Comparison> comparisons, core::TextStyle style) {
  std::string out;
  for (const Comparison& comparison : comparisons) {
    if (!out.empty()) out += '\n';
    out += draw::styled(style, "1", describe_data(comparison));
    out += fmt::format("; the search reaches {}% of a board\n", rounded(100 * comparison.reach));
    const Dataset& dataset = *comparison.dataset;
    if (dataset.grids.size() < dataset.cases) {
      out += fmt::format("timed on a seeded sample of {}, to stay within --memory\n",
                         counted(dataset.grids.size(), "case"));
    }
    out += describe_job(comparison);
    for (const std::string& warning : comparison.warnings) {
      out += fmt::format("{} {}\n", draw::styled(style, "33", "warning:"), warning);
    }
    if (!comparison.ranking.empty()) out += '\n' + table(comparison, style);
    for (const LeftOut& kernel : comparison.left_out) {
      out += text::printable(fmt::format("left out: {}: {}", kernel.name, kernel.reason)) + '\n';
    }
  }
  return out;
}

std::string render_chart(std::span<const Comparison> comparisons) {
  std::vector<std::vector<report::Panel>> rows;
  for (const Comparison& comparison : comparisons) {
    report::Panel panel{fmt::format("{}; over {}", describe_data(comparison), comparison.baseline),
                        {}};
    for (const Timing& timing : comparison.ranking) {
      report::Bar next = bar_of(comparison, timing);
      if (timing.ties_with_previous) next.tied = panel.bars.back().tied = true;
      panel.bars.push_back(std::move(next));
    }
    if (!panel.bars.empty()) rows.push_back({panel});
  }
  return report::ratio_chart("Speed-up over the baseline", chart_caption(), rows);
}

report::Bar bar_of(const Comparison& comparison, const Timing& timing) {
  const auto name = [](const Timing& one) { return one.candidate.name; };
  const Timing& baseline = *std::ranges::find(comparison.ranking, comparison.baseline, name);
  return {timing.candidate.name, median(baseline.seconds) / median(timing.seconds),
          &timing == comparison.ranking.data(), timing.ties_with_best};
}

std::string chart_caption() {
  return fmt::format("Ratios of median times, logarithmic; one thread of {}", cpu_name());
}

}  // namespace gridbfs::batch::compare
