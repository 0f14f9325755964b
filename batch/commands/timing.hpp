// The commands `compare`, `profile` and `kernels`. Each prints its result.
#pragma once

#include "batch/timing/measure.hpp"

namespace gridbfs::batch::compare {

struct Options {
  std::vector<std::string> kernels;
  std::vector<std::string> isas;
  std::vector<std::string> plugins;
  double plugin_timeout = 5;  ///< for one call
  Method method;
  int slowest = 0;  ///< how many of the slowest cases to find
  bool counters = false;
  std::string chart;
  std::vector<std::string> families;  ///< These two say what to generate when there is no path.
  std::vector<int> sizes;
  bool by_size = false;
  bool no_check = false;  ///< `profile` runs the plugin without checking it
  double seconds = 5;     ///< how long `profile` runs, unless `passes` is set
  int passes = 0;
};

/// These two return false if an input was invalid, a plugin failed, or kernels disagreed. `compare`
/// also does if a kernel is slower than `Method::slower_percent` allows.
bool compare(const BatchOptions& inputs, const Options& options, const std::string& format,
             std::uint64_t seed);
bool profile(const BatchOptions& inputs, const Options& options, std::uint64_t seed);

/// Lists the kernels of the named puzzle, or of all for an empty name.
void list_kernels(const std::string& only, const std::string& format);

// The rest is shared by `compare` and `profile`.

/// Returns true if the options ask for generated cases. Throws UsageError if there are paths too.
bool wants_generated_cases(const BatchOptions& inputs, const Options& options);

/// Returns an empty dataset for each requested family and size. Unless `only` names a puzzle, the
/// puzzles are those that a plugin solves, or without plugins those that a requested kernel solves.
std::vector<Dataset> choose_families(const std::string& only, const Options& options,
                                     std::span<Plugin> plugins, std::uint64_t seed);

/// Generates the family's first cases: as many as --count says, or else `usual`, within --memory.
void generate_first_cases(Dataset& dataset, const Method& method, std::size_t usual);

/// Throws RunError unless the plugin has a function for one of the datasets.
void require_function(const Plugin& plugin, std::span<const Dataset> datasets);

}  // namespace gridbfs::batch::compare
