#include "batch/timing/repetition.hpp"

#include <deque>

namespace gridbfs::batch::compare {
namespace {

/// A cold start is a small part of a case that takes this long.
constexpr double kSecondsPastWarming = 0.06;

class Seat {
 public:
  Seat(Entrant& entrant, const Workload& workload, double budget, std::uint64_t layout)
      : entrant_(entrant),
        workload_(workload),
        process_(entrant.candidate, workload, budget, layout) {
    if (entrant.case_seconds < kSecondsPastWarming)
      ask({{0, entrant.slices.front().count}, 0, Task::warm_up});
    helpers_before_ = seconds_of_helpers();
  }

  void take_turn(CaseRange cases, double shortest_turn) {
    // The other kernels have emptied the caches. That shows in a turn of one or two large cases.
    const std::span<const core::Grid> grids = workload_.dataset.grids.grids();
    if (entrant_.case_seconds < 2 * kTurnSeconds &&
        grids[cases.first].values.size() >= kSpan.values / 2) {
      ask({{0, 1}, 0, Task::warm_up});
      ++solved_;
    }
    const Sample turn = ask({cases, shortest_turn, Task::turn});
    solved_ += turn.cases;
    // A turn that was repeated counts as one pass, so that each case has the same weight.
    const double passes = ratio(turn.cases, cases.count);
    entrant_.sample += {turn.seconds / passes, turn.cases / passes, turn.wall_seconds / passes};
  }

  /// Adds the time of the threads and processes that a plugin has started.
  void finish() {
    const double seconds = std::max(seconds_of_helpers() - helpers_before_, 0.0);
    entrant_.sample.seconds += seconds * entrant_.sample.cases / solved_;
  }

 private:
  double seconds_of_helpers() {
    return entrant_.candidate.is_plugin() ? ask({.task = Task::helpers}).seconds : 0;
  }

  /// After a failure the kernel takes no more orders, and its sample means nothing.
  Sample ask(const Order& order) {
    try {
      if (!entrant_.failure) return process_.ask(order).sample;
    } catch (const CannotTime&) {
      entrant_.failure = std::current_exception();
    }
    return {.cases = 1};
  }

  Entrant& entrant_;
  const Workload& workload_;
  KernelProcess process_;
  double helpers_before_ = 0;
  double solved_ = 0;  ///< the cases since then, timed or not
};

}  // namespace

void run_repetition(std::span<Entrant> entrants, const Workload& workload, double budget,
                    double shortest_turn, core::Random& random) {
  const OneCpu one_cpu;  // CPUs differ in how busy their siblings are.
  std::deque<Seat> seats;
  std::vector<std::vector<CaseRange>> slices;
  for (Entrant& entrant : entrants) {
    seats.emplace_back(entrant, workload, budget, random.next());
    slices.push_back(entrant.slices);
  }
  for (const Turn& turn : interleave(slices, random))
    seats[turn.kernel].take_turn(turn.cases, shortest_turn);
  for (Seat& seat : seats) seat.finish();
}

}  // namespace gridbfs::batch::compare
