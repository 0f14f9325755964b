#include "kernels/output/format.hpp"

#include <array>
#include <charconv>

namespace gridbfs::output {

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

}  // namespace gridbfs::output
