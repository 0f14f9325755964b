#pragma once

#include <concepts>
#include <string>
#include <string_view>

#include <fmt/format.h>

namespace gridbfs::output {

/// "1 meal", "2 meals".
std::string counted(std::integral auto count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace gridbfs::output
