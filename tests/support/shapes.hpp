// Adversarial inputs, with structures that no family has, to find where a kernel is wrong or slow.
#pragma once

#include <span>

#include "kernels/core/puzzle.hpp"

namespace gridbfs::test {

std::span<const core::Family> board_shapes();
std::span<const core::Family> floor_shapes();

}  // namespace gridbfs::test
