// Problem packages, which hold more text files than their tests.
#pragma once

#include <functional>
#include <set>
#include <string>
#include <string_view>

namespace gridbfs::batch {

/// True for an entry that may hold tests.
using HoldsTests = std::function<bool(std::string_view name)>;

/// True for a name by which the root of a package is known.
bool is_package_mark(std::string_view name);

/// What to take in the directory `prefix`, which has these marks.
HoldsTests tests_in(const std::string& prefix, const std::set<std::string, std::less<>>& marks);

/// True for the data directory of a Kattis package, its root, or a directory below.
bool is_kattis_data(const std::string& directory);

}  // namespace gridbfs::batch
