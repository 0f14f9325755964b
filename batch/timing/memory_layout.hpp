// Memory layout randomization. The addresses of code and data can change a time by several percent,
// and a forked process inherits them all. These functions give each process a different layout, so
// that the repetitions average over that bias.
#pragma once

#include <cstdint>
#include <functional>

namespace gridbfs::batch::compare {

/// Leaves gaps of random sizes in the stack, the heap and the mappings, and then calls `body`.
void with_random_layout(std::uint64_t layout_seed, const std::function<void()>& body);

/// Gives the process its own copy of the code of the library or program that holds this address.
/// Otherwise every process and every run would use the same pages of the file.
void copy_code_pages(const void* code);

/// glibc raises its mmap and trim thresholds as large blocks are freed. A short-lived process has
/// no time for that, so this sets both to the highest values that they would reach.
void keep_freed_memory();

}  // namespace gridbfs::batch::compare
