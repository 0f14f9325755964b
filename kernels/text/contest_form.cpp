#include "kernels/text/contest_form.hpp"

#include <charconv>

#include "kernels/text/characters.hpp"

namespace gridbfs::text {
namespace {

std::string describe_start(std::string_view rest) {
  if (rest.empty()) return "the end of the file";
  if (rest.starts_with("\xEF\xBB\xBF") || rest.starts_with("\xFF\xFE") ||
      rest.starts_with("\xFE\xFF")) {
    return "a byte-order mark";
  }
  constexpr std::array kNames{"a newline", "a carriage return", "a tab", "a space"};
  const std::size_t space = std::string_view("\n\r\t ").find(rest.front());
  return space < kNames.size() ? kNames[space] : quoted(first_character(rest).bytes);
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

// Plain text that has the form's number of lines and of bytes can only be the form itself.
bool is_contest_form(Source& source, CaseReader& reader, core::GridList& grids) {
  try {
    grids.truncate(0);
    reader.open(source);
    if (!reader.is_near_end() && source.size() >= kStrictPrefix) return false;
    reader.more();
    reader.read(grids);
    if (reader.more()) return false;
  } catch (const InputError&) {
    return false;
  }
  const auto [n, values] = grids.grids().front();
  const core::Syntax& syntax = reader.puzzle()->syntax;
  return n >= syntax.contest_min_n && n <= syntax.contest_max_n &&
         reader.is_plain(1 + values.size() / syntax.line_values(n),
                         std::to_string(n).size() + 1 + 2 * values.size());
}

}  // namespace gridbfs::text
