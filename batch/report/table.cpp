#include "batch/report/table.hpp"

#include <cmath>

#include "kernels/picture/picture.hpp"

namespace gridbfs::batch::report {
namespace {

/// Counts the characters, without ANSI colour sequences.
std::size_t width_of(std::string_view cell) {
  std::size_t width = 0;
  bool in_escape = false;
  text::for_each_character(cell, [&](char32_t code, std::string_view /*bytes*/) {
    width += in_escape || code == '\x1b' ? 0 : 1;
    in_escape = in_escape ? code != 'm' : code == '\x1b';
  });
  return width;
}

}  // namespace

std::string rounded(double value) {
  if (value == 0) return "0";
  int decimals = 0;
  for (double bound = 99.95; std::abs(value) < bound && decimals < 6; bound /= 10) ++decimals;
  return fmt::format("{:.{}f}", value, decimals);
}

std::string amount(double value) {
  if (value >= 999.5e6) return rounded(value / 1e9) + 'G';
  if (value >= 999.5e3) return rounded(value / 1e6) + 'M';
  if (value >= 999.5) return rounded(value / 1e3) + 'k';
  return value == std::floor(value) ? fmt::format("{:.0f}", value) : rounded(value);
}

std::string duration(double seconds) {
  if (seconds >= 0.9995) return rounded(seconds) + " s";
  if (seconds >= 0.9995e-3) return rounded(seconds * 1e3) + " ms";
  if (seconds >= 0.9995e-6) return rounded(seconds * 1e6) + " µs";
  return rounded(seconds * 1e9) + " ns";
}

Table::Table(std::vector<Column> columns) : columns_(std::move(columns)) {
  Cells headings;
  for (const Column& column : columns_) headings.push_back(column.heading);
  add(headings);
}

Table Table::of(const Cells& headings, std::size_t gap) {
  std::vector<Column> columns;
  for (const std::string& heading : headings)
    columns.push_back({heading, columns.empty() ? '<' : '>', 0, gap});
  return Table(columns);
}

void Table::add(Cells row) {
  assert(row.size() == columns_.size());
  for (std::size_t k = 0; k < row.size(); ++k)
    columns_[k].width = std::max(columns_[k].width, width_of(row[k]));
  rows_.push_back(std::move(row));
}

std::string Table::text() const {
  std::string out;
  for (const Cells& row : rows_) {
    for (std::size_t k = 0; k < row.size(); ++k) {
      const Column& column = columns_[k];
      const std::string padding(column.width - width_of(row[k]), ' ');
      out.append(k == 0 ? 0 : column.gap, ' ') +=
          column.align == '<' ? row[k] + padding : padding + row[k];
    }
    draw::end_line(out);
  }
  return out;
}

std::string Table::markdown() const {
  std::string rule = "|";
  for (const Column& column : columns_) rule += column.align == '<' ? " --- |" : " ---: |";
  std::string out;
  for (const Cells& row : rows_)
    out += fmt::format("| {} |\n{}", fmt::join(row, " | "), out.empty() ? rule + '\n' : "");
  return out;
}

}  // namespace gridbfs::batch::report
