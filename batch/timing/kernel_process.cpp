#include "batch/timing/kernel_process.hpp"

#include <new>

#include <sys/mman.h>
#include <sys/prctl.h>

#include "batch/system/terminal.hpp"
#include "batch/timing/memory_layout.hpp"
#include "kernels/core/cross_check.hpp"
#include "kernels/text/contest_format.hpp"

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

/// Returns the index of the grid whose values start at this address, or else the number of grids.
std::size_t index_of_values(std::span<const core::Grid> grids, const std::uint8_t* values) {
  return std::ranges::find(grids, values, [](core::Grid grid) { return grid.values.data(); }) -
         grids.begin();
}

}  // namespace

KernelProcess::KernelProcess(const Candidate& candidate, const Workload& workload, double budget,
                             std::uint64_t layout_seed)
    : candidate_(candidate),
      workload_(workload),
      budget_(budget),
      record_(shared_record()),
      process_([&](const Channel& channel) {
        prepare_for_user_code();
        // As a subreaper, the worker can find the CPU time of any process that a plugin starts.
        ::prctl(PR_SET_CHILD_SUBREAPER, 1);
        keep_freed_memory();
        with_random_layout(layout_seed,
                           [&] { run_worker(candidate, workload, *record_, channel); });
      }) {}

KernelProcess::~KernelProcess() {
  process_.kill();
  ::munmap(record_, sizeof *record_);
}

Reply KernelProcess::call(const Request& request) {
  // Counting is slower, and may take two passes. The first pass of any kind is cold.
  const double max_seconds = (request.task == Task::count ? 3 : 1) * budget_ + 0.5;
  std::optional<double> cpu_before;
  std::uint64_t calls = record_->calls;
  Stopwatch call_timer;
  bool timed_out = false;
  const auto should_give_up = [&] {
    if (process_.has_exited()) return true;
    if (candidate_.is_plugin()) {
      const std::uint64_t now = record_->calls;
      if (now != calls) call_timer = {};
      calls = now;
      timed_out = call_timer.seconds() > candidate_.plugin->timeout;
    } else {
      const double cpu = cpu_seconds_of(process_.id());
      cpu_before = cpu_before.value_or(cpu);
      timed_out = cpu - *cpu_before > max_seconds;
    }
    return timed_out;
  };
  process_.channel().send(request);
  const std::optional<Reply> reply = process_.channel().receive<Reply>(should_give_up);
  if (!reply) fail_without_reply(timed_out);
  if (reply->error.view().empty()) return *reply;
  if (!reply->is_error_of_auto) fail(reply->index, reply->error.view());
  const Origin origin = workload_.dataset.origin_of(reply->index);
  throw core::KernelError(std::string(reply->error.view())).in(origin.path, origin.case_number);
}

void KernelProcess::fail_without_reply(bool timed_out) {
  const std::string crash = "it crashes: " + describe_wait_status(process_.kill());
  if (!candidate_.is_plugin() && timed_out) throw over_budget(budget_);
  if (!candidate_.is_plugin())
    throw Disagreement("{}: kernel {}: {}", workload_.dataset.label(), candidate_.name, crash);
  const double timeout = candidate_.plugin->timeout;
  // A size sweep reaches sizes at which a correct kernel may well be this slow.
  if (timed_out && workload_.dataset.exceeds_contest_size())
    throw TooSlow("one call takes more than {:g} s (--timeout)", timeout);
  std::string what =
      timed_out ? fmt::format("it hangs: no answer within {:g} s (--timeout)", timeout) : crash;
  if (record_->cases > 1)
    what += fmt::format(", in a call for {} cases from this one on", record_->cases.load());
  // The worker is a fork of this process, so its addresses are valid here.
  const std::size_t warm_up = index_of_values(workload_.warm_up.grids(), record_->values);
  if (warm_up < workload_.warm_up.size())
    fail(workload_.first_of_warm_up + warm_up, what + ", on a copy with its last value changed");
  fail(index_of_values(workload_.dataset.grids.grids(), record_->values), what);
}

/// Throws an error that names the candidate, and the case if one had begun. For a plugin it also
/// prints the input, if that is small.
void KernelProcess::fail(std::size_t index, std::string_view what) {
  constexpr std::size_t kMaxLines = 25;
  const Dataset& dataset = workload_.dataset;
  const bool has_case = index < dataset.grids.size();
  const std::string location = has_case ? dataset.location_of(index) + ": " : "";
  if (!candidate_.is_plugin()) throw Disagreement("{}{}", location, what);
  if (is_retry_) throw CannotTime("{}", what);
  Plugin& plugin = *candidate_.plugin;
  plugin.error = fmt::format("{}plugin {}: {}", location, plugin.name, what);
  // A call for several cases can fail for a reason that no single case shows.
  const bool may_be_stale =
      has_case && record_->calls > 1 && record_->cases == 1 &&
      index_of_values(dataset.grids.grids(), record_->values) < dataset.grids.size();
  if (may_be_stale && passes_alone(index)) {
    plugin.error +=
        "; but it solves this case in a fresh process, so state is left over from earlier calls. "
        "Reset every global and static variable at the start of each call";
  }
  say(plugin.error);
  const std::string input =
      has_case ? text::format_input(*dataset.puzzle, dataset.grids.grids()[index]) : "";
  if (std::cmp_less_equal(std::ranges::count(input, '\n'), 1 + kMaxLines)) {
    for (const std::string& line : text::split(input, '\n')) say("  " + line);
  }
  throw CannotTime("{}", plugin.error);
}

bool KernelProcess::passes_alone(std::size_t index) const {
  KernelProcess fresh(candidate_, workload_, budget_);
  fresh.is_retry_ = true;
  try {
    fresh.call({{index, 1}, budget_, Task::check});
    return true;
  } catch (const CannotTime&) {
    return false;
  }
}

Reply run_trial(const Candidate& candidate, const Workload& workload, CaseRange cases,
                double budget) {
  if (candidate.is_plugin() && !candidate.plugin->error.empty())
    throw CannotTime("{}", candidate.plugin->error);
  candidate.require_fit(workload.dataset);
  if (candidate.is_plugin() && candidate.prefers_many_cases)
    KernelProcess(candidate, workload, budget).call({cases, budget, Task::check_singly});
  KernelProcess process(candidate, workload, budget);
  Reply reply = process.call({cases, budget, Task::check});
  if (reply.sample.seconds > budget) throw over_budget(budget);
  if (!candidate.is_plugin()) reply.work = process.call({cases, 0, Task::count}).work;
  return reply;
}

void validate_plugin(Plugin& plugin, std::span<const Dataset> datasets, double budget) {
  const auto check = [&](const Dataset& dataset, double seconds) {
    try {
      run_trial(candidate_of(plugin, *dataset.puzzle), Workload(dataset), {}, seconds);
    } catch (const CannotTime&) {  // NOLINT(bugprone-empty-catch): the Plugin records it
    }
  };
  show_status("checking a plugin");
  const core::Puzzle* last = nullptr;
  for (const Dataset& dataset : datasets) {
    const int max_n = plugin.max_n(*dataset.puzzle);
    if (max_n == 0) continue;
    // The user's own cases come first. Generated cases do not exist yet, and are checked as they
    // are timed.
    if (dataset.grids.size() > 0) check(dataset, budget);
    if (last != dataset.puzzle && max_n >= dataset.puzzle->syntax.contest_min_n)
      check(edge_cases(*dataset.puzzle, max_n), std::numeric_limits<double>::infinity());
    last = dataset.puzzle;
  }
  show_status({});
}

}  // namespace gridbfs::batch::compare
