// Problem packages (Kattis, Polygon and others). A package holds more text files than its tests,
// and is recognized by the names at its root.
#pragma once

#include "batch/discovery/listing.hpp"

namespace gridbfs::batch {

/// Tells whether an entry of a directory may hold tests.
using HoldsTests = bool (*)(std::string_view name);

/// Returns the filter for those entries of a directory that may hold tests.
HoldsTests tests_in(const Listing& own, const std::string& prefix,
                    std::span<const std::string_view> subdirectories);

/// Returns true for the data directory of a Kattis package, its root, or a directory below.
bool is_kattis_data(const std::string& directory);

}  // namespace gridbfs::batch
