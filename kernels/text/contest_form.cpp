#include "kernels/text/contest_form.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>

#include "kernels/text/case_reader.hpp"
#include "kernels/text/characters.hpp"

namespace gridbfs::text {
namespace {

std::string describe_start(std::string_view rest) {
  if (rest.empty()) return "the end of the file";
  if (rest.starts_with("\xEF\xBB\xBF") || rest.starts_with("\xFF\xFE") ||
      rest.starts_with("\xFE\xFF")) {
    return "a byte-order mark";
  }
  switch (rest.front()) {
    case '\n':
      return "a newline";
    case '\r':
      return "a carriage return";
    case '\t':
      return "a tab";
    case ' ':
      return "a space";
    default:
      return quoted(first_character(rest).bytes);
  }
}

/// The text before `offset` is ASCII.
Location location_of(std::string_view text, std::size_t offset) {
  const std::string_view before = text.substr(0, offset);
  const std::size_t line_begin = before.rfind('\n') + 1;  // npos + 1 is 0
  return {static_cast<std::size_t>(std::ranges::count(before, '\n')) + 1, offset - line_begin + 1};
}

}  // namespace

std::string format_input(const core::Puzzle& puzzle, core::Grid grid) {
  std::string text = std::to_string(grid.n) + '\n';
  const std::size_t start = text.size();
  const std::size_t width = puzzle.syntax.line_values(grid.n);
  text.resize(start + 2 * grid.values.size(), ' ');
  for (std::size_t k = 0; k < grid.values.size(); ++k) {
    text[start + 2 * k] = static_cast<char>('0' + grid.values[k]);
  }
  for (std::size_t k = width; k <= grid.values.size(); k += width) text[start + 2 * k - 1] = '\n';
  return text;
}

void write_answer(core::AnswerView answer, const std::function<void(std::string_view)>& write) {
  constexpr std::size_t kPiece = std::size_t{32} * 1024;
  constexpr std::size_t kLongestNumber = 21;
  std::array<char, kPiece + 2 * kLongestNumber> piece;
  char* end = std::to_chars(piece.data(), piece.data() + kLongestNumber, answer.value).ptr;
  char separator = '\n';
  for (const std::uint32_t label : answer.path) {
    *end++ = separator;
    separator = ' ';
    end = std::to_chars(end, end + kLongestNumber, label).ptr;
    if (end < piece.data() + kPiece) continue;
    write({piece.data(), end});
    end = piece.data();
  }
  *end++ = '\n';
  write({piece.data(), end});
}

std::string format_answer(core::AnswerView answer) {
  std::string text;
  write_answer(answer, [&](std::string_view piece) { text += piece; });
  return text;
}

void require_contest_form(std::string_view text, std::span<const core::Puzzle> candidates) {
  if (text.size() >= kStrictPrefix) {
    throw InputError({}, "the file is too large; expected one case within the contest bounds");
  }
  MemorySource source(text);
  CaseReader reader(candidates, core::choose_isa());
  core::GridList grids;
  reader.open(source);
  reader.more();
  reader.read(grids);
  const core::Puzzle& puzzle = *reader.puzzle();
  const core::Grid grid = grids.grids().front();

  const core::Syntax& syntax = puzzle.syntax;
  if (grid.n < syntax.contest_min_n || grid.n > syntax.contest_max_n) {
    throw InputError(
        {}, fmt::format("N={} is out of the contest bounds; expected {} to {} for {}", grid.n,
                        syntax.contest_min_n, syntax.contest_max_n, puzzle.name));
  }
  const std::string form = format_input(puzzle, grid);
  if (text == form) return;
  const auto offset =
      static_cast<std::size_t>(std::ranges::mismatch(text, form).in1 - text.begin());
  const bool in_size = offset <= form.find('\n');
  throw InputError(location_of(text, offset),
                   fmt::format("found {}; expected {}{}", describe_start(text.substr(offset)),
                               describe_start(std::string_view(form).substr(offset)),
                               in_size ? " (the first line holds only the size N)" : ""));
}

bool ContestForm::matches(Source& source) {
  window_.open(source);
  const std::string_view text = window_.view();
  int n = 0;
  const char* const end = std::from_chars(text.data(), text.data() + text.size(), n).ptr;
  const std::size_t digits = end - text.data();
  if (window_.had_mark() || n < 1 || text.front() == '0' || !text.substr(digits).starts_with('\n'))
    return false;
  window_.advance(digits + 1);
  // For one N, no two puzzles have as many values as each other.
  const auto found = std::ranges::find_if(candidates_, [&](const core::Puzzle& puzzle) {
    const core::Syntax& syntax = puzzle.syntax;
    if (n < syntax.contest_min_n || n > syntax.contest_max_n) return false;
    const std::size_t bytes = 2 * syntax.value_count(n);
    return window_.ended() ? window_.view().size() == bytes : window_.view().size() <= bytes;
  });
  return found != candidates_.end() && body_matches(found->syntax, n);
}

bool ContestForm::body_matches(const core::Syntax& syntax, int n) {
  const std::size_t width = syntax.line_values(n);
  const std::size_t line_bytes = 2 * width;
  if (scanner_.prepare(syntax, width, window_.view()) != line_bytes || window_.view()[1] != ' ')
    return false;
  auto* const values = values_.reserve<std::uint8_t>(Window::kCapacity / 2 + core::kGridPadding);
  std::ptrdiff_t markers = 0;
  for (std::size_t left = syntax.value_count(n) / width; left > 0;) {
    const std::string_view text = window_.ahead(line_bytes);
    const std::size_t lines = std::min(text.size() / line_bytes, left);
    const std::ptrdiff_t found = lines == 0 ? -1 : scanner_.scan(text.data(), lines, values);
    if (found < 0) return false;
    markers += found;
    window_.advance(lines * line_bytes);
    left -= lines;
  }
  return window_.ahead(1).empty() && std::cmp_equal(markers, syntax.markers());
}

}  // namespace gridbfs::text
