// The reference model of the engine: each whole text is read by the lexer alone, and each case is
// solved alone by the reference solver. It has no limits, threads or compression.
#pragma once

#include "kernels/core/puzzle.hpp"
#include "tests/engine/dataset.hpp"

namespace gridbfs::test {

struct SolvedCase {
  const core::Puzzle* puzzle;
  core::OwnedGrid grid;
  std::int64_t value;
  std::uint32_t goal;
  std::string answer;  ///< as a file has it
};

struct Solved {
  [[nodiscard]] std::string answers() const;

  std::vector<SolvedCase> cases;  ///< before the error, if there is one
  std::optional<Row> error{};     ///< Its message lacks the path.
  std::size_t warning_count = 0;
  std::vector<Warning> warnings{};
};

Solved solve_reference(const std::string& text, const std::string& kernel = {});

struct Expected {
  Solved solved;
  std::vector<Row> rows{};  ///< A row's message has only a part of what it must say.
  std::string written{};    ///< the path at which the answers are written, if they are
};

Expected expect(const TestFile& file, const BatchOptions& options);

}  // namespace gridbfs::test
