// Quantities as people read them.
#pragma once

#include <string>

#include "kernels/text/characters.hpp"

namespace gridbfs::report {

/// Three significant digits, and never an exponent: "0.512", "47.0", "1234".
std::string rounded(double value);
/// "512", "47.0k", "1.23M".
std::string amount(double value);
/// "512 ns", "47.0 ms".
std::string duration(double seconds);

}  // namespace gridbfs::report
