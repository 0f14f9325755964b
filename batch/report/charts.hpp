// The charts of `compare` and of the manual, as SVG. All the panels of a chart share one
// logarithmic scale.
#pragma once

#include <string>
#include <vector>

namespace gridbfs::batch::report {

/// A value and its error bar. A value of 0 was not measured.
struct Estimate {
  double value = 0;
  double low = value;
  double high = value;
};

/// One kernel's values: one for its bar, or one for each size along its line.
struct Series {
  std::string label;
  std::vector<Estimate> estimates;
  bool is_plugin = false;
  bool is_best = false;
  bool is_tied = false;
};

struct Panel {
  std::string title;
  std::vector<Series> series{};
  std::vector<int> sizes{};  ///< ascending; empty for a panel of bars
};

struct Chart {
  /// Adds the panels in new rows. The panels of a row of bars must list the same labels, and a
  /// panel of lines needs a row of its own.
  void add(const std::vector<Panel>& panels, std::size_t per_row = 1);
  /// Draws lines if the panels have sizes, and otherwise bars. A speed-up's bar grows from 1×, and
  /// a time's from the start of the scale.
  [[nodiscard]] std::string svg() const;

  std::string title;
  std::string subtitle{};
  std::string axis;                      ///< what the logarithmic scale measures
  std::string size_axis = "The size N";  ///< what the sizes of a panel of lines are
  bool shows_times = false;              ///< in seconds; otherwise the chart shows speed-ups
  std::vector<std::vector<Panel>> rows{};
};

}  // namespace gridbfs::batch::report
