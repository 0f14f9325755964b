#include <memory>

#include <unistd.h>

#include "batch/cli/options.hpp"
#include "batch/cli/terminal.hpp"
#include "batch/run/engine.hpp"
#include "kernels/text/contest_form.hpp"

namespace gridbfs::cli {
namespace {

struct Settings {
  std::string puzzle;
  std::string kernel;
  std::string isa;
  int threads = 0;
};

int solve(const Settings& settings, const std::string& path) {
  batch::Engine engine(core::Selection(settings.puzzle, settings.kernel, settings.isa),
                       settings.threads);
  if (path == "-" && ::isatty(STDIN_FILENO) == 1) say("Type the input, and end it with Ctrl-D.");
  batch::FileSource source(path);
  text::CaseReader reader = engine.new_reader();
  Output output;
  const std::function<void(std::string_view)> write = [&](std::string_view piece) {
    output.pending() += piece;
    if (output.is_full()) output.flush();
  };
  try {
    engine.stream(source, reader, true, [&](const batch::Piece& piece) {
      for (std::size_t k = 0; k < piece.grids().size(); ++k)
        text::write_answer(piece.answer(k), write);
    });
  } catch (const InputError& error) {
    output.finish();  // a long pipe has had answers already: end on a whole one
    say_error(source.path(), error);
    return kBadInput;
  }
  for (const Warning& warning : reader.warnings()) say(warning_line(source.path(), warning));
  output.finish();
  return kOk;
}

}  // namespace

Command solve_command() {
  const auto settings = std::make_shared<Settings>();
  return {
      .name = "solve",
      .summary = "Solve one file, and print the answer as a submission would",
      .description =
          "Without FILE it reads standard input. Several cases give their answers in order.",
      .operands = {"[FILE]", 0, 1},
      .options = {puzzle_option(settings->puzzle), kernel_option(settings->kernel),
                  isa_option(settings->isa), threads_option(settings->threads)},
      .example = "gridbfs solve input.txt",
      .run = [settings](
                 const auto& paths) { return solve(*settings, paths.empty() ? "-" : paths[0]); },
  };
}

}  // namespace gridbfs::cli
