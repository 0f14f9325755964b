#pragma once

#include "batch/timing/comparison.hpp"

namespace gridbfs::batch::compare {

/// Fills in what the data is like and how the whole job divides, and warns of data that misleads.
void describe(Comparison& comparison, core::Isa isa);

}  // namespace gridbfs::batch::compare
