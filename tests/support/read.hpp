#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <fmt/format.h>

#include "kernels/catalog/catalog.hpp"
#include "kernels/text/case_reader.hpp"
#include "kernels/text/contest_format.hpp"

namespace gridbfs::test {

/// Everything that the reader produces for one text.
struct ReadResult {
  std::string cases;     ///< in the contest format
  std::string warnings;  ///< "line:column: message\n" for each
  std::string error;

  bool operator==(const ReadResult&) const = default;
};

/// Parses the text. Without an instruction set, only the lexer is used, and no SIMD fast path.
inline ReadResult read(std::string_view bytes, std::optional<core::Isa> isa,
                       std::string_view puzzle = {}) {
  text::MemorySource source(bytes);
  text::CaseReader reader(core::choose_puzzles(puzzle), isa);
  core::GridList grids;
  try {
    reader.open(source);
    reader.read_all(grids);
  } catch (const InputError& error) {
    return {.error = error.what()};
  }
  ReadResult result;
  for (const core::Grid& grid : grids.grids())
    result.cases += text::format_input(*reader.puzzle(), grid);
  for (const Warning& warning : reader.warnings().first()) {
    result.warnings += InputError(warning.where, warning.message + '\n').what();
  }
  return result;
}

/// Parses the text with the lexer and with each SIMD fast path. Returns the lexer's result, or an
/// error if a fast path differs from it.
inline ReadResult read_all_ways(std::string_view bytes, std::string_view puzzle = {}) {
  ReadResult lexed = read(bytes, std::nullopt, puzzle);
  for (const core::Isa isa : core::usable_isas()) {
    if (read(bytes, isa, puzzle) != lexed)
      return {.error = fmt::format("{} differs from the lexer", name_of(isa))};
  }
  return lexed;
}

inline std::size_t lexed_lines(std::string_view bytes, std::optional<core::Isa> isa) {
  text::MemorySource source(bytes);
  text::CaseReader reader(core::puzzles(), isa);
  core::GridList grids;
  reader.open(source);
  reader.read_all(grids);
  return reader.lexed_lines();
}

}  // namespace gridbfs::test
