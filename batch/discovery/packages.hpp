// Problem packages. One holds more text files than its tests, and is known by the names at its
// root.
#pragma once

#include "batch/discovery/listing.hpp"

namespace gridbfs::batch {

/// Tells whether an entry of a folder may hold tests.
using HoldsTests = bool (*)(std::string_view name);

/// Returns that test for a folder, of whose names `subfolders` are folders.
HoldsTests tests_in(const Listing& own, const std::string& prefix,
                    std::span<const std::string_view> subfolders);

/// Returns true for the data directory of a Kattis package, its root, or a directory below.
bool is_kattis_data(const std::string& directory);

}  // namespace gridbfs::batch
