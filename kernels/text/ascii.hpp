#pragma once

namespace gridbfs::text {

/// Unlike std::isdigit, it takes any char and ignores the locale.
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

}  // namespace gridbfs::text
