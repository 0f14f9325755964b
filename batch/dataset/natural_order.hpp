#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace gridbfs::batch {

/// The indices of `names` in natural order: runs of digits compare as numbers, so 2 comes before
/// 10, and a slash before any other byte, so a directory's files stay together.
std::vector<std::uint32_t> natural_order(std::span<const std::string_view> names);

}  // namespace gridbfs::batch
