// The parent's side of a kernel's process. kernel_worker.hpp is the child's side.
#pragma once

#include "batch/timing/kernel_worker.hpp"

namespace gridbfs::batch::compare {

/// Runs a kernel in a forked process, where it cannot harm the other kernels or their data.
class KernelProcess {
 public:
  /// `layout_seed` randomizes the addresses of the stack, the heap and the libraries. A built-in
  /// kernel is stopped if a request takes much longer than `budget` seconds.
  KernelProcess(const Candidate& candidate, const Workload& workload, double budget,
                std::uint64_t layout_seed = 0);
  KernelProcess(const KernelProcess&) = delete;
  ~KernelProcess();

  /// Sends the request and waits for the reply. Throws CannotTime, Disagreement and
  /// core::KernelFault. A plugin's error is also printed, and recorded in the Plugin.
  Reply call(const Request& request);

 private:
  [[noreturn]] void fail_without_reply(bool timed_out);
  [[noreturn]] void fail(std::size_t index, std::string_view what);
  [[nodiscard]] bool passes_alone(std::size_t index) const;

  const Candidate& candidate_;
  const Workload& workload_;
  double budget_;
  CallRecord* record_;  ///< in memory that both processes share
  Subprocess process_;
  bool is_retry_ = false;  ///< A failure is then neither printed nor recorded.
};

/// A trial run: checks the candidate's answers to these cases, and returns its time for them, with
/// the `work` of a built-in kernel. Throws as KernelProcess::call does, and TooSlow if the time
/// exceeds the budget.
Reply run_trial(const Candidate& candidate, const Workload& workload, CaseRange cases,
                double budget);

/// Checks the plugin on the datasets that it supports, and on their puzzles' test suites, up to its
/// first error.
void validate_plugin(Plugin& plugin, std::span<const Dataset> datasets, double budget);

}  // namespace gridbfs::batch::compare
