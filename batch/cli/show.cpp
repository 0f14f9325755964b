#include <memory>

#include <unistd.h>

#include "batch/cli/options.hpp"
#include "batch/cli/terminal.hpp"
#include "kernels/catalog/catalog.hpp"
#include "kernels/text/case_reader.hpp"
#include "kernels/text/characters.hpp"

namespace gridbfs::cli {
namespace {

struct Settings {
  std::string out;
  int case_number = 0;
  std::string puzzle;
  std::string kernel;
  std::string isa;
};

int show(const Settings& settings, const std::string& path) {
  require_svg_path("--out", settings.out);
  const core::Selection selection(settings.puzzle, settings.kernel, settings.isa);
  const int wanted = std::max(settings.case_number, 1);
  batch::FileSource source(path);
  text::CaseReader reader(selection.candidates(), selection.isa());
  core::GridList grids;
  int cases = 0;
  try {
    for (reader.open(source); reader.more(); grids.truncate(++cases < wanted ? 0 : 1))
      reader.read(grids);
  } catch (const InputError& error) {
    say_error(source.path(), error);
    return kBadInput;
  }
  for (const Warning& warning : reader.warnings()) say(warning_line(source.path(), warning));
  const std::string holds = fmt::format("{} holds {}", source.path(), text::counted(cases, "case"));
  if (cases < wanted) throw UsageError(fmt::format("there is no case {}: {}", wanted, holds));
  if (cases > 1 && settings.case_number == 0)
    say(holds + "; this is the first, and --case picks another");

  const core::Puzzle& puzzle = *reader.puzzle();
  core::Answers answers;
  selection.solver(puzzle).solve(grids.grids(), answers);
  const core::Grid grid = grids.grids().front();
  if (settings.out.empty()) {
    print(puzzle.draw_text(grid, answers[0], style_of(STDOUT_FILENO)));
    return kOk;
  }
  std::string title = source.path().substr(batch::prefix_of(source.path()).size());
  if (cases > 1) title += fmt::format(", case {}", wanted);
  save(settings.out, puzzle.draw_svg(grid, answers[0], title));
  return kOk;
}

}  // namespace

Command show_command() {
  const auto settings = std::make_shared<Settings>();
  return {
      .name = "show",
      .summary = "Draw the solution, in the terminal or as SVG",
      .description =
          "For shark it shows the order of the meals, and for tiles the floor with its path.",
      .operands = {"FILE", 1, 1},
      .options = {text_option("--out", "FILE", "Write an SVG picture", settings->out),
                  count_option("--case", "K", "Which of several cases, from 1 (default: 1)", 1,
                               std::numeric_limits<int>::max(), settings->case_number),
                  puzzle_option(settings->puzzle), kernel_option(settings->kernel),
                  isa_option(settings->isa)},
      .example = "gridbfs show input.txt --out route.svg",
      .run = [settings](const auto& paths) { return show(*settings, paths[0]); },
  };
}

}  // namespace gridbfs::cli
