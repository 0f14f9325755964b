// Inputs and answers in the contest form.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "kernels/core/puzzle.hpp"

namespace gridbfs::output {

std::string format_input(const core::Puzzle& puzzle, core::Grid grid);

/// Hands the answer's text to `write` in pieces, so that a path of millions of labels needs no
/// memory of its own.
void write_answer(core::AnswerView answer, const std::function<void(std::string_view)>& write);

std::string format_answer(core::AnswerView answer);

}  // namespace gridbfs::output
