#pragma once

#include "batch/engine/loader.hpp"

namespace gridbfs::batch::compare {

/// A branch predictor holds some tens of thousands of outcomes; 1,000 boards of N=20 are well past
/// that, and half as many are safe.
inline constexpr std::size_t kValuesPastLearning = 200'000;

using Spans = std::vector<std::span<const core::Grid>>;

/// Consecutive cases of a dataset; by default all.
struct CaseRange {
  std::size_t first = 0;
  std::size_t count = std::numeric_limits<std::size_t>::max();
};

struct Origin {
  std::string path;
  std::size_t case_number;
};

/// The cases of one puzzle, in memory.
struct Dataset {
  const core::Puzzle* puzzle = nullptr;
  const core::Family* family = nullptr;  ///< null unless the cases were generated
  std::uint64_t seed = 0;
  int size = 0;  ///< the N of all its cases if it is one step of a sweep, and otherwise 0
  core::GridList grids;
  std::size_t first_index = 0;  ///< of the first grid, among the cases of its family
  std::vector<Origin> origins;  ///< of each grid, unless they were generated
  std::size_t files = 0;
  std::size_t cases = 0;  ///< in the files, of which the grids may be a sample
  double read_seconds = 0;
  double parse_seconds = 0;

  [[nodiscard]] bool is_generated() const { return family != nullptr; }
  [[nodiscard]] std::string_view family_name() const { return is_generated() ? family->name : ""; }
  /// Returns the N of generated cases.
  [[nodiscard]] int generated_n() const { return size != 0 ? size : puzzle->syntax.contest_max_n; }
  /// Cuts the cases into spans as a batch would.
  [[nodiscard]] Spans spans(CaseRange range = {}) const;
  /// Returns true if the different cases have fewer than kValuesPastLearning values.
  [[nodiscard]] bool is_small() const;
  [[nodiscard]] int largest_n() const {
    return std::ranges::max(grids.grids(), {}, &core::Grid::n).n;
  }
  [[nodiscard]] bool is_past_the_contest() const { return size > puzzle->syntax.contest_max_n; }
  /// It is a column of a table of kernels, if it is a family or a size.
  [[nodiscard]] bool is_column() const { return is_generated() || size != 0; }
  /// Returns its puzzle, and its family and size if it has them, with `between` them.
  [[nodiscard]] std::string name(char between, std::string_view before_size) const;
  [[nodiscard]] std::string label() const { return name(' ', "N="); }
  [[nodiscard]] Origin origin_of(std::size_t index) const;
  /// Returns "path: case K" for a grid.
  [[nodiscard]] std::string place_of(std::size_t index) const;
};

struct Loaded {
  std::vector<Dataset> datasets;  ///< one for each puzzle, or for each puzzle and size
  bool are_valid = true;          ///< a bad file is left out, and its fault is said
};

/// Past the memory limit, every case has the same chance to be kept.
Loaded load(const BatchOptions& options, int memory_mb, std::uint64_t seed, bool by_size = false);

/// A `size` of 0 is the contest's largest.
Dataset generate(const core::Puzzle& puzzle, const core::Family& family, int size,
                 std::size_t count, std::uint64_t seed);

/// Puts these cases of its family in place of those that it has.
void generate_range(CaseRange range, Dataset& dataset);

/// Returns how many cases of that size make a span.
std::size_t cases_in_a_span(const core::Puzzle& puzzle, int n);

/// Returns the puzzle's test suite, as far as it is within `max_n`.
Dataset edge_cases(const core::Puzzle& puzzle, int max_n);

}  // namespace gridbfs::batch::compare
