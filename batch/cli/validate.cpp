#include <memory>

#include "batch/cli/options.hpp"
#include "batch/cli/terminal.hpp"
#include "batch/dataset/walker.hpp"
#include "kernels/catalog.hpp"
#include "kernels/text/strict.hpp"
#include "kernels/text/words.hpp"

namespace gridbfs::cli {
namespace {

struct Settings {
  std::string protocol = "testlib";
  std::string puzzle;
  std::vector<std::string> globs;
};

/// Says what is wrong, if anything is.
bool is_valid(const batch::InputFile& input, std::span<const core::Puzzle> candidates) {
  std::string name = input.path();
  try {
    if (input.error != 0) throw batch::FileError(name, "list", input.error);
    batch::FileSource source(name);
    name = source.path();
    text::require_contest_form(batch::read_all(source, text::kStrictPrefix), candidates);
    return true;
  } catch (const InputError& error) {
    say_error(name, error);
  } catch (const batch::FileError& error) {
    say(error.what());
  }
  return false;
}

int validate(const Settings& settings, std::vector<std::string> paths) {
  if (paths.empty()) paths = {"-"};
  batch::Walker walker(paths, {.globs = settings.globs});
  std::size_t files = 0;
  std::size_t invalid = 0;
  for (; const std::optional<batch::InputFile> input = walker.next(); ++files) {
    if (!is_valid(*input, core::choose_puzzles(settings.puzzle))) ++invalid;
  }
  if (files == 0) throw no_input_error(walker);
  say(fmt::format("{}: {} valid, {} invalid", text::counted(files, "file"), files - invalid,
                  invalid));
  if (settings.protocol == "kattis") return invalid == 0 ? 42 : 43;
  return invalid == 0 ? kOk : kBadInput;
}

}  // namespace

Command validate_command() {
  const auto settings = std::make_shared<Settings>();
  return {
      .name = "validate",
      .summary = "Check inputs against the strict contest form",
      .description =
          "That is one case within the contest bounds, single spaces, LF and a final newline.\n"
          "Without PATH it reads standard input. The kattis protocol exits 42 or 43.",
      .operands = {"[PATH...]", 0, Operands::kAny},
      .options = {choice_option("--protocol", "NAME", "The judge", {"testlib", "kattis"},
                                settings->protocol),
                  puzzle_option(settings->puzzle), glob_option(settings->globs)},
      .example = "gridbfs validate tests/",
      .run = [settings](const auto& paths) { return validate(*settings, paths); },
  };
}

}  // namespace gridbfs::cli
