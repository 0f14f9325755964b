// The cases that kernels are timed on: loaded from files, or generated.
#pragma once

#include "batch/engine/loader.hpp"

namespace gridbfs::batch::compare {

/// A dataset needs this many distinct values so that the branch predictor cannot learn it. A
/// predictor holds some tens of thousands of outcomes; 1,000 boards of N=20 are well past that, and
/// half as many are safe.
inline constexpr std::size_t kValuesToDefeatPredictor = 200'000;

/// A span is the cases that a kernel gets in one call.
using Spans = std::vector<std::span<const core::Grid>>;

/// Consecutive cases of a dataset; by default all.
struct CaseRange {
  std::size_t first = 0;
  std::size_t count = std::numeric_limits<std::size_t>::max();
};

/// Where a case came from: a file, or the command that generates it.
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
  /// These three describe generated cases, which all have the same size.
  [[nodiscard]] std::size_t values_per_case() const {
    return puzzle->syntax.value_count(generated_n());
  }
  [[nodiscard]] std::size_t cases_per_span() const {
    return std::min(kSpan.cases, (kSpan.values + values_per_case() - 1) / values_per_case());
  }
  [[nodiscard]] std::size_t cases_that_fit(int memory_mb) const {
    return (std::size_t{1} << 20) * memory_mb / (values_per_case() + sizeof(core::Grid));
  }

  /// Cuts the cases into spans, as `gridbfs batch` would.
  [[nodiscard]] Spans spans(CaseRange range = {}, std::size_t max_cases = kSpan.cases) const;
  /// Returns true if the distinct cases have fewer than kValuesToDefeatPredictor values.
  [[nodiscard]] bool is_small() const;
  [[nodiscard]] int largest_n() const {
    return std::ranges::max(grids.grids(), {}, &core::Grid::n).n;
  }
  [[nodiscard]] bool exceeds_contest_size() const { return size > puzzle->syntax.contest_max_n; }
  /// Returns true for one family or one size, which is shown as a column of a comparison table.
  [[nodiscard]] bool is_table_column() const { return is_generated() || size != 0; }
  /// Joins the name of the puzzle, and the family and the size if there are any.
  [[nodiscard]] std::string name(char separator, std::string_view size_prefix) const;
  [[nodiscard]] std::string label() const { return name(' ', "N="); }
  [[nodiscard]] Origin origin_of(std::size_t index) const;
  /// Returns "path: case K" for a grid.
  [[nodiscard]] std::string location_of(std::size_t index) const;
};

struct LoadedDatasets {
  std::vector<Dataset> datasets{};  ///< one for each puzzle, or for each puzzle and size
  bool all_valid = true;            ///< A bad file is left out, and its error is printed.
};

/// Loads the files. Past the memory limit it keeps a uniform random sample of the cases.
LoadedDatasets load(const BatchOptions& options, int memory_mb, std::uint64_t seed,
                    bool by_size = false);

/// A `size` of 0 is the contest's largest.
Dataset generate(const core::Puzzle& puzzle, const core::Family& family, int size,
                 std::size_t count, std::uint64_t seed);

/// Replaces the dataset's cases with this range of its family.
void generate_range(CaseRange range, Dataset& dataset);

/// Returns the cases of the puzzle's test suite whose N is at most `max_n`.
Dataset edge_cases(const core::Puzzle& puzzle, int max_n);

}  // namespace gridbfs::batch::compare
