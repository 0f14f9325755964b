#include "batch/report/charts.hpp"

#include "bench/report/figures.hpp"

namespace gridbfs::bench {

using batch::report::Chart;
using batch::report::Panel;

std::string ladder_chart(const Results& results) {
  Chart chart{"Each rung's speed-up over the published strategy",
              fmt::format("shark N=20 and tiles N=500; one thread of {}, {}; logarithmic scale",
                          results.context("cpu"), results.context("isa"))};
  for (const core::Puzzle& puzzle : core::puzzles()) {
    const int n = puzzle.syntax.contest_max_n;
    std::size_t shown = 0;
    for (const core::Family& family : puzzle.even_families()) {
      if (!searches(results, puzzle.name, family.name)) continue;
      if (shown++ % (puzzle.name == "shark" ? 2 : 3) == 0) chart.rows.emplace_back();
      Panel& panel =
          chart.rows.back().emplace_back(Panel{fmt::format("{} {}", puzzle.name, family.name)});
      const auto name = [&](const core::Kernel& kernel) {
        return results.kernel(puzzle.name, family.name, n, kernel.name);
      };
      for (const core::Kernel& kernel : puzzle.kernels) {
        if (!results.has(name(kernel))) continue;
        panel.series.push_back(
            {std::string(kernel.name),
             {{results.seconds(name(puzzle.baseline())) / results.seconds(name(kernel))}},
             false,
             &kernel == &puzzle.automatic()});
      }
    }
  }
  return bar_chart(chart);
}

std::string copy_or_reset_chart(const Results& results) {
  Panel panel{"shark feast", {}, {kSweep.begin(), kSweep.end()}};
  for (const char* kernel : {"copy-map", "reuse-map", "copy-flat", "reset-buffer", "epoch"}) {
    panel.series.push_back({kernel, {}});
    for (const int n : kSweep) {
      const std::string name = results.kernel("shark", "feast", n, kernel);
      panel.series.back().figures.push_back({results.has(name) ? results.seconds(name) : 0});
    }
  }
  return line_chart(
      Chart{"The time of a case as N grows",
            fmt::format("One thread of {}; logarithmic scales", results.context("cpu")),
            true,
            {{panel}}});
}

}  // namespace gridbfs::bench
