#include "bench/forms.hpp"

#include "kernels/text/contest_format.hpp"

namespace gridbfs::bench {
namespace {

/// Tiles count from 0. The rows alternate between n and n - 1 tiles.
bool ends_a_row(std::size_t tile, std::size_t n) {
  const std::size_t position = tile % (2 * n - 1);
  return position == n - 1 || position == 2 * n - 2;
}

}  // namespace

std::string text_of(const core::Puzzle& puzzle, core::Grid grid, const Form& form) {
  const std::string plain = text::format_input(puzzle, grid);
  const std::size_t size_end = plain.find('\n');
  std::string text = plain.substr(0, size_end);
  text += form.end.ends_with("\r\n") ? "\r\n" : "\n";
  std::size_t line = 0;
  bool starts_a_line = true;
  for (const char c : std::string_view(plain).substr(size_end + 1)) {
    if (starts_a_line) text += form.start;
    starts_a_line = c == '\n';
    const bool is_joined =
        c == '\n' && form.joins_rows && !ends_a_row(line, static_cast<std::size_t>(grid.n));
    if (c == ' ' || is_joined) {
      text += form.separator;
    } else if (c == '\n') {
      text += line % 3 == 2 ? form.third_end : form.end;
    } else {
      text += c;
    }
    if (c == '\n') ++line;
  }
  return text;
}

}  // namespace gridbfs::bench
