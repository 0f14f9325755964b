// Differential testing: compares the engine with the reference model on one dataset. The property
// test and the fuzzer differ only in where their random choices come from.
#pragma once

#include "tests/engine/dataset.hpp"

namespace gridbfs::test {

/// Writes a dataset to a new directory, which is the current one meanwhile. Returns a description
/// of the first difference from the reference, or nothing.
std::string first_engine_difference(Dice& dice);

/// While this is `no_memory` or `wrong_kernel`, every kernel fails in that way on N=4.
extern std::atomic<InjectedFault> injected_kernel_fault;

}  // namespace gridbfs::test
