// The tiles puzzle, and the parts that its line in the catalog is made of.
#pragma once

#include "kernels/core/puzzle.hpp"

namespace gridbfs::tiles {

core::Puzzle puzzle();

std::span<const core::Family> families();
std::vector<core::Draft> crops(core::Grid grid);
Verdict verify(core::Grid grid, core::AnswerView right, checker::NumberReader& output,
               bool is_last);
/// The answer in a sentence.
std::string describe(core::Grid grid, core::AnswerView answer);
std::string draw_text(core::Grid grid, core::AnswerView answer, core::TextStyle style);
std::string draw_svg(core::Grid grid, core::AnswerView answer, std::string_view title);

}  // namespace gridbfs::tiles
