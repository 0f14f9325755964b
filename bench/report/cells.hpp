// What the manual's generated tables are built from: rows, and cells with recorded figures.
#pragma once

#include "bench/report/results.hpp"

namespace gridbfs::bench {

inline std::string code(std::string_view name) { return fmt::format("`{}`", name); }

/// Returns a table with a row for each item, unless `cells_of(item)` is empty.
std::string table(const Cells& headings, const auto& items, auto cells_of) {
  Table table = Table::of(headings);
  for (const auto& item : items) {
    if (const Cells row = cells_of(item); !row.empty()) table.add(row);
  }
  return table.markdown();
}

/// Returns `first`, and then a cell for each item.
Cells row(const std::string& first, const auto& items, auto cell_of) {
  Cells cells{first};
  for (const auto& item : items) cells.push_back(cell_of(item));
  return cells;
}

/// A cell is a dash if the run lacks the benchmark, as for a new kernel.
class CellFormatter {
 public:
  explicit CellFormatter(const Results& results) : results_(results) {}

 protected:
  [[nodiscard]] double total_seconds(const std::string& name) const {
    return results_.has(name) ? results_.seconds(name) * results_.counter(name, "cases") : 0;
  }

  [[nodiscard]] std::string time(const std::string& name) const {
    return results_.has(name) ? duration(results_.seconds(name)) : "–";
  }
  [[nodiscard]] std::string total_time(const std::string& name) const {
    return results_.has(name) ? duration(total_seconds(name)) : "–";
  }
  [[nodiscard]] std::string count(const std::string& name, const std::string& key) const {
    return results_.has(name, key) ? amount(results_.counter(name, key)) : "–";
  }
  [[nodiscard]] std::string speedup_cell(const std::string& name, const std::string& other) const {
    return results_.has(name) && results_.has(other)
               ? times(results_.seconds(other) / results_.seconds(name))
               : "–";
  }
  [[nodiscard]] std::string speedup_and_time(const std::string& name,
                                             const std::string& other) const {
    return fmt::format("{} ({})", speedup_cell(name, other), time(name));
  }

  const Results& results_;
};

}  // namespace gridbfs::bench
