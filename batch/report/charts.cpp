#include "batch/report/charts.hpp"

#include <cmath>
#include <ranges>
#include <span>

#include "batch/report/table.hpp"
#include "kernels/picture/picture.hpp"

namespace gridbfs::batch::report {
namespace {

using namespace draw;

constexpr double kLetterWidth = 7;
constexpr double kRowPitch = 21;
constexpr Font kTickFont{.size = 11, .colour = kFaintInk, .anchor = "middle"};

/// The range of a chart's values, in powers of ten.
struct Scale {
  explicit Scale(const Chart& chart)
      : shows_times(chart.shows_times), title(chart.axis + " (logarithmic)") {
    std::vector<double> all(shows_times ? 0 : 1, 1.0);
    for (const Panel& panel : chart.rows | std::views::join) {
      for (const Series& series : panel.series) {
        const std::size_t letters = series.label.size() + (series.is_plugin ? 8 : 0);
        longest_label = std::max(longest_label, kLetterWidth * static_cast<double>(letters));
        for (const Estimate& estimate : series.estimates) {
          if (estimate.value > 0) all.insert(all.end(), {estimate.low, estimate.high});
        }
      }
    }
    if (all.empty()) return;
    low = std::log10(std::ranges::min(all));
    if (shows_times) low = std::floor(low - 0.05);
    high = std::max(std::log10(std::ranges::max(all)), low + (shows_times ? 1 : std::log10(2.0)));
  }

  /// Returns where a value lies on an axis that runs from `start` to `end`.
  [[nodiscard]] double position(double value, double start, double end) const {
    return start + (end - start) * (std::log10(value) - low) / (high - low);
  }

  [[nodiscard]] bool covers(double value) const {
    return low <= std::log10(value) && std::log10(value) <= high;
  }

  [[nodiscard]] std::string text(double value) const {
    if (shows_times) return duration(value);
    return value < 1 ? times(1 / value) + " slower" : times(value);
  }

  /// Nobody should have to invert a number, so a tick below 1 says how much slower that is.
  static std::string ratio_tick(double value) {
    if (value == 1) return "the same";
    return value < 1 ? fmt::format("{:g}× slower", 1 / value) : fmt::format("{:g}× faster", value);
  }

  /// Calls `draw(value, label)` for at most `max_labels` powers of ten. If there is room, ratios
  /// also get ticks at 2 and 5 times each power, and in a narrow range at a few values near 1.
  void for_each_tick(double max_labels, auto draw) const {
    const int step = static_cast<int>(std::ceil((high - low) / max_labels));
    for (int power = static_cast<int>(std::ceil(low)); power <= high; ++power) {
      const double value = std::pow(10.0, power);
      std::string label = shows_times ? duration(value) : ratio_tick(value);
      if (const auto point = label.find('.'); shows_times && point != std::string::npos)
        label.erase(point, label.find(' ') - point);  // "1.00 ms" becomes "1 ms".
      if (power % step == 0) draw(value, label);
    }
    if (shows_times || 3 * (high - low) > max_labels) return;
    for (int power = static_cast<int>(std::floor(low)); power <= high; ++power) {
      for (const double value : {2 * std::pow(10.0, power), 5 * std::pow(10.0, power)}) {
        if (covers(value)) draw(value, ratio_tick(value));
      }
    }
    if (20 * (high - low) > max_labels) return;
    for (const double value : {1 / 1.5, 1 / 1.2, 1.2, 1.5}) {
      if (covers(value)) draw(value, ratio_tick(value));
    }
  }

  bool shows_times;
  std::string title;
  double low = 0;
  double high = 1;
  double longest_label = 0;
};

/// The label ends at `end`. A plugin's label is followed by the tag "plugin".
void draw_label(Svg& svg, const Series& series, Point end) {
  constexpr double kTagWidth = 40;
  svg.text({end.x - (series.is_plugin ? kTagWidth : 0), end.y}, series.label,
           {.size = 12, .anchor = "end"});
  if (series.is_plugin)
    svg.text(end, "plugin", {.size = 10, .colour = 0x8E5BB5, .anchor = "end", .bold = true});
}

/// Draws one panel, and returns its lower edge.
double draw_bars(Svg& svg, const Panel& panel, const Scale& scale, Point corner, double width) {
  constexpr double kValueWidth = 96;
  constexpr double kTickWidth = 76;
  const double length = width - kValueWidth;
  const auto x_of = [&](double value) {
    return scale.position(value, corner.x, corner.x + length);
  };
  const double bottom = corner.y + 26 + kRowPitch * static_cast<double>(panel.series.size());
  svg.text({corner.x, corner.y + 8}, panel.title, {.bold = true});
  scale.for_each_tick(length / kTickWidth, [&](double value, const std::string& label) {
    svg.line({x_of(value), corner.y + 22}, {x_of(value), bottom}, kRule, 1);
    svg.text({x_of(value), bottom + 10}, label, kTickFont);
  });
  svg.text({corner.x + length / 2, bottom + 27}, scale.title, kTickFont);
  const double root = scale.shows_times ? corner.x : x_of(1);
  double y = corner.y + 26 - kRowPitch / 2;
  for (const Series& bar : panel.series) {
    y += kRowPitch;
    const Estimate estimate = bar.estimates.front();
    if (estimate.value == 0) continue;
    const double tip = x_of(estimate.value);
    const Rgb colour = bar.is_best ? 0x1F5F99 : 0x7FA3C4;
    svg.rect({std::min(root, tip), y - 7}, {std::max(std::abs(tip - root), 1.0), 14},
             tip < root ? 0xD9826E : colour);
    if (estimate.low < estimate.high)
      svg.line({x_of(estimate.low), y}, {x_of(estimate.high), y}, kInk, 1.5);
    svg.text({std::max(root, x_of(estimate.high)) + 4, y},
             scale.text(estimate.value) + (bar.is_tied ? " tie" : ""),
             {.size = 11, .bold = bar.is_best});
  }
  return bottom + 36;
}

/// The first eight lines have full dots, and the next eight hollow ones.
void draw_line(Svg& svg, std::size_t index, std::span<const Point> points) {
  constexpr std::array<Rgb, 8> kColours{0xB3261E, 0xE08A00, 0x1F5F99, 0x1B8A5A,
                                        0x8E5BB5, 0x56B4E9, 0x66727F, 0xD6679F};
  const Rgb colour = kColours[index % kColours.size()];
  const bool is_hollow = index / kColours.size() % 2 == 1;
  if (points.size() > 1) svg.line(points, colour, is_hollow ? 1.2 : 2.2);
  for (const Point point : points) svg.circle(point, 3, is_hollow ? kPaper : colour, colour, 1.5);
}

constexpr double kPlotLeft = 132;
constexpr double kPlotRight = 712;

/// Draws one panel, and returns its lower edge.
double draw_lines(Svg& svg, const Panel& panel, const Scale& scale, double top,
                  const std::string& size_axis) {
  const double bottom =
      top + 30 + std::max(340.0, kRowPitch * static_cast<double>(panel.series.size()));
  const double octaves = std::max(std::log2(1.0 * panel.sizes.back() / panel.sizes.front()), 0.01);
  const auto x_of = [&](int n) {
    return kPlotLeft +
           (kPlotRight - kPlotLeft) * std::log2(1.0 * n / panel.sizes.front()) / octaves;
  };
  const auto y_of = [&](double value) { return scale.position(value, bottom, top + 30); };
  svg.text({kPlotLeft, top + 8}, panel.title, {.bold = true});
  scale.for_each_tick(12, [&](double value, const std::string& label) {
    svg.line({kPlotLeft, y_of(value)}, {kPlotRight, y_of(value)}, kRule, 1);
    svg.text({kPlotLeft - 10, y_of(value)}, label,
             {.size = 11, .colour = kFaintInk, .anchor = "end"});
  });
  for (double next_free_x = 0; const int n : panel.sizes) {
    if (x_of(n) < next_free_x) continue;  // Its label would touch the one before.
    svg.text({x_of(n), bottom + 15}, std::to_string(n), kTickFont);
    next_free_x = x_of(n) + kLetterWidth * static_cast<double>(std::to_string(n).size() + 1);
  }
  constexpr Font kAxisFont{.anchor = "middle"};
  svg.text({(kPlotLeft + kPlotRight) / 2, bottom + 36}, size_axis + " (logarithmic)", kAxisFont);
  svg.add(R"svg(<g transform="translate({:.1f} {:.1f}) rotate(-90)">)svg", kBoardCorner.x + 4,
          (top + 30 + bottom) / 2);
  svg.text({0, 0}, scale.title, kAxisFont);
  svg.add("</g>");

  for (std::size_t index = 0; index < panel.series.size(); ++index) {
    const Series& line = panel.series[index];
    std::vector<Point> points;
    for (std::size_t k = 0; k < panel.sizes.size(); ++k) {
      const Estimate estimate = line.estimates[k];
      const double x = x_of(panel.sizes[k]);
      if (estimate.value == 0) {
        draw_line(svg, index, std::exchange(points, {}));  // A size that is left out is a gap.
        continue;
      }
      points.push_back({x, y_of(estimate.value)});
      if (estimate.low < estimate.high)
        svg.line({x, y_of(estimate.low)}, {x, y_of(estimate.high)}, kInk, 1);
    }
    draw_line(svg, index, points);
    const Point key{kPlotRight + 24 + scale.longest_label,
                    top + 36 + kRowPitch * static_cast<double>(index)};
    draw_label(svg, line, key);
    draw_line(svg, index, std::array{Point{key.x + 12, key.y}, Point{key.x + 36, key.y}});
  }
  return bottom + 44;
}

/// These two draw all the panels, and return the size of the picture.
Point draw_bar_chart(Svg& svg, const Chart& chart, const Scale& scale) {
  constexpr double kMinPanelWidth = 250;
  std::size_t columns = 1;
  for (const auto& row : chart.rows) columns = std::max(columns, row.size());
  const double left = kBoardCorner.x + scale.longest_label + 10;
  const double pitch = std::max(kMinPanelWidth, 680 / static_cast<double>(columns));
  double top = kBoardCorner.y;
  for (const auto& row : chart.rows) {
    for (double y = top + 26 - kRowPitch / 2; const Series& bar : row.front().series)
      draw_label(svg, bar, {left - 10, y += kRowPitch});
    double bottom = top;
    for (double x = left - pitch; const Panel& panel : row)
      bottom = draw_bars(svg, panel, scale, {x += pitch, top}, pitch);
    top = bottom + 18;
  }
  return {left + pitch * static_cast<double>(columns), top};
}

Point draw_line_chart(Svg& svg, const Chart& chart, const Scale& scale) {
  double top = kBoardCorner.y;
  for (const auto& row : chart.rows)
    top = draw_lines(svg, row.front(), scale, top, chart.size_axis) + 18;
  return {kPlotRight + scale.longest_label + 84, top};
}

}  // namespace

void Chart::add(const std::vector<Panel>& panels, std::size_t per_row) {
  for (std::size_t k = 0; k < panels.size(); ++k) {
    if (k % per_row == 0) rows.emplace_back();
    rows.back().push_back(panels[k]);
  }
}

std::string Chart::svg() const {
  const bool has_lines = !rows.empty() && !rows.front().front().sizes.empty();
  Svg picture;
  heading(picture, title, subtitle);
  const Point size = (has_lines ? draw_line_chart : draw_bar_chart)(picture, *this, Scale(*this));
  return picture.finish(size);
}

}  // namespace gridbfs::batch::report
