#include <sstream>

#include <fmt/format.h>

#include "batch/grading/tester.hpp"

namespace gridbfs::batch::grading {
namespace {

using Ends = std::pair<std::int64_t, std::int64_t>;

/// The first and the last number of an output.
std::optional<Ends> ends_of(const std::string& output) {
  std::istringstream numbers(output);
  std::optional<Ends> ends;
  for (std::int64_t number = 0; numbers >> number;) ends = {ends ? ends->first : number, number};
  return ends;
}

std::string_view likely_cause(const Trial& trial) {
  const auto mentions = [&](auto... words) {
    return ((trial.errors.find(words) != std::string::npos) || ...);
  };
  if (mentions("No such file", "no such file", "NotFound", "not found", "Cannot find",
               "Could not find"))
    return "a file that it needs is missing. Check the command, and read standard input, not a "
           "file";
  if (trial.failure == Failure::crash)
    return "it cannot start, it opens a file in place of standard input, or it exits with a status "
           "other than 0";
  return "it reads a file in place of standard input, or it prints something other than the answer";
}

}  // namespace

std::string fault_of_setup(std::span<const Finding> runs) {
  constexpr std::size_t kFewest = 10;
  if (runs.size() < kFewest) return {};
  const Trial& failed = runs.back().trial;
  const bool fails_all = std::ranges::none_of(
      runs, [](const Finding& run) { return run.trial.failure == Failure::none; });
  const bool ignores_input = std::ranges::all_of(
      runs, [&](const Finding& run) { return run.trial.output == failed.output; });
  if (!fails_all && !ignores_input) return {};
  return fmt::format(
      "it fails on {} ({} inputs tried)\nlikely cause: {}",
      fails_all ? "everything" : "nearly everything, with one output for every input", runs.size(),
      likely_cause(failed));
}

const Mistake* known_mistake(const core::Puzzle& puzzle, std::span<const Finding> runs) {
  struct Evidence {
    Solved problem;
    std::optional<Ends> wrong;
  };
  std::vector<Evidence> all;
  for (const auto& [input, trial] : runs) {
    const bool has_answered = trial.failure <= Failure::malformed_output;
    const std::optional<Ends> ends = has_answered ? ends_of(trial.output) : std::nullopt;
    if (!ends) return nullptr;
    all.push_back({{puzzle, input.view()}, trial.failure == Failure::none ? std::nullopt : ends});
  }
  // Small cases rule out most forms, and cheaply.
  std::ranges::sort(all, {}, [](const Evidence& one) { return one.problem.grid().n; });
  for (const Mistake& mistake : mistakes_of(puzzle)) {
    for (int form = 0; form < mistake.forms; ++form) {
      const auto agrees = [&](const Evidence& one) {
        const Answer answer = mistake.solve(one.problem.grid(), form);
        if (one.problem.accepts(answer)) return !one.wrong;
        return one.wrong ==
               Ends(answer.value, answer.path.empty() ? answer.value : answer.path.back());
      };
      if (std::ranges::all_of(all, agrees)) return &mistake;
    }
  }
  return nullptr;
}

}  // namespace gridbfs::batch::grading
