// The benchmark datasets that datasets/manifest.tsv describes.
#pragma once

#include "kernels/catalog/catalog.hpp"

namespace gridbfs::bench {

struct ManifestEntry {
  const core::Puzzle* puzzle;
  std::vector<const core::Family*> families{};
  int n = 0;
  std::size_t count = 0;  ///< of each family
  std::uint64_t seed = 0;
};

/// Exits if the manifest has no such dataset.
ManifestEntry manifest_entry(const std::string& name);

}  // namespace gridbfs::bench
