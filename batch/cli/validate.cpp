#include <memory>

#include "batch/cli/options.hpp"
#include "batch/cli/terminal.hpp"
#include "batch/io/read_ahead.hpp"
#include "batch/run/pool.hpp"
#include "batch/run/selected_files.hpp"
#include "kernels/catalog/catalog.hpp"
#include "kernels/text/characters.hpp"
#include "kernels/text/contest_form.hpp"

namespace gridbfs::cli {
namespace {

struct Settings {
  std::string protocol = "testlib";
  std::string puzzle;
  std::string overview;
  std::vector<std::string> globs;
  int threads = 0;
};

struct Chunk {
  std::vector<batch::InputFile> inputs;
  std::vector<std::string> faults;
};

/// One thread's memory.
class Validator {
 public:
  explicit Validator(std::span<const core::Puzzle> candidates)
      : candidates_(candidates), form_(candidates, core::choose_isa()) {}

  void validate(Chunk& chunk) {
    for (const batch::InputFile& input : chunk.inputs) {
      if (input.regular && input.error == 0) files_.add(input.folder->prefix, input.name);
    }
    std::size_t place = 0;
    for (const batch::InputFile& input : chunk.inputs) {
      try {
        if (input.error != 0) throw batch::FileError(input.path(), "list", input.error);
        std::optional<batch::FileSource> stream;
        validate(input.regular ? files_.open(place++) : stream.emplace(input.path()), chunk.faults);
      } catch (const batch::FileError& error) {
        chunk.faults.emplace_back(error.what());
      }
    }
    files_.clear();
  }

 private:
  void validate(batch::FileSource& source, std::vector<std::string>& faults) {
    if (source.is_regular()) {
      if (form_.matches(source)) return;
      source.rewind();
    }
    try {
      text::require_contest_form(batch::read_all(source, text::kStrictPrefix), candidates_);
    } catch (const InputError& error) {
      faults.push_back(batch::describe(source.path(), error));
    }
  }

  std::span<const core::Puzzle> candidates_;
  text::ContestForm form_;
  batch::ReadAhead files_;
};

int validate(const Settings& settings, std::vector<std::string> paths) {
  if (settings.protocol == "kattis") {  // a package may pass arguments of its own, such as max_n=10
    std::erase_if(paths,
                  [](const std::string& path) { return path != "-" && !batch::id_of(path); });
  }
  if (paths.empty()) paths = {"-"};
  refuse_to_overwrite_input("--testOverviewLogFileName", settings.overview);
  if (!settings.overview.empty()) save_in_place(settings.overview, "");
  const std::span<const core::Puzzle> candidates = core::choose_puzzles(settings.puzzle);
  batch::Walker walker(paths, {.globs = settings.globs});
  std::optional<batch::InputFile> ahead = walker.next();
  if (!ahead) throw no_input_error(walker);

  batch::Pool pool(settings.threads);
  batch::PerThread<Validator> validators(pool);
  std::vector<Chunk> chunks(pool.slots());
  std::size_t files = 0;
  std::size_t invalid = 0;
  pool.pipeline({
      .fill =
          [&](std::size_t slot) {
            chunks[slot] = {};
            // Smaller than a batch's, since no thread takes over the large files of another.
            const std::size_t end = files + batch::chunk_size(files / 4, pool.threads());
            for (; ahead && files < end; ++files) {
              chunks[slot].inputs.push_back(*std::exchange(ahead, walker.next()));
            }
            return ahead.has_value();
          },
      .work = [&](std::size_t slot) { validators.local(candidates).validate(chunks[slot]); },
      .drain =
          [&](std::size_t slot) {
            for (const std::string& fault : chunks[slot].faults) say(fault);
            invalid += chunks[slot].faults.size();
          },
  });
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
      .operands = {"[PATH...]",
                   0,
                   Operands::kAny,
                   {},
                   [settings](const std::string&) { return settings->protocol == "kattis"; }},
      .options = {choice_option("--protocol", "NAME", "The judge", {"testlib", "kattis"},
                                settings->protocol),
                  puzzle_option(settings->puzzle), glob_option(settings->globs),
                  threads_option(settings->threads), ignored_option("--testset", "NAME"),
                  ignored_option("--group", "NAME"),
                  text_option("--testOverviewLogFileName", "FILE",
                              "Write testlib's overview, which lists no bounds",
                              settings->overview),
                  ignored_option("--testMarkupFileName", "FILE"), ignored_option("--testCase", "K"),
                  ignored_option("--testCaseFileName", "FILE")},
      .example = "gridbfs validate tests/",
      .run = [settings](const auto& paths) { return validate(*settings, paths); },
  };
}

}  // namespace gridbfs::cli
