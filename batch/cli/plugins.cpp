#include "batch/cli/plugins.hpp"

#include <deque>
#include <limits>
#include <sstream>

#include <fmt/format.h>

#include "batch/cli/options.hpp"
#include "batch/cli/terminal.hpp"
#include "kernels/text/contest_form.hpp"

namespace gridbfs::cli {

Option plugin_timeout_option(double& target) {
  return seconds_option(
      "--timeout", fmt::format("A plugin hangs if one call takes longer (default: {:g})", target),
      target);
}

void say_fault(const compare::PluginFault& fault, const core::Puzzle& puzzle) {
  constexpr std::size_t kMostLines = 25;
  show_status({});
  say(fault.what());
  const core::Grid input = fault.input;
  if (input.n == 0 || input.values.size() > kMostLines * puzzle.syntax.line_values(input.n)) return;
  std::istringstream lines(text::format_input(puzzle, input));
  for (std::string line; std::getline(lines, line);) say("  " + line);
}

std::optional<std::string> vet(const compare::Plugin& plugin,
                               std::span<const compare::Dataset> datasets,
                               const compare::Method& method) {
  // The user's own files come first, and then the edge cases, which are smaller than generated
  // ones.
  std::deque<compare::Dataset> edges;
  std::vector<const compare::Dataset*> sets;
  for (const compare::Dataset& dataset : datasets) {
    const core::Puzzle& puzzle = *dataset.puzzle;
    const bool fits = plugin.max_n(puzzle) >= dataset.largest_n();
    if (fits && dataset.family.empty()) sets.push_back(&dataset);
    if (plugin.max_n(puzzle) > 0 && (edges.empty() || edges.back().puzzle != &puzzle))
      sets.push_back(&edges.emplace_back(compare::edge_cases(puzzle, plugin.max_n(puzzle))));
    if (fits && !dataset.family.empty()) sets.push_back(&dataset);
  }
  if (sets.empty()) {
    throw std::runtime_error(
        fmt::format("the plugin {} has no function gridbfs_{}, which this data needs", plugin.path,
                    datasets.front().puzzle->name));
  }
  show_status("judging a plugin");
  for (const compare::Dataset* set : sets) {
    try {
      const bool is_timed = set->files > 0 || !set->family.empty();
      compare::Guest(plugin, *set, method.timeout_seconds)
          .judge(is_timed ? method.budget_seconds : std::numeric_limits<double>::infinity());
    } catch (const compare::PluginFault& fault) {
      say_fault(fault, *set->puzzle);
      return fault.what();
    }
  }
  show_status({});
  return std::nullopt;
}

}  // namespace gridbfs::cli
