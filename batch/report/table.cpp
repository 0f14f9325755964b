#include "batch/report/table.hpp"

#include <cmath>

#include "kernels/picture/picture.hpp"

namespace gridbfs::batch::report {
namespace {

/// East Asian wide characters take two columns, and combining marks none.
std::size_t columns_of(char32_t code) {
  const auto in = [&](char32_t first, char32_t last) { return code >= first && code <= last; };
  if (in(0x0300, 0x036F) || in(0x1160, 0x11FF)) return 0;
  const bool is_wide = in(0x1100, 0x115F) || in(0x2E80, 0xA4CF) || in(0xAC00, 0xD7A3) ||
                       in(0xF900, 0xFAFF) || in(0xFE30, 0xFE6F) || in(0xFF00, 0xFF60) ||
                       in(0x1F300, 0x1FAFF) || in(0x20000, 0x3FFFD);
  return is_wide ? 2 : 1;
}

/// Returns the width on a terminal, without ANSI colour sequences.
std::size_t width_of(std::string_view cell) {
  std::size_t width = 0;
  bool in_escape = false;
  text::for_each_character(cell, [&](char32_t code, std::string_view /*bytes*/) {
    width += in_escape || code == '\x1b' ? 0 : columns_of(code);
    in_escape = in_escape ? code != 'm' : code == '\x1b';
  });
  return width;
}

std::string padded(const std::string& cell, const Table::Column& column) {
  const std::string padding(column.width - width_of(cell), ' ');
  return column.align == '<' ? cell + padding : padding + cell;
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

std::string wrapped(std::string_view text) {
  constexpr std::string_view kIndent = "    ";
  std::string out;
  for (std::string line : text::split(text, '\n')) {
    while (width_of(line) > kLineWidth) {
      std::size_t end = line.rfind(' ');
      while (end != line.npos && end > 0 && width_of(line.substr(0, end)) > kLineWidth)
        end = line.rfind(' ', end - 1);
      if (end == line.npos || end < kIndent.size()) break;  // One word is too long.
      out.append(line, 0, end) += '\n';
      line.replace(0, end + 1, kIndent);
    }
    out += line + '\n';
  }
  return out;
}

std::string Table::text(std::size_t max_width) const {
  std::string out;
  for (std::size_t first = 1, end = 1; out.empty() || first < columns_.size(); first = end) {
    for (std::size_t width = columns_[0].width; end < columns_.size(); ++end) {
      width += columns_[end].gap + columns_[end].width;
      if (width > max_width && end > first) break;
    }
    if (first > 1) out += '\n';
    for (const Cells& row : rows_) {
      out += padded(row[0], columns_[0]);
      for (std::size_t k = first; k < end; ++k)
        out.append(columns_[k].gap, ' ') += padded(row[k], columns_[k]);
      draw::end_line(out);
    }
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
