// The result of comparing kernels on one dataset.
#pragma once

#include "batch/timing/candidate.hpp"
#include "batch/timing/statistics.hpp"

namespace gridbfs::batch::compare {

/// Callgrind's counts, per case.
struct SimulatedCounts {
  double instructions = 0;
  double mispredictions = 0;
  double cache_misses = 0;
  double allocations = 0;
  std::string failure{};  ///< why there are no counts; empty on success
};

inline constexpr std::array kSimulatedCounters{
    std::pair("instructions", &SimulatedCounts::instructions),
    std::pair("mispredictions", &SimulatedCounts::mispredictions),
    std::pair("cache_misses", &SimulatedCounts::cache_misses)};

/// One kernel's results.
struct Timing {
  /// Returns the time per case in each repetition.
  [[nodiscard]] std::vector<double> seconds() const {
    std::vector<double> each(samples.size());
    std::ranges::transform(samples, each.begin(), &Sample::case_seconds);
    return each;
  }
  /// These two return one counter, per case, or nothing if the kernel was not counted.
  [[nodiscard]] std::optional<double> count(std::uint64_t core::Work::* counter) const {
    if (work) return ratio(*work.*counter, counted_cases);
    return counter == &core::Work::allocations ? count(&SimulatedCounts::allocations)
                                               : std::nullopt;
  }
  [[nodiscard]] std::optional<double> count(double SimulatedCounts::* counter) const {
    if (!simulated || !simulated->failure.empty()) return std::nullopt;
    return *simulated.*counter;
  }

  Candidate candidate;
  std::size_t position = 0;          ///< in the list of candidates
  std::optional<core::Work> work{};  ///< the totals for `counted_cases`; a plugin is not counted
  double counted_cases = 1;
  std::optional<SimulatedCounts> simulated{};
  bool works_in_background = false;  ///< A plugin has threads or child processes.
  std::vector<Sample> samples{};     ///< one for each repetition
  double case_seconds = 0;           ///< the mean time per case
  Ratio mean_seconds{};              ///< the same, with its confidence interval
  Ratio speedup{};                   ///< over the baseline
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

  /// Returns the first kernel's time, or with `is_by_ratio` its ratio to the baseline's time.
  [[nodiscard]] double slowness() const {
    return by_kernel[0].seconds / (is_by_ratio ? by_kernel[1].seconds : 1);
  }

  std::size_t index;  ///< in the dataset
  Origin origin;
  int n;
  bool is_by_ratio;
  /// The kernel that ranks the cases comes first, and then the baseline.
  std::vector<Time> by_kernel{};
};

/// Keeps the `count` slowest cases, the slowest first.
inline void keep_slowest(std::vector<SlowCase>& cases, std::size_t count) {
  std::ranges::sort(cases, std::greater(), &SlowCase::slowness);
  cases.resize(std::min(count, cases.size()));
}

struct Comparison {
  /// Returns the fastest kernel if it is significantly faster than all others, and otherwise null.
  [[nodiscard]] const Timing* winner() const {
    return ranking.empty() || ranking.front().ties_with_best ? nullptr : ranking.data();
  }
  /// Returns the first timing with this name, or null. `field` says which name is meant.
  [[nodiscard]] const Timing* find(std::string_view name,
                                   std::string Candidate::* field = &Candidate::name) const {
    for (const Timing& timing : ranking) {
      if (timing.candidate.*field == name) return &timing;
    }
    return nullptr;
  }
  /// Returns the speed-up over the baseline with reading, parsing and formatting included.
  [[nodiscard]] double batch_speedup(const Timing& timing) const {
    const double rest = read_seconds + parse_seconds + format_seconds;
    return (rest + timing.speedup.value * timing.case_seconds) / (rest + timing.case_seconds);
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
  double reach = 0;  ///< the mean fraction of a grid that the search can reach

  // The time per case of each phase, on one thread.
  double read_seconds = 0;
  double parse_seconds = 0;
  double solve_seconds = 0;  ///< by `auto`
  double format_seconds = 0;
};

}  // namespace gridbfs::batch::compare
