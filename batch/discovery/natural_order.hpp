#pragma once

#include "batch/parallel/pool.hpp"

namespace gridbfs::batch {

/// A thread takes this many names of a large directory at a time.
inline constexpr std::size_t kNamesPerTask = 512;

/// Returns the indices of `names` in natural order: runs of digits compare as numbers, so 2 comes
/// before 10. A slash comes before any other byte, so a directory's files stay together.
std::vector<std::size_t> natural_order(std::span<const std::string_view> names, Pool& pool);

}  // namespace gridbfs::batch
