// `gridbfs solve`: prints the answers to one file, as a contest submission would.
#include <unistd.h>

#include "batch/commands/solving.hpp"
#include "batch/engine/answer_text.hpp"
#include "batch/engine/loader.hpp"
#include "batch/reading/open.hpp"
#include "batch/system/terminal.hpp"

namespace gridbfs::batch::report {

bool print_answers(const BatchOptions& options, const std::string& path) {
  Resources resources(options);
  if (path == "-" && ::isatty(STDIN_FILENO) == 1) say("Type the input, and end it with Ctrl-D.");
  Output output;
  text::Warnings warnings;
  const auto write = [&](std::string_view text) { output.write(text); };
  const std::optional<ReadError> error = write_answers(resources, open_path(path), write, warnings);
  output.finish();  // A long pipe may have produced answers before its error.
  if (!error) say_warnings(shown_path(path), warnings);
  if (error) say(message_or_rethrow(*error));
  return !error;
}

}  // namespace gridbfs::batch::report
