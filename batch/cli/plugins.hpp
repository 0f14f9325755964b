// What `compare` and `profile` do with a plugin before they run it.
#pragma once

#include <optional>
#include <span>

#include "batch/cli/command.hpp"
#include "batch/compare/measure.hpp"

namespace gridbfs::cli {

Option plugin_timeout_option(double& target);

/// Names the plugin and the case, and shows a small input.
void say_fault(const compare::PluginFault& fault, const core::Puzzle& puzzle);

/// Judges the plugin on the edge cases and on those datasets that it can take. Says what is wrong
/// with it, and returns that. Throws std::runtime_error if it has no kernel for any of the data.
std::optional<std::string> vet(const compare::Plugin& plugin,
                               std::span<const compare::Dataset> datasets,
                               const compare::Method& method);

}  // namespace gridbfs::cli
