#pragma once

#include <cstddef>
#include <functional>
#include <stdexcept>
#include <string>
#include <vector>

#include "batch/compare/guest.hpp"
#include "batch/compare/statistics.hpp"

namespace gridbfs::compare {

/// One build of a kernel, or a plugin, to be timed.
struct Entrant {
  /// Without its instruction set.
  [[nodiscard]] std::string_view kernel_name() const {
    return kernel != nullptr ? kernel->name : name;
  }
  [[nodiscard]] std::string_view isa_name() const {
    if (kernel == nullptr) return "plugin";
    return kernel->is_vector() ? name_of(isa) : "scalar";
  }

  std::string name;
  const core::Kernel* kernel = nullptr;
  core::Isa isa{};
  const Plugin* plugin = nullptr;  ///< in place of the kernel
};

struct Method {
  std::string baseline;  ///< a kernel's name; empty for the first entrant that can run
  int repetitions = 9;
  double budget_seconds = 3;    ///< for one pass over the data
  double timeout_seconds = 5;   ///< for one call of a plugin
  double least_seconds = 0.02;  ///< a repetition makes passes until it has lasted this long
};

struct Timing {
  Entrant entrant;
  std::size_t place = 0;           ///< among the entrants
  std::optional<core::Work> work;  ///< of one pass; a plugin is not counted
  std::string_view unit;           ///< of what it visited
  std::size_t passes = 1;          ///< in each repetition
  std::vector<double> seconds;     ///< a case, for each repetition
  std::vector<double> cpu_seconds;
  Ratio speedup;  ///< over the baseline
  bool ties_with_previous = false;
  bool ties_with_best = false;
};

struct LeftOut {
  std::string name;
  std::string reason;
};

struct Comparison {
  const Dataset* dataset = nullptr;
  std::vector<Timing> ranking;  ///< by the median time, fastest first
  std::string baseline;
  std::vector<LeftOut> left_out;
  std::vector<PluginFault> faults;  ///< those plugins are left out
  std::vector<std::string> warnings;

  int min_n = 0;
  int median_n = 0;
  int max_n = 0;
  double reach = 0;  ///< the mean share of a grid that the search can reach

  // A case, on one thread.
  double read_seconds = 0;
  double parse_seconds = 0;
  double solve_seconds = 0;  ///< by `auto`
  double format_seconds = 0;
};

/// Two kernels gave different answers; `what()` names them and the file.
struct Disagreement : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Why the entrant cannot take the data; empty if it can.
std::string misfit(const Entrant& entrant, const Dataset& dataset);

/// Checks that the entrants agree, then times them in turns, so that a change in the machine's
/// speed falls on all alike. `on_step` hears what is being done. Throws Disagreement.
Comparison measure(const Dataset& dataset, const std::vector<Entrant>& entrants,
                   const Method& method, const std::function<void(const std::string&)>& on_step);

/// Fills in what the data is like and how the whole job divides.
void describe(Comparison& comparison, core::Isa isa);

}  // namespace gridbfs::compare
