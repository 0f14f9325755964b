// A user's kernel in a shared library, as <gridbfs/kernel.h> describes it.
#pragma once

#include "batch/timing/dataset.hpp"

namespace gridbfs::batch::compare {

struct Plugin {
  /// Returns 0 if the plugin has no kernel for the puzzle.
  [[nodiscard]] int max_n(const core::Puzzle& puzzle) const {
    return capabilities.max_n[index_of(puzzle)];
  }

  std::string name;
  std::string path;
  struct Capabilities {
    std::array<int, 2> max_n;  ///< for each puzzle
    int many_at_once;          ///< not a bool, so that the struct can be sent without padding
  } capabilities;
  double timeout;       ///< for one call
  std::string error{};  ///< the first wrong answer, crash or hang, with its case
};

/// Inspects the libraries, each in a subprocess if `isolate`, and gives them names that differ from
/// each other and from the built-in kernels. Throws std::runtime_error for a library that is not a
/// plugin.
std::vector<Plugin> find_plugins(const std::vector<std::string>& paths, double timeout,
                                 bool isolate = true);

/// The plugin's current call. The parent process reads it to detect a hang and to name the case.
struct CallRecord {
  std::atomic<std::uint64_t> calls;
  std::atomic<const std::uint8_t*> values;  ///< of the call's first case
  std::atomic<std::size_t> cases;
};

/// Loads the plugin into this process, in place of any other. `plugin` and `record` must outlive
/// the kernel's use. Throws std::runtime_error.
core::Kernel load_kernel(const Plugin& plugin, const core::Puzzle& puzzle, CallRecord& record);

/// Returns an address in the code of the plugin that has been loaded.
const void* code_of_plugin();

}  // namespace gridbfs::batch::compare
