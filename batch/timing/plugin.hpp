// A user's kernel in a shared library, as <gridbfs/kernel.h> describes it.
#pragma once

#include "batch/timing/dataset.hpp"

namespace gridbfs::batch::compare {

struct Plugin {
  /// Returns 0 if it has no kernel for the puzzle.
  [[nodiscard]] int max_n(const core::Puzzle& puzzle) const {
    return offers.max_n[index_of(puzzle)];
  }

  std::string name;
  std::string path;
  struct Offers {
    std::array<int, 2> max_n;  ///< for each puzzle
    int many_at_once;          ///< It is no bool, so that a message of these has no padding.
  } offers;
  double timeout;       ///< for one call
  std::string fault{};  ///< once it has been wrong, crashed or hung; it names the case
};

/// Looks into the libraries, each in a process of its own if `is_wary`, and names them apart from
/// each other and from the ladders' kernels. Throws std::runtime_error for one that is no plugin.
std::vector<Plugin> find_plugins(const std::vector<std::string>& paths, double timeout,
                                 bool is_wary = true);

/// The call that a plugin is in, for another process to watch.
struct CallRecord {
  std::atomic<std::uint64_t> calls;
  std::atomic<const std::uint8_t*> values;  ///< of the call's first case
  std::atomic<std::size_t> cases;
};

/// Loads the plugin into this process, in place of any other. It and `record` must outlive the
/// kernel's use. Throws std::runtime_error.
core::Kernel load_kernel(const Plugin& plugin, const core::Puzzle& puzzle, CallRecord& record);

/// Returns an address in the code of the plugin that has been loaded.
const void* code_of_plugin();

}  // namespace gridbfs::batch::compare
