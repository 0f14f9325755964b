// What a comparison has found on one dataset.
#pragma once

#include "batch/timing/candidate.hpp"
#include "batch/timing/statistics.hpp"

namespace gridbfs::batch::compare {

/// What callgrind has counted for one case.
struct SimulatedCounts {
  double instructions = 0;
  double mispredictions = 0;
  double cache_misses = 0;
  std::string failure{};  ///< why there are none, if so
};

inline constexpr std::array kSimulatedCounters{
    std::pair("instructions", &SimulatedCounts::instructions),
    std::pair("mispredictions", &SimulatedCounts::mispredictions),
    std::pair("cache_misses", &SimulatedCounts::cache_misses)};

struct Timing {
  /// Returns the time of a case in each repetition.
  [[nodiscard]] std::vector<double> seconds() const {
    std::vector<double> each(samples.size());
    std::ranges::transform(samples, each.begin(), &Sample::case_seconds);
    return each;
  }

  Candidate candidate;
  std::size_t place = 0;             ///< among the candidates
  std::optional<core::Work> work{};  ///< of `counted_cases`; a plugin is not counted
  std::size_t counted_cases = 1;
  std::string_view unit{};  ///< of what it visited
  std::optional<SimulatedCounts> simulated{};
  std::vector<Sample> samples{};  ///< one for each repetition
  double case_seconds = 0;        ///< the mean over all of them
  Ratio speedup{};                ///< over the baseline
  bool ties_with_previous = false;
  bool ties_with_best = false;
};

struct LeftOut {
  std::string name;
  std::string reason;
  bool is_too_slow = false;
};

/// One case, timed alone.
struct SlowCase {
  struct Time {
    std::string kernel;
    double seconds;
  };

  /// Returns the first kernel's time, or else its ratio to the baseline's.
  [[nodiscard]] double slowness() const {
    return by_kernel[0].seconds / (is_by_ratio ? by_kernel[1].seconds : 1);
  }

  std::size_t index;  ///< in the dataset
  Origin origin;
  int n;
  bool is_by_ratio;
  std::vector<Time>
      by_kernel{};  ///< The kernel that it was chosen by is first, and then the baseline.
};

struct Comparison {
  /// Returns the fastest kernel if the intervals say that it is, and otherwise null.
  [[nodiscard]] const Timing* winner() const {
    return ranking.empty() || ranking.front().ties_with_best ? nullptr : ranking.data();
  }
  [[nodiscard]] bool is_simulated() const { return !ranking.empty() && ranking.front().simulated; }

  const Dataset* dataset = nullptr;
  std::size_t timed_cases = 0;
  std::vector<Timing> ranking{};  ///< fastest first
  std::string baseline{};
  std::vector<LeftOut> left_out{};
  std::vector<std::string> warnings{};
  std::vector<SlowCase> slowest{};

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

}  // namespace gridbfs::batch::compare
