// Input formats for the parsing benchmarks: the same values with different whitespace and
// separators.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "kernels/catalog/catalog.hpp"

namespace gridbfs::bench {

/// How to rewrite each line of values of the contest format.
struct Form {
  std::string_view name;
  const char* label;
  std::string_view start;
  std::string_view separator;
  std::string_view end;
  std::string_view third_end = end;  ///< what ends every third line instead
  bool joins_rows = false;           ///< each line holds a whole row of tiles
};

inline constexpr auto kForms = std::to_array<Form>({
    {"lf", "the contest format", "", " ", "\n"},
    {"crlf", "CRLF", "", " ", "\r\n"},
    {"comma", "`1, 2`", "", ", ", "\n"},
    {"wide", "two spaces", "", "  ", "\n"},
    {"indent", "an indent", "    ", " ", "\n"},
    {"blank", "blank lines", "", " ", "\n\n"},
    {"list", "`[1,2],`", "[", ",", "],\n"},
    {"ragged", "a space after some lines", "", " ", "\n", " \n"},
    {"rows", "a row of tiles on each line", "", " ", "\n", "\n", true},
});

std::string text_of(const core::Puzzle& puzzle, core::Grid grid, const Form& form);

}  // namespace gridbfs::bench
