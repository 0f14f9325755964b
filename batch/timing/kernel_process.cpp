#include "batch/timing/kernel_process.hpp"

#include <new>

#include <sys/mman.h>
#include <sys/prctl.h>

#include "batch/system/terminal.hpp"
#include "batch/timing/memory_layout.hpp"
#include "kernels/core/cross_check.hpp"
#include "kernels/text/contest_form.hpp"

namespace gridbfs::batch::compare {
namespace {

CallRecord* shared_record() {
  void* const memory = ::mmap(nullptr, sizeof(CallRecord), PROT_READ | PROT_WRITE,
                              MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  return new (memory) CallRecord();
}

TooSlow over_budget(double seconds) {
  return TooSlow("one pass over the data takes more than {:g} s (--budget)", seconds);
}

/// Returns the place of the grid whose values start there, or else the number of grids.
std::size_t place_among(std::span<const core::Grid> grids, const std::uint8_t* values) {
  return std::ranges::find(grids, values, [](core::Grid grid) { return grid.values.data(); }) -
         grids.begin();
}

}  // namespace

KernelProcess::KernelProcess(const Candidate& candidate, const Workload& workload, double budget,
                             std::uint64_t layout)
    : candidate_(candidate),
      workload_(workload),
      budget_(budget),
      record_(shared_record()),
      process_([&](const Channel& channel) {
        become_expendable();
        ::prctl(PR_SET_CHILD_SUBREAPER,
                1);  // So the time of whatever a plugin starts can be found.
        keep_freed_memory();
        with_gaps(layout, [&] { play(candidate, workload, *record_, channel); });
      }) {}

KernelProcess::~KernelProcess() {
  process_.kill();
  ::munmap(record_, sizeof *record_);
}

Reply KernelProcess::ask(const Order& order) {
  // Counting is slower, and may take two passes. The first pass of any kind is cold.
  const double most_seconds = (order.task == Task::count ? 3 : 1) * budget_ + 0.5;
  std::optional<double> cpu_before;
  std::uint64_t calls = record_->calls;
  Stopwatch in_call;
  bool is_late = false;
  const auto gives_up = [&] {
    if (process_.is_over()) return true;
    if (candidate_.is_plugin()) {
      if (const std::uint64_t now = record_->calls; std::exchange(calls, now) != now) in_call = {};
      is_late = in_call.seconds() > candidate_.plugin->timeout;
    } else {
      const double cpu = cpu_seconds_of(process_.id());
      cpu_before = cpu_before.value_or(cpu);
      is_late = cpu - *cpu_before > most_seconds;
    }
    return is_late;
  };
  process_.channel().send(order);
  const std::optional<Reply> reply = process_.channel().receive<Reply>(gives_up);
  if (!reply) fail_by_end(is_late);
  if (reply->fault.view().empty()) return *reply;
  if (!reply->is_kernel_fault) fail(reply->index, reply->fault.view());
  const Origin origin = workload_.dataset.origin_of(reply->index);
  throw core::KernelFault(std::string(reply->fault.view())).in(origin.path, origin.case_number);
}

void KernelProcess::fail_by_end(bool is_late) {
  const std::string crash = "it crashes: " + describe_end(process_.kill());
  if (!candidate_.is_plugin() && is_late) throw over_budget(budget_);
  if (!candidate_.is_plugin())
    throw Disagreement("{}: kernel {}: {}", workload_.dataset.label(), candidate_.name, crash);
  const double timeout = candidate_.plugin->timeout;
  // A sweep goes on to sizes at which a right kernel may well be that slow.
  if (is_late && workload_.dataset.is_past_the_contest())
    throw TooSlow("one call takes more than {:g} s (--timeout)", timeout);
  std::string what =
      is_late ? fmt::format("it hangs: no answer within {:g} s (--timeout)", timeout) : crash;
  if (record_->cases > 1)
    what += fmt::format(", in a call for {} cases from this one on", record_->cases.load());
  // The process is a copy, so its addresses are this one's.
  const std::size_t warm_up = place_among(workload_.warm_up.grids(), record_->values);
  if (warm_up < workload_.warm_up.size())
    fail(workload_.first_of_warm_up + warm_up, what + ", on a copy with its last value changed");
  fail(place_among(workload_.dataset.grids.grids(), record_->values), what);
}

/// Names the candidate and the case, if one had begun. For a plugin it also shows a small input.
void KernelProcess::fail(std::size_t index, std::string_view what) {
  constexpr std::size_t kMostLines = 25;
  const Dataset& dataset = workload_.dataset;
  const bool has_case = index < dataset.grids.size();
  const std::string place = has_case ? dataset.place_of(index) + ": " : "";
  if (!candidate_.is_plugin()) throw Disagreement("{}{}", place, what);
  Plugin& plugin = *candidate_.plugin;
  plugin.fault = fmt::format("{}plugin {}: {}", place, plugin.name, what);
  say(plugin.fault);
  const std::string input =
      has_case ? text::format_input(*dataset.puzzle, dataset.grids.grids()[index]) : "";
  if (std::cmp_less_equal(std::ranges::count(input, '\n'), 1 + kMostLines)) {
    for (const std::string& line : text::split(input, '\n')) say("  " + line);
  }
  throw CannotTime("{}", plugin.fault);
}

Reply try_out(const Candidate& candidate, const Workload& workload, CaseRange cases,
              double budget) {
  if (candidate.is_plugin() && !candidate.plugin->fault.empty())
    throw CannotTime("{}", candidate.plugin->fault);
  candidate.require_fit(workload.dataset);
  if (candidate.is_plugin() && candidate.fills_lanes)
    KernelProcess(candidate, workload, budget).ask({cases, budget, Task::check_singly});
  KernelProcess process(candidate, workload, budget);
  Reply reply = process.ask({cases, budget, Task::check});
  if (reply.sample.seconds > budget) throw over_budget(budget);
  if (!candidate.is_plugin()) reply.work = process.ask({cases, 0, Task::count}).work;
  return reply;
}

void vet(Plugin& plugin, std::span<const Dataset> datasets, double budget) {
  const auto judge = [&](const Dataset& dataset, double seconds) {
    try {
      try_out(candidate_of(plugin, *dataset.puzzle), Workload(dataset), {}, seconds);
    } catch (const CannotTime&) {  // NOLINT(bugprone-empty-catch): the plugin keeps a fault
    }
  };
  show_status("judging a plugin");
  const core::Puzzle* last = nullptr;
  for (const Dataset& dataset : datasets) {
    const int max_n = plugin.max_n(*dataset.puzzle);
    if (max_n == 0) continue;
    // The user's own cases come first. Those that are still to be generated are judged as they
    // come.
    if (dataset.grids.size() > 0) judge(dataset, budget);
    if (last != dataset.puzzle && max_n >= dataset.puzzle->syntax.contest_min_n)
      judge(edge_cases(*dataset.puzzle, max_n), std::numeric_limits<double>::infinity());
    last = dataset.puzzle;
  }
  show_status({});
}

}  // namespace gridbfs::batch::compare
