#include "batch/compare/guest.hpp"

#include <algorithm>
#include <new>

#include <fmt/format.h>
#include <sched.h>
#include <sys/mman.h>

#include "kernels/text/checker.hpp"
#include "kernels/text/contest_form.hpp"

namespace gridbfs::compare {
namespace {

Pulse* shared_pulse() {
  void* const memory =
      ::mmap(nullptr, sizeof(Pulse), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (memory == MAP_FAILED) throw std::bad_alloc();
  return new (memory) Pulse();
}

/// CPUs differ in how busy their siblings are, so a plugin is timed on the one that the others had.
void move_to(int cpu) {
  cpu_set_t only;
  CPU_ZERO(&only);
  CPU_SET(cpu, &only);
  ::sched_setaffinity(0, sizeof only, &only);
}

}  // namespace

struct Guest::Request {
  std::size_t passes = 0;  ///< to time; 0 asks for judging
  double budget = 0;
  int cpu = ::sched_getcpu();
};

struct Guest::Reply {
  Turn turn;
  process::Text<500> fault;
  std::size_t index = 0;  ///< of the case with the fault
};

/// The helper's side.
class Guest::Host {
 public:
  explicit Host(const Guest& guest)
      : puzzle_(*guest.dataset_.puzzle),
        kernel_(load_kernel(guest.plugin_, puzzle_, *guest.pulse_)),
        solver_(kernel_, core::choose_isa()),
        reference_(puzzle_.automatic(), core::choose_isa()),
        spans_(guest.dataset_.spans()) {
    if (!guest.plugin_.offers.many_at_once) return;
    for (const core::Grid& grid : guest.dataset_.grids.grids()) singles_.emplace_back(&grid, 1);
  }

  Reply answer(const Request& request) {
    move_to(request.cpu);
    if (request.passes > 0) return {time_passes(solver_, spans_, answers_, request.passes)};
    // One case to a call shows which one a crash is on. Then come the calls that are timed.
    const Reply singly = checked_pass(singles_, request.budget);
    return singly.fault.view().empty() ? checked_pass(spans_, request.budget) : singly;
  }

 private:
  Reply checked_pass(const Spans& spans, double budget) {
    Reply reply;
    for (const auto span : spans) {
      originals_.truncate(0);
      for (const core::Grid grid : span) originals_.add(grid);
      reference_.solve(span, right_);
      const batch::Stopwatch watch;
      solver_.solve(span, answers_);
      reply.turn.seconds += watch.seconds();
      for (std::size_t k = 0; k < span.size(); ++k, ++reply.index) {
        reply.fault.assign(fault_of(span[k], k));
        if (!reply.fault.view().empty()) return reply;
      }
      if (reply.turn.seconds > budget) break;
    }
    return reply;
  }

  std::string fault_of(core::Grid grid, std::size_t k) {
    if (!std::ranges::equal(grid.values, originals_.grids()[k].values))
      return "it changes its input";
    if (answers_[k] == right_[k]) return {};
    if (puzzle_.syntax.has_path && answers_[k].path.empty())
      return fmt::format("wrong answer: no path here has {} tiles", answers_[k].value);
    const std::string text = text::format_answer(answers_[k]);
    const Verdict verdict = text::judge_one(puzzle_, grid, right_[k], text);
    return verdict.accepted() ? "" : "wrong answer: " + verdict.reason;
  }

  const core::Puzzle& puzzle_;
  core::Kernel kernel_;
  core::Solver solver_;
  core::Solver reference_;
  Spans spans_;
  Spans singles_;  ///< only for a plugin that takes many cases at once
  core::GridList originals_;
  core::Answers answers_;
  core::Answers right_;
};

void Guest::Unmap::operator()(Pulse* pulse) const { ::munmap(pulse, sizeof(Pulse)); }

Guest::Guest(const Plugin& plugin, const Dataset& dataset, double timeout)
    : plugin_(plugin),
      dataset_(dataset),
      timeout_(timeout),
      pulse_(shared_pulse()),
      helper_([this](const process::Channel& channel) {
        process::become_expendable();
        Host host(*this);
        while (const auto request = channel.receive<Request>()) channel.send(host.answer(*request));
      }) {}

std::optional<double> Guest::judge(double budget) {
  const double seconds = ask({.budget = budget}).turn.seconds;
  return seconds > budget ? std::nullopt : std::optional(seconds);
}

Turn Guest::time(std::size_t passes) { return ask({.passes = passes}).turn; }

Guest::Reply Guest::ask(const Request& request) {
  std::uint64_t calls = pulse_->calls;
  batch::Stopwatch in_call;
  bool hangs = false;
  helper_.channel().send(request);
  const auto reply = helper_.channel().receive<Reply>([&] {
    if (const std::uint64_t now = pulse_->calls; std::exchange(calls, now) != now) in_call = {};
    hangs = in_call.seconds() > timeout_;
    return hangs;
  });
  if (reply && reply->fault.view().empty()) return *reply;
  if (reply) fail(reply->index, reply->fault.view());

  const int status = helper_.kill();
  std::string what = hangs ? fmt::format("it hangs: no answer within {:g} s (--timeout)", timeout_)
                           : "it crashes: " + process::describe_end(status);
  if (pulse_->cases > 1)
    what += fmt::format(", in a call for {} cases from this one on", pulse_->cases.load());
  // The helper is a copy, so its addresses are this process's.
  const auto grids = dataset_.grids.grids();
  const auto start = [](core::Grid grid) { return grid.values.data(); };
  fail(std::ranges::find(grids, pulse_->values.load(), start) - grids.begin(), what);
}

void Guest::fail(std::size_t index, std::string_view what) const {
  if (index >= dataset_.grids.size())
    throw PluginFault(fmt::format("plugin {}: {}", plugin_.name, what), plugin_, {});
  const Origin& origin = dataset_.origins[index];
  throw PluginFault(fmt::format("{}: case {}: plugin {}: {}", origin.path, origin.case_number,
                                plugin_.name, what),
                    plugin_, dataset_.grids.grids()[index]);
}

}  // namespace gridbfs::compare
