// Markdown for the figures.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "batch/report/quantities.hpp"

namespace gridbfs::bench {

using Cells = std::vector<std::string>;

/// In place of a figure that the run lacks, such as a new rung's.
inline constexpr const char* kNotMeasured = "not measured";

inline std::string times(double ratio) { return report::rounded(ratio) + "×"; }
inline std::string code(std::string_view name) { return fmt::format("`{}`", name); }

class Table {
 public:
  explicit Table(const Cells& heading) {
    add(heading);
    Cells rule(heading.size(), "---:");
    rule.front() = "---";
    add(rule);
  }
  void add(const Cells& cells) { text_ += fmt::format("| {} |\n", fmt::join(cells, " | ")); }
  [[nodiscard]] std::string text() const { return text_; }

 private:
  std::string text_;
};

}  // namespace gridbfs::bench
