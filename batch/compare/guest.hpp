#pragma once

#include <memory>
#include <optional>
#include <stdexcept>

#include "batch/compare/plugin.hpp"
#include "batch/compare/turn.hpp"
#include "batch/process/helper.hpp"

namespace gridbfs::compare {

/// A plugin was wrong, crashed or hung; `what()` names it and the case.
struct PluginFault : std::runtime_error {
  PluginFault(const std::string& message, const Plugin& by, core::Grid grid)
      : std::runtime_error(message), plugin(&by), input(grid) {}

  const Plugin* plugin;
  core::Grid input;  ///< empty if no case had begun
};

/// A plugin at work on a dataset, in a process of its own. So whatever it does, the other kernels
/// and their data come to no harm. Both calls throw PluginFault.
class Guest {
 public:
  /// One call of the plugin may last `timeout` seconds.
  Guest(const Plugin& plugin, const Dataset& dataset, double timeout);
  ~Guest() { helper_.kill(); }

  /// Has the checker judge every answer. Returns the seconds of a pass, or nothing if it gave up
  /// because they were more than the budget.
  std::optional<double> judge(double budget);
  Turn time(std::size_t passes);

 private:
  struct Request;
  struct Reply;
  class Host;
  struct Unmap {
    void operator()(Pulse* pulse) const;
  };

  Reply ask(const Request& request);
  [[noreturn]] void fail(std::size_t index, std::string_view what) const;

  const Plugin& plugin_;
  const Dataset& dataset_;
  double timeout_;
  std::unique_ptr<Pulse, Unmap> pulse_;  ///< in memory that both processes share
  process::Helper helper_;
};

}  // namespace gridbfs::compare
