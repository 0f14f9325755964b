// The checker's SIMD fast path for the steps of a path. It can only accept: verify.cpp rechecks
// anything else label by label.
#pragma once

#include "kernels/core/isa.hpp"
#include "kernels/tiles/floor.hpp"

namespace gridbfs::tiles {

template <core::Isa>
struct CheckSteps {
  /// Returns true only if a legal step leads from each label to the next. The labels are a run from
  /// NumberReader::take_run, which is not empty and has spare values after it.
  static bool run(Floor floor, std::span<const std::uint32_t> labels);
};

}  // namespace gridbfs::tiles
