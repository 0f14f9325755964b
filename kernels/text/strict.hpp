#pragma once

#include <cstddef>
#include <span>
#include <string_view>

#include "kernels/core/puzzle.hpp"

namespace gridbfs::text {

/// The first bytes of a file that `require_contest_form` needs: far more than any contest input.
inline constexpr std::size_t kStrictPrefix = std::size_t{16} << 20;

/// Throws InputError unless the text is one case within the contest bounds, with single spaces, LF
/// line ends and a final newline.
void require_contest_form(std::string_view text, std::span<const core::Puzzle> candidates);

}  // namespace gridbfs::text
