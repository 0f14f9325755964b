// What runs inside a kernel's process: it takes orders, and times and judges its own turns.
#pragma once

#include "batch/sandbox/subprocess.hpp"
#include "batch/timing/candidate.hpp"
#include "batch/timing/cpu_timer.hpp"
#include "batch/timing/workload.hpp"

namespace gridbfs::batch::compare {

enum class Task : std::uint8_t {
  count,         ///< A rung solves the cases with its counters on.
  check,         ///< It solves them, and sees that they stay as they are. It stops after `seconds`.
  check_singly,  ///< It does that with one case to a call, which shows the case of a crash.
  warm_up,       ///< It takes that many of the cases for warming up.
  turn,          ///< It solves the cases, again and again if that takes less than `seconds`.
  helpers,       ///< It tells the CPU time of its other threads and processes so far.
};

struct Order {
  CaseRange cases{};
  double seconds = 0;
  Task task;
};

struct Reply {
  Sample sample{};
  core::Work work{};
  Text<512> fault{};
  std::size_t index = 0;         ///< of the case with the fault
  bool is_kernel_fault = false;  ///< The fault is that of `auto`, by the second opinion.
};

/// Answers orders until the channel closes. Every answer that the kernel gives is judged.
void play(const Candidate& candidate, const Workload& workload, CallRecord& record,
          const Channel& channel);

}  // namespace gridbfs::batch::compare
