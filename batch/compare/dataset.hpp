#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "kernels/catalog/catalog.hpp"

namespace gridbfs::compare {

/// A branch predictor holds some tens of thousands of outcomes; 1,000 boards of N=20 are well past
/// that, and half as many are safe.
inline constexpr std::size_t kValuesPastLearning = 200'000;

struct LoadOptions {
  std::vector<std::string> paths;
  std::vector<std::string> globs;
  int memory_mb = 256;
  std::uint64_t seed = 1;
};

struct Origin {
  std::string path;
  std::size_t case_number;
};

using Spans = std::vector<std::span<const core::Grid>>;

/// The cases of one puzzle, in memory.
struct Dataset {
  const core::Puzzle* puzzle = nullptr;
  std::string_view family;  ///< empty unless the cases were generated
  core::GridList grids;
  std::vector<Origin> origins;  ///< of each grid
  std::size_t files = 0;
  std::size_t cases = 0;  ///< in the files; more than the grids if these are a sample
  double read_seconds = 0;
  double parse_seconds = 0;

  /// The grids in spans of the size that a batch hands to a kernel.
  [[nodiscard]] Spans spans() const;
  [[nodiscard]] int largest_n() const;
};

/// A dataset for each puzzle that the paths hold. Past the memory limit, every case has the same
/// chance to be kept. A bad file goes to `on_bad_file` and is left out.
std::vector<Dataset> load(const LoadOptions& options, const core::Selection& selection,
                          const std::function<void(const std::string& message)>& on_bad_file);

/// Enough cases of the contest's largest size that the CPU cannot learn their branches.
Dataset generate(const core::Puzzle& puzzle, const core::Family& family, std::uint64_t seed);

/// The puzzle's test suite, as far as it is within `max_n`.
Dataset edge_cases(const core::Puzzle& puzzle, int max_n);

}  // namespace gridbfs::compare
