#pragma once

#include "batch/compare/core_probe.hpp"
#include "batch/compare/statistics.hpp"
#include "batch/compare/timed.hpp"

namespace gridbfs::batch::compare {

struct Method {
  std::string baseline;  ///< a kernel's name; empty for the first candidate that can run
  int repetitions = 9;
  double budget_seconds = 3;    ///< for one pass over the cases of a turn
  double least_seconds = 0.02;  ///< a repetition makes passes until it has lasted this long
  int slowest = 0;              ///< how many of the slowest cases to find
  double (*probe)() = time_probe;
};

struct Timing {
  Candidate candidate;
  std::size_t place = 0;           ///< among the candidates
  std::optional<core::Work> work;  ///< of `counted_cases`; a plugin is not counted
  std::size_t counted_cases = 1;
  std::string_view unit;        ///< of what it visited
  TurnPlan plan;                ///< of each turn, apart from its cases
  std::vector<double> seconds;  ///< of CPU time for a case, in each repetition
  std::vector<double> wall_seconds;
  std::vector<double> group_seconds;  ///< for all the cases of each group, if they were generated
  double case_seconds = 0;            ///< the median of the repetitions, or a family's mean
  Ratio speedup;                      ///< over the baseline
  bool ties_with_previous = false;
  bool ties_with_best = false;
};

struct LeftOut {
  std::string name;
  std::string reason;
};

/// One case, timed alone.
struct SlowCase {
  struct Time {
    std::string kernel;
    double seconds;
  };

  std::size_t index;  ///< in the dataset
  Origin origin;
  int n;
  std::vector<Time> by_kernel;  ///< the kernel that it was chosen by is first
};

/// Keeps the `count` slowest cases, the slowest first.
void keep_slowest(std::vector<SlowCase>& cases, std::size_t count);

struct Comparison {
  /// Returns the fastest kernel if the intervals say that it is, and otherwise null.
  [[nodiscard]] const Timing* winner() const {
    return ranking.empty() || ranking.front().ties_with_best ? nullptr : ranking.data();
  }

  const Dataset* dataset = nullptr;
  std::size_t timed_cases = 0;
  std::vector<CaseRange> turns;  ///< the cases of each repetition
  std::vector<Timing> ranking;   ///< fastest first
  std::string baseline;
  std::vector<LeftOut> left_out;
  std::vector<std::string> warnings;
  std::vector<SlowCase> slowest;
  double core_slowdown = 1;  ///< from other work on the core; it is probed only for a family

  int min_n = 0;
  int median_n = 0;
  int max_n = 0;
  double reach = 0;  ///< the mean share of a grid that the search can reach

  // These are the times of one case, on one thread.
  double read_seconds = 0;
  double parse_seconds = 0;
  double solve_seconds = 0;  ///< by `auto`
  double format_seconds = 0;
};

/// Hears what is being done, and the share that is done.
using OnStep = std::function<void(const std::string&, double)>;

/// Checks that the candidates agree, then times them in turns, so that a change in the machine's
/// speed falls on all alike. Each repetition takes all the cases of files, but another group of
/// generated ones. Throws Disagreement.
Comparison measure(const Dataset& dataset, const std::vector<Candidate>& candidates,
                   const Method& method, const OnStep& on_step);

}  // namespace gridbfs::batch::compare
