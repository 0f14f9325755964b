#include "batch/report/charts.hpp"

#include <cmath>

#include "bench/report/figures.hpp"
#include "kernels/text/picture.hpp"

namespace gridbfs::bench {
namespace {

using draw::Point;
using draw::Rgb;

constexpr double kLeft = 80;
constexpr double kRight = 660;
constexpr double kTop = 84;
constexpr double kBottom = 440;
constexpr int kDecades = 4;  // from 5 ns

double x_of(int n) { return kLeft + (kRight - kLeft) * std::log2(n / 4.0) / 6; }
double y_of(double nanoseconds) {
  return kBottom - (kBottom - kTop) * std::log10(nanoseconds / 5) / kDecades;
}

void draw_axes(draw::Svg& svg) {
  const draw::Font font{.size = 12, .colour = draw::kFaintInk, .anchor = "end"};
  for (const auto& [nanoseconds, label] :
       {std::pair(10, "10 ns"), {100, "100 ns"}, {1000, "1 µs"}, {10000, "10 µs"}}) {
    svg.line({kLeft, y_of(nanoseconds)}, {kRight, y_of(nanoseconds)}, draw::kRule, 1);
    svg.text({kLeft - 8, y_of(nanoseconds)}, label, font);
  }
  svg.line({kLeft, kBottom}, {kRight, kBottom}, draw::kFaintInk, 1);
  for (const int n : kSweep) {
    svg.text({x_of(n), kBottom + 15}, std::to_string(n),
             {.size = 12, .colour = draw::kFaintInk, .anchor = "middle"});
  }
  svg.text({kRight + 30, kBottom + 15}, "N", font);
}

}  // namespace

std::string ladder_chart(const Results& results) {
  std::vector<std::vector<Panel>> rows;
  for (const core::Puzzle& puzzle : core::puzzles()) {
    const int n = puzzle.syntax.contest_max_n;
    std::size_t shown = 0;
    for (const core::Family& family : puzzle.even_families()) {
      if (!searches(results, puzzle.name, family.name)) continue;
      if (shown++ % (puzzle.name == "shark" ? 4 : 3) == 0) rows.emplace_back();
      Panel& panel =
          rows.back().emplace_back(Panel{fmt::format("{} {}", puzzle.name, family.name), {}});
      const auto name = [&](const core::Kernel& kernel) {
        return results.kernel(puzzle.name, family.name, n, kernel.name);
      };
      for (const core::Kernel& kernel : puzzle.kernels) {
        if (!results.has(name(kernel))) continue;
        panel.bars.push_back(
            {std::string(kernel.name),
             results.seconds(name(puzzle.baseline())) / results.seconds(name(kernel)),
             &kernel == &puzzle.automatic()});
      }
    }
  }
  return ratio_chart(
      "Each rung's speed-up over the published strategy",
      fmt::format("shark N=20 and tiles N=500; one thread of {}, {}; logarithmic scale",
                  results.context("cpu"), results.context("isa")),
      rows);
}

std::string copy_or_reset_chart(const Results& results) {
  draw::Svg svg;
  draw::heading(
      svg, "What one search costs as the board grows",
      fmt::format("Time a cell, about one meal, on feast boards; {}", results.context("cpu")));
  draw_axes(svg);
  double legend = kTop + 10;
  const auto plot = [&](const char* kernel, Rgb colour) {
    std::vector<Point> points;
    for (const int n : kSweep) {
      const std::string name = results.kernel("shark", "feast", n, kernel);
      if (!results.has(name)) return;
      points.push_back({x_of(n), y_of(1e9 * results.seconds(name) / n / n)});
    }
    svg.line(points, colour, 2.5);
    svg.line(std::array{Point{kRight + 24, legend}, Point{kRight + 52, legend}}, colour, 2.5);
    svg.text({kRight + 60, legend}, kernel);
    legend += 24;
  };
  plot("copy-map", 0xB3261E);
  plot("early-stop", 0xE58A84);
  plot("reuse-map", 0x66727F);
  plot("copy-flat", 0xE08A00);
  plot("reset-buffer", 0x1F5F99);
  plot("bitset", 0x8E5BB5);
  plot("epoch", 0x1B8A5A);
  return svg.finish({kRight + 170, kBottom + 40});
}

}  // namespace gridbfs::bench
