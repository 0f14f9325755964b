// Ctrl-C and the other signals that ask a run to end.
#pragma once

#include <atomic>
#include <cstddef>

namespace gridbfs::batch {

/// Makes Ctrl-C, SIGTERM and SIGHUP set the returned flag instead of terminating the process. A
/// second later, or on a second signal, the process does terminate, after printing how many files
/// were done (`done`, unless null).
const std::atomic<bool>& catch_interrupts(const std::atomic<std::size_t>* done = nullptr);

/// Re-raises the signal that was caught, if any, so that a calling shell stops too.
void end_if_interrupted();

}  // namespace gridbfs::batch
