#include "batch/report/charts.hpp"

#include <cmath>

#include "batch/report/table.hpp"
#include "kernels/text/picture.hpp"

namespace gridbfs::batch::report {
namespace {

using namespace draw;

constexpr double kLabelWidth = 118;
constexpr double kValueWidth = 52;
constexpr double kTieWidth = 16;
constexpr double kLetterWidth = 7;
constexpr double kBarPitch = 21;
constexpr Rgb kBar = 0x7FA3C4;
constexpr Rgb kBestBar = 0x1F5F99;
constexpr Rgb kLosingBar = 0xD9826E;

void draw_bar(Svg& svg, const Bar& bar, Point root, double tip) {
  const auto [from, to] = std::minmax(root.x, tip);
  const Rgb winning = bar.highlighted ? kBestBar : kBar;
  svg.rect({from, root.y - 7}, {std::max(to - from, 1.0), 14},
           bar.ratio < 1 ? kLosingBar : winning);
  svg.text({to + 4, root.y}, rounded(bar.ratio) + (bar.tied ? "× tie" : "×"),
           {.size = 11, .bold = bar.highlighted});
}

/// Draws a row of panels that list the same labels, and returns its lower edge.
double draw_row(Svg& svg, const std::vector<Panel>& row, double top, double width) {
  double low = 0;  // in powers of ten
  double high = 0.5;
  std::size_t bars = 0;
  double label_width = kLabelWidth;
  double value_width = kValueWidth;
  for (const Panel& panel : row) {
    bars = std::max(bars, panel.bars.size());
    for (const Bar& bar : panel.bars) {
      label_width = std::max(
          label_width, std::min(kLetterWidth * static_cast<double>(bar.label.size()), width / 3));
      if (bar.tied) value_width = kValueWidth + kTieWidth;
      if (bar.ratio == 0) continue;
      low = std::min(low, std::log10(bar.ratio));
      high = std::max(high, std::log10(bar.ratio));
    }
  }
  const double pitch = (width - kBoardCorner.x - label_width) / static_cast<double>(row.size());
  const double bottom = top + 26 + kBarPitch * static_cast<double>(bars);
  double left = kBoardCorner.x + label_width;
  for (const Panel& panel : row) {
    const auto x_of = [&](double power) {
      return left + (power - low) / (high - low) * (pitch - value_width - 12);
    };
    svg.text({left, top + 8}, panel.title, {.bold = true});
    for (int power = static_cast<int>(std::ceil(low)); power <= high; ++power) {
      svg.line({x_of(power), top + 22}, {x_of(power), bottom}, power == 0 ? kFaintInk : kRule, 1);
      if (power != 0 && power % 2 != 0 && high - low > 3) continue;
      svg.text({x_of(power), bottom + 10}, fmt::format("{:g}×", std::pow(10.0, power)),
               {.size = 10, .colour = kFaintInk, .anchor = "middle"});
    }
    double y = top + 26 - kBarPitch / 2;
    for (const Bar& bar : panel.bars) {
      y += kBarPitch;
      if (&panel == row.data()) svg.text({left - 10, y}, bar.label, {.size = 12, .anchor = "end"});
      if (bar.ratio == 0) continue;
      draw_bar(svg, bar, {x_of(0), y}, x_of(std::log10(bar.ratio)));
    }
    left += pitch;
  }
  return bottom + 20;
}

}  // namespace

std::string ratio_chart(std::string_view title, std::string_view subtitle,
                        const std::vector<std::vector<Panel>>& rows) {
  double width = 720;
  for (const auto& row : rows) width = std::max(width, 150 + 175 * static_cast<double>(row.size()));
  Svg svg;
  heading(svg, title, subtitle);
  double top = kBoardCorner.y;
  for (const auto& row : rows) top = draw_row(svg, row, top, width) + 18;
  return svg.finish({width, top});
}

}  // namespace gridbfs::batch::report
