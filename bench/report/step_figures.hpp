// The tables and charts of the batch steps (docs/batch-steps.md).
#pragma once

#include "batch/parallel/pool.hpp"
#include "batch/report/charts.hpp"
#include "bench/report/cells.hpp"

namespace gridbfs::bench {

inline constexpr std::array kStepDatasets{"shark", "tiles-search"};
inline constexpr std::array kBatchSteps{"process-per-file", "serial-loop", "parallel-for",
                                        "fast-kernel",      "simd-parser", "chunks",
                                        "pipeline",         "gridbfs",     "read-only"};

class StepFigures : CellFormatter {
 public:
  using CellFormatter::CellFormatter;

  /// Returns each batch step's time on the most threads, and its speed-up over the serial loop.
  [[nodiscard]] std::string end_to_end() const {
    return table({"step", "10,000 shark files", "204 tiles files"}, kBatchSteps,
                 [&](const std::string& step) {
                   return row(results_.label(step_name("shark", 1, step)), kStepDatasets,
                              [&](const std::string& dataset) {
                                const std::string name = step_on_most_threads(dataset, step);
                                return fmt::format(
                                    "{} ({})", total_time(name),
                                    speedup_cell(name, step_name(dataset, 1, "serial-loop")));
                              });
                 });
  }

  /// Returns the batch steps, each with its times and its gain over the step before.
  [[nodiscard]] std::string batch_steps(const std::string& dataset) const {
    const std::vector<int> threads = step_threads(dataset);
    Cells headings = row("step", threads, [](int count) { return text::counted(count, "thread"); });
    headings.emplace_back("gain");
    std::string previous;
    return table(headings, kBatchSteps, [&](const std::string& step) {
      Cells cells = row(results_.label(step_name(dataset, 1, step)), threads,
                        [&](int count) { return total_time(step_name(dataset, count, step)); });
      const std::string best = step_on_most_threads(dataset, step);
      cells.push_back(step == "read-only" ? "–" : speedup_cell(best, previous));
      previous = best;
      return cells;
    });
  }

  /// Returns what one batch step gains over another, on both datasets.
  [[nodiscard]] std::string batch_step(const std::string& step, const std::string& before) const {
    return table({"dataset", "before", "after", "gain"}, kStepDatasets,
                 [&](const std::string& dataset) -> Cells {
                   const std::string own = step_on_most_threads(dataset, step);
                   const std::string other = step_on_most_threads(dataset, before);
                   return {code(dataset), total_time(other), total_time(own),
                           speedup_cell(own, other)};
                 });
  }

  /// Draws a bar for each batch step on the most threads, or else a line across the thread counts.
  [[nodiscard]] std::string batch_steps_chart(bool by_threads) const {
    Chart chart{.title = by_threads ? "The batch steps: time against threads"
                                    : "The batch steps: time for the whole dataset",
                .subtitle = fmt::format("{} cores of {}", step_threads("shark").back(),
                                        results_.context("cpu")),
                .axis = "Wall time",
                .size_axis = "Threads",
                .shows_times = true};
    std::vector<Panel> panels;
    for (const std::string dataset : kStepDatasets) {
      Panel& panel = panels.emplace_back(Panel{"dataset " + dataset});
      if (by_threads) panel.sizes = step_threads(dataset);
      for (const std::string step : kBatchSteps) {
        Series& series = panel.series.emplace_back(Series{step, {}, false, step == "gridbfs"});
        if (!by_threads) series.estimates = {{total_seconds(step_on_most_threads(dataset, step))}};
        for (const int threads : panel.sizes)
          series.estimates.push_back({total_seconds(step_name(dataset, threads, step))});
      }
    }
    chart.add(panels, by_threads ? 1 : 2);
    return chart.svg();
  }

  /// Returns the README's row on what all threads gain over one.
  [[nodiscard]] Cells threads_idea() const {
    return {"[Files in parallel, with oneTBB](batch/parallel/pool.hpp)",
            speedup_cell(step_on_most_threads("tiles-search", "gridbfs"),
                         step_name("tiles-search", 1, "gridbfs")),
            "one thread", fmt::format("{} cores, tiles", step_threads("tiles-search").back())};
  }

 private:
  static std::string step_name(const std::string& dataset, int threads, const std::string& step) {
    return fmt::format("steps/{}/{}/{}", dataset, threads, step);
  }
  [[nodiscard]] std::vector<int> step_threads(const std::string& dataset) const {
    std::vector<int> counts;
    for (int threads = 1; threads <= batch::kMaxThreads; ++threads) {
      if (results_.has(step_name(dataset, threads, "gridbfs"))) counts.push_back(threads);
    }
    if (counts.empty()) throw RunError("the run has no batch steps for {}", dataset);
    return counts;
  }
  [[nodiscard]] std::string step_on_most_threads(const std::string& dataset,
                                                 const std::string& step) const {
    const std::string parallel = step_name(dataset, step_threads(dataset).back(), step);
    return results_.has(parallel) ? parallel : step_name(dataset, 1, step);
  }
};

}  // namespace gridbfs::bench
