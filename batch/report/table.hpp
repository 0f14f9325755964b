// batch/report formats results: tables, report rows, charts and the progress bar. This header has
// human-readable quantities, and tables of them.
#pragma once

#include "kernels/text/characters.hpp"

namespace gridbfs::batch::report {

/// Returns three significant digits, and never an exponent: "0.512", "47.0", "1234".
std::string rounded(double value);
/// Returns a count such as "512", "47.0k", "1.23M".
std::string amount(double value);
/// Returns a time such as "512 ns", "47.0 ms".
std::string duration(double seconds);

/// Returns a ratio such as "47.0×".
inline std::string times(double ratio) { return rounded(ratio) + "×"; }

inline constexpr std::size_t kLineWidth = 80;

/// Breaks the lines that are wider than kLineWidth at spaces, with a hanging indent.
std::string wrapped(std::string_view text);

using Cells = std::vector<std::string>;

class Table {
 public:
  struct Column {
    std::string heading;
    char align = '>';       ///< '<' or '>', as in a format string
    std::size_t width = 0;  ///< the minimum; a column grows to fit its cells
    std::size_t gap = 1;    ///< the spaces before the column, unless it is the first
  };

  explicit Table(std::vector<Column> columns);
  /// Returns a table whose first column is aligned left, and the others right.
  static Table of(const Cells& headings, std::size_t gap = 1);

  /// A cell may hold ANSI colour sequences, but the text in it must be printable.
  void add(Cells row);
  /// Columns past `max_width` continue in another block below, which repeats the first column.
  [[nodiscard]] std::string text(std::size_t max_width = SIZE_MAX) const;
  [[nodiscard]] std::string markdown() const;

 private:
  std::vector<Column> columns_;
  std::vector<Cells> rows_;  ///< the headings come first
};

}  // namespace gridbfs::batch::report
