#pragma once

#include "batch/timing/kernel_worker.hpp"

namespace gridbfs::batch::compare {

/// A rung or a plugin in a fresh process, where it can do the others and their data no harm.
class KernelProcess {
 public:
  /// `layout` picks where its stack, its heap and its libraries lie. No order of a rung may take
  /// much longer than the `budget`.
  KernelProcess(const Candidate& candidate, const Workload& workload, double budget,
                std::uint64_t layout = 0);
  KernelProcess(const KernelProcess&) = delete;
  ~KernelProcess();

  /// Throws CannotTime, Disagreement and core::KernelFault. A plugin's fault is said, and is kept
  /// in the plugin.
  Reply ask(const Order& order);

 private:
  [[noreturn]] void fail_by_end(bool is_late);
  [[noreturn]] void fail(std::size_t index, std::string_view what);

  const Candidate& candidate_;
  const Workload& workload_;
  double budget_;
  CallRecord* record_;  ///< in memory that both processes share
  Subprocess process_;
};

/// Judges the candidate's answers to those cases, and returns its time for them. A rung's `work` is
/// counted too. Throws as `ask` does, also if that time is over the budget.
Reply try_out(const Candidate& candidate, const Workload& workload, CaseRange cases, double budget);

/// Judges the plugin on the puzzles' suites and on those datasets that it can take, until its first
/// fault.
void vet(Plugin& plugin, std::span<const Dataset> datasets, double budget);

}  // namespace gridbfs::batch::compare
