#pragma once

#include "batch/timing/measure.hpp"

namespace gridbfs::batch::compare {

/// Times each case of the dataset alone, and keeps the `count` on which one kernel is slowest. That
/// is the first plugin, or else the baseline. If the method names a baseline, it is the first other
/// kernel, and the cases go by its ratio to that. Throws Disagreement.
void find_slowest(Comparison& comparison, const Method& method, std::size_t count);

/// Keeps the `count` slowest cases, the slowest first.
void keep_slowest(std::vector<SlowCase>& cases, std::size_t count);

}  // namespace gridbfs::batch::compare
