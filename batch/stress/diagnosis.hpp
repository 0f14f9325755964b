// What a program's runs say about the cause of its failure.
#pragma once

#include <span>

#include "batch/stress/tester.hpp"
#include "batch/testset/mistakes.hpp"

namespace gridbfs::stress {

/// If it fails on every input, or prints the same for all, its search is not at fault. This says
/// so, with the likely cause; otherwise it is empty.
std::string fault_of_setup(std::span<const Finding> runs);

/// The mistake that is right where the program was, and elsewhere as wrong as it was: the same
/// number, and for a path the same last label. Null if there is none.
const testset::Mistake* known_mistake(const core::Puzzle& puzzle, std::span<const Finding> runs);

}  // namespace gridbfs::stress
