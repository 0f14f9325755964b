#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "kernels/catalog.hpp"

namespace gridbfs::compare {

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

/// The cases of one puzzle, in memory.
struct Dataset {
  const core::Puzzle* puzzle = nullptr;
  core::GridList grids;
  std::vector<Origin> origins;  ///< of each grid
  std::size_t files = 0;
  std::size_t cases = 0;  ///< in the files; more than the grids if these are a sample
  double read_seconds = 0;
  double parse_seconds = 0;

  /// The grids in spans of the size that a batch hands to a kernel.
  [[nodiscard]] std::vector<std::span<const core::Grid>> spans() const;
};

/// A dataset for each puzzle that the paths hold. Past the memory limit, every case has the same
/// chance to be kept. A bad file goes to `on_bad_file` and is left out.
std::vector<Dataset> load(const LoadOptions& options, const core::Selection& selection,
                          const std::function<void(const std::string& message)>& on_bad_file);

}  // namespace gridbfs::compare
