// A strong test set for each puzzle, within the contest bounds. Users keep these files, so a case
// may be added, but none may ever change.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "kernels/core/puzzle.hpp"

namespace gridbfs::testset {

struct NamedCase {
  std::string_view name;  ///< what it tests
  core::OwnedGrid input;
};

/// The smallest first.
std::vector<NamedCase> suite(const core::Puzzle& puzzle);

struct StoredCase {
  std::string_view puzzle;
  std::string_view name;
  std::string_view text;
};

/// The files of datasets/suite. The build generates the definition.
std::span<const StoredCase> stored_cases();

}  // namespace gridbfs::testset
