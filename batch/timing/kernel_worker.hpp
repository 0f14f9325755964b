// The child's side of a KernelProcess: it runs one kernel on request, times it, and checks its
// answers.
#pragma once

#include "batch/sandbox/subprocess.hpp"
#include "batch/timing/candidate.hpp"
#include "batch/timing/cpu_timer.hpp"

namespace gridbfs::batch::compare {

/// A dataset with its expected answers and warm-up cases. Workers inherit it through fork().
struct Workload {
  /// The path is stored as a hash, since the paths of a dataset can be larger than the dataset.
  struct Answer {
    explicit Answer(core::AnswerView answer);
    bool operator==(const Answer&) const = default;

    std::int64_t value;
    std::uint32_t goal;
    std::uint64_t path_hash = 0;
  };

  explicit Workload(const Dataset& source);

  const Dataset& dataset;
  std::vector<Answer> expected;  ///< as `auto` gives them

  /// A fresh process warms up on copies of one span, from the largest case on, each with one value
  /// changed. So the kernel's memory is allocated, and a plugin still sees each timed case once.
  core::GridList warm_up;
  std::size_t first_of_warm_up = 0;  ///< the index of that largest case
};

enum class Task : std::uint8_t {
  count,            ///< Solve the cases with the work counters on; for built-in kernels only.
  check,            ///< Solve them, and check that the input is unchanged. Stop after `seconds`.
  check_singly,     ///< Like `check` with one case per call, so that a crash identifies its case.
  warm_up,          ///< Solve `cases.count` of the warm-up cases.
  time_slice,       ///< Time the cases, repeatedly if one pass takes less than `seconds`.
  background_time,  ///< Report the CPU time of the worker's other threads and its children so far.
};

struct Request {
  CaseRange cases{};
  double seconds = 0;
  Task task;
};

struct Reply {
  Sample sample{};
  double background_seconds = 0;  ///< the part of a check that other threads and processes took
  core::Work work{};
  FixedString<512> error{};
  std::size_t index = 0;          ///< of the case with the error
  bool is_error_of_auto = false;  ///< The cross-check found that the expected answer is wrong.
};

/// Serves requests until the channel closes. Every answer that the kernel gives is checked.
void run_worker(const Candidate& candidate, const Workload& workload, CallRecord& record,
                const Channel& channel);

}  // namespace gridbfs::batch::compare
