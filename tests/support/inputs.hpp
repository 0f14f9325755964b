#pragma once

#include <string>
#include <string_view>

#include "kernels/catalog/catalog.hpp"
#include "kernels/text/contest_format.hpp"

namespace gridbfs::test {

/// A generated case in the contest format.
inline std::string generated(std::string_view puzzle_name, std::string_view family, int n,
                             std::uint64_t index = 0) {
  const core::Puzzle& puzzle = core::puzzle_named(puzzle_name);
  const core::OwnedGrid grid =
      core::generate(*core::find_named(puzzle.families, family), n, 7, index);
  return text::format_input(puzzle, grid.view());
}

/// The same floor as `generated("tiles", family, n)`, as a grid.
inline core::OwnedGrid floor_of(std::string_view family, int n) {
  return core::generate(*core::find_named(core::puzzle_named("tiles").families, family), n, 7, 0);
}

inline std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(from)) != std::string_view::npos;) {
    (result += text.substr(0, at)) += to;
    text.remove_prefix(at + from.size());
  }
  return result += text;
}

inline std::string repeated(std::string_view text, std::size_t times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

/// Minimal cases. The board's answer is 3, and the floor's is "3\n1 2 3\n".
inline constexpr std::string_view kBoard = "3\n0 0 1\n0 0 0\n0 9 0\n";
inline constexpr std::string_view kFloor = "2\n1 2\n2 3\n4 2\n";

}  // namespace gridbfs::test
