#include "kernels/catalog/catalog.hpp"

#include <fmt/ranges.h>

#include "kernels/core/errors.hpp"
#include "kernels/shark/shark.hpp"
#include "kernels/tiles/tiles.hpp"

namespace gridbfs::core {
namespace {

std::vector<std::string> unique_names(std::span<const Puzzle> among, auto member) {
  std::vector<std::string> names;
  for (const Puzzle& puzzle : among) {
    for (const auto& element : puzzle.*member) {
      if (std::ranges::count(names, element.name) == 0) names.emplace_back(element.name);
    }
  }
  return names;
}

}  // namespace

std::span<const Puzzle> puzzles() {
  static const std::array all{shark::puzzle(), tiles::puzzle()};
  return all;
}

const Puzzle& puzzle_named(std::string_view name) {
  if (const Puzzle* puzzle = find_named(puzzles(), name)) return *puzzle;
  throw UsageError("there is no puzzle '{}'; choose from {}", name,
                   fmt::join(names_of(puzzles()), ", "));
}

std::span<const Puzzle> choose_puzzles(std::string_view name) {
  return name.empty() ? puzzles() : std::span(&puzzle_named(name), 1);
}

std::vector<std::string> kernel_names(std::span<const Puzzle> among) {
  return unique_names(among, &Puzzle::kernels);
}
std::vector<std::string> family_names(std::span<const Puzzle> among) {
  return unique_names(among, &Puzzle::families);
}

void require_kernel(std::string_view puzzle, std::string_view kernel) {
  const std::vector<std::string> names = kernel_names(choose_puzzles(puzzle));
  if (std::ranges::find(names, kernel) != names.end()) return;
  throw UsageError("there is no {}{}kernel '{}'; choose from {}", puzzle, puzzle.empty() ? "" : " ",
                   kernel, fmt::join(names, ", "));
}

Selection::Selection(std::string_view puzzle, std::string_view kernel, std::string_view isa)
    : candidates_(choose_puzzles(puzzle)),
      kernel_(kernel.empty() ? "auto" : kernel),
      isa_(choose_isa(isa)) {
  require_kernel(puzzle, kernel_);
}

Solver Selection::solver(const Puzzle& puzzle) const {
  const Kernel* kernel = find_named(puzzle.kernels, kernel_);
  return {kernel != nullptr ? *kernel : puzzle.automatic(), isa_};
}

std::vector<Solver> Selection::solvers() const {
  std::vector<Solver> all;
  for (const Puzzle& puzzle : puzzles()) all.push_back(solver(puzzle));
  return all;
}

}  // namespace gridbfs::core
