#include <memory>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "batch/cli/options.hpp"
#include "batch/cli/terminal.hpp"
#include "kernels/catalog/catalog.hpp"

namespace gridbfs::cli {
namespace {

struct Settings {
  std::string format = "text";
  std::string puzzle;
};

int list(const Settings& settings) {
  std::vector<std::string> isas;
  for (const core::Isa isa : core::usable_isas()) isas.emplace_back(name_of(isa));
  const std::string builds = fmt::format("{}", fmt::join(isas, ","));

  nlohmann::ordered_json json = nlohmann::ordered_json::array();
  std::string table;
  const auto add_row = [&](const auto&... cells) {
    table += fmt::format("{:<7} {:<13} {:>5}  {:<17} {}\n", cells...);
  };
  add_row("puzzle", "kernel", "max N", "instruction sets", "idea");
  for (const core::Puzzle& puzzle : core::choose_puzzles(settings.puzzle)) {
    for (const core::Kernel& kernel : puzzle.kernels) {
      add_row(puzzle.name, kernel.name, kernel.max_n, kernel.is_vector() ? builds : "any (scalar)",
              kernel.idea);
      json.push_back({{"puzzle", puzzle.name},
                      {"name", kernel.name},
                      {"idea", kernel.idea},
                      {"max_n", kernel.max_n},
                      {"vector", kernel.is_vector()},
                      {"isas", isas}});
    }
  }
  print(settings.format == "json" ? json.dump(2) + '\n' : table);
  return kOk;
}

}  // namespace

Command kernels_command() {
  const auto settings = std::make_shared<Settings>();
  Option puzzle = puzzle_option(settings->puzzle);
  puzzle.help = "List only this puzzle's kernels";
  return {
      .name = "kernels",
      .summary = "List the kernels, which are the ways to do a search",
      .description =
          "Each has its idea, its size limit, and the instruction sets that this CPU can run.",
      .operands = {},
      .options = {choice_option("--format", "FORMAT", "The list's form", {"text", "json"},
                                settings->format),
                  puzzle},
      .example = "gridbfs kernels --format json",
      .run = [settings](const auto& /*none*/) { return list(*settings); },
  };
}

}  // namespace gridbfs::cli
