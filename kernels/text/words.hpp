// Quantities as people read them.
#pragma once

#include <concepts>
#include <string>
#include <string_view>

#include <fmt/format.h>

namespace gridbfs::text {

/// "1 meal", "2 meals".
std::string counted(std::integral auto count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Three significant digits, and never an exponent: "0.512", "47.0", "1234".
std::string rounded(double value);
/// "512", "47.0k", "1.23M".
std::string amount(double value);
/// "512 ns", "47.0 ms".
std::string duration(double seconds);

}  // namespace gridbfs::text
