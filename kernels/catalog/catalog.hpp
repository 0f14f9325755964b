// kernels/catalog is the registry of puzzles: it looks up puzzles and kernels by name, and
// implements the installed API (api.cpp) on top of them.
#pragma once

#include "kernels/core/puzzle.hpp"

namespace gridbfs::core {

std::span<const Puzzle> puzzles();

/// Returns a puzzle's index in `puzzles()`.
inline std::size_t index_of(const Puzzle& puzzle) {
  return static_cast<std::size_t>(&puzzle - puzzles().data());
}

/// Returns the syntax of the puzzle that has the largest inputs.
inline const Syntax& largest_syntax() {
  return std::ranges::max_element(puzzles(), {},
                                  [](const Puzzle& puzzle) { return puzzle.syntax.max_n; })
      ->syntax;
}

/// Throws std::invalid_argument for an unknown name.
const Puzzle& puzzle_named(std::string_view name);

/// Returns the named puzzle alone, or all of them for an empty name. Throws std::invalid_argument.
std::span<const Puzzle> choose_puzzles(std::string_view name);

/// Both functions return the names that occur in the given puzzles, without duplicates.
std::vector<std::string> kernel_names(std::span<const Puzzle> among);
std::vector<std::string> family_names(std::span<const Puzzle> among);

/// Throws std::invalid_argument unless the named puzzle, or any for an empty name, has the kernel.
void require_kernel(std::string_view puzzle, std::string_view kernel);

/// A choice of puzzle, kernel and instruction set. An empty name means automatic selection.
class Selection {
 public:
  /// Throws std::invalid_argument for a name that does not exist or cannot run here.
  explicit Selection(std::string_view puzzle = {}, std::string_view kernel = {},
                     std::string_view isa = {});

  /// Returns the puzzles that an input may be.
  [[nodiscard]] std::span<const Puzzle> candidates() const { return candidates_; }
  [[nodiscard]] Isa isa() const { return isa_; }
  /// A puzzle without a kernel of the chosen name falls back to `auto`.
  [[nodiscard]] Solver solver(const Puzzle& puzzle) const;
  /// Returns a solver for each of `puzzles()`.
  [[nodiscard]] std::vector<Solver> solvers() const;

 private:
  std::span<const Puzzle> candidates_;
  std::string kernel_;
  Isa isa_;
};

}  // namespace gridbfs::core
