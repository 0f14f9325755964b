// The commands that time kernels. Each prints its result.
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
  bool no_check = false;  ///< `profile` then trusts the plugin
  double seconds = 5;     ///< that `profile` runs for, unless it has `passes`
  int passes = 0;
};

/// These two return false if an input was bad, a plugin was faulty, or kernels disagreed. The first
/// also does if a kernel is slower than `Method::slower_percent` allows.
bool compare(const BatchOptions& inputs, const Options& options, const std::string& format,
             std::uint64_t seed);
bool profile(const BatchOptions& inputs, const Options& options, std::uint64_t seed);

/// Lists the kernels of the named puzzle, or of all for an empty name.
void list_kernels(const std::string& only, const std::string& format);

}  // namespace gridbfs::batch::compare
