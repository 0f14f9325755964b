#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gridbfs::batch::report {

struct Bar {
  std::string label;
  double ratio;  ///< to the baseline; 0 for no bar
  bool highlighted = false;
  bool tied = false;
};

struct Panel {
  std::string title;
  std::vector<Bar> bars;
};

/// Speed-ups as SVG: rows of panels on one logarithmic scale, each bar growing from 1×.
std::string ratio_chart(std::string_view title, std::string_view subtitle,
                        const std::vector<std::vector<Panel>>& rows);

}  // namespace gridbfs::batch::report
