// The shark puzzle, and the parts that its line in the catalog is made of.
#pragma once

#include "kernels/core/puzzle.hpp"

namespace gridbfs::shark {

core::Puzzle puzzle();

std::span<const core::Family> families();
std::vector<core::Draft> crops(core::Grid grid);
std::string draw_text(core::Grid grid, core::AnswerView answer, core::TextStyle style);
std::string draw_svg(core::Grid grid, core::AnswerView answer, std::string_view title);

}  // namespace gridbfs::shark
