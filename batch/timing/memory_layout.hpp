// Where code and data happen to lie can be worth several percent, and a forked process inherits all
// of that. These give each process other places, so that the repetitions average over them.
#pragma once

#include <cstdint>
#include <functional>

namespace gridbfs::batch::compare {

/// Leaves gaps in the stack, the heap and the mapped files, and then calls `body`.
void with_gaps(std::uint64_t layout, const std::function<void()>& body);

/// Gives the process its own copy of the code of the library or program that holds this address.
/// Otherwise every process and every run would use the same pages of the file.
void copy_code_pages(const void* code);

/// malloc learns to keep large blocks that are freed again and again. A fresh process has no time
/// for that, so this starts it with the most that malloc would ever learn.
void keep_freed_memory();

}  // namespace gridbfs::batch::compare
