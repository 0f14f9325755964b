// The inputs that `stress` tries after the suite, all within the contest bounds.
#pragma once

#include <cstdint>

#include "kernels/core/puzzle.hpp"

namespace gridbfs::stress {

/// Input `index` of a run. N grows geometrically with `progress`, from the smallest at 0 to the
/// largest shortly before 1, so that most inputs are small. But half of all have an N of at least
/// 12, however short the run.
core::OwnedGrid random_input(const core::Puzzle& puzzle, std::uint64_t seed, std::uint64_t index,
                             double progress);

}  // namespace gridbfs::stress
