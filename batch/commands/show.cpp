// `gridbfs show`: draws the solution of one case, in the terminal or as SVG.
#include <filesystem>

#include <unistd.h>

#include "batch/commands/solving.hpp"
#include "batch/discovery/names.hpp"
#include "batch/discovery/overwrite.hpp"
#include "batch/engine/loader.hpp"
#include "batch/reading/open.hpp"
#include "batch/system/terminal.hpp"

namespace gridbfs::batch::report {

bool show_case(const BatchOptions& options, const std::string& path, int case_number) {
  require_svg_path("--out", options.out);
  const core::Selection selection = selection_of(options);
  const int wanted = std::max(case_number, 1);
  const std::unique_ptr<ByteSource> source = open_path(path);
  const std::string& shown = source->path();
  FileReader reader(core::Selection(options.puzzle, {}, options.isa));
  core::GridList grids;
  int cases = 0;
  try {
    reader.open(*source);
    core::GridList block;
    for (bool has_more = true; has_more; block.truncate(0)) {
      has_more = reader.read_some(block, kSpan);
      for (const core::Grid grid : block.grids()) {
        ++cases;
        if (cases == wanted) grids.add(grid);
      }
    }
  } catch (...) {
    say(message_or_rethrow(reader.explain_error(*source)));
    return false;
  }
  say_warnings(shown, reader.take_warnings());
  const std::string case_count = fmt::format("{} holds {}", shown, counted(cases, "case"));
  if (cases < wanted) throw UsageError("there is no case {}: {}", wanted, case_count);
  if (cases > 1 && case_number == 0)
    say(case_count + "; this is the first, and --case picks another");

  const core::Puzzle& puzzle = *reader.puzzle();
  core::Answers answers;
  selection.solver(puzzle).solve(grids.grids(), answers);
  std::string title = shown.substr(prefix_of(shown).size());
  if (cases > 1) title += fmt::format(", case {}", wanted);
  const core::Grid grid = grids.grids().front();
  save(options.out, options.out.empty()
                        ? puzzle.draw_text(grid, answers[0], style_of(STDOUT_FILENO))
                        : puzzle.draw_svg(grid, answers[0], title));
  return true;
}

void require_svg_path(std::string_view option, const std::string& path) {
  require_no_test_at(option, path);
  const std::string extension = lower_case(std::filesystem::path(path).extension().string());
  for (const char* other :
       {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff", ".pdf", ".eps", ".ps"}) {
    if (extension == other)
      throw UsageError("{} writes only SVG, so its file cannot end in {}; use .svg", option,
                       extension);
  }
}

}  // namespace gridbfs::batch::report
