// Differential test of the checker's SIMD paths against its scalar path. The property test and the
// fuzzer share it, and differ only in where their outputs come from.
#pragma once

#include <optional>
#include <string>

#include "kernels/core/puzzle.hpp"

namespace gridbfs::test {

/// Floors with their answers.
class SolvedFloors {
 public:
  explicit SolvedFloors(std::initializer_list<core::OwnedGrid> floors);

  [[nodiscard]] std::string correct_output() const;

  /// Describes how an instruction set's verdicts differ from the scalar ones; empty if none do.
  [[nodiscard]] std::string first_difference(std::string_view output) const;

 private:
  /// Returns a line for each floor's verdict, and one for the rest of the output.
  [[nodiscard]] std::string verdicts(std::string_view output, std::optional<core::Isa> isa) const;

  core::GridList grids_;
  core::Answers answers_;
};

}  // namespace gridbfs::test
