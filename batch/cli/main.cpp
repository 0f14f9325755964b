#include <cerrno>
#include <csignal>
#include <cstdio>
#include <new>

#include <fcntl.h>
#include <unistd.h>

#include "batch/cli/command.hpp"
#include "batch/system/interrupts.hpp"

namespace gridbfs::batch::cli {
namespace {

std::string overview() {
  std::string text = fmt::format("{}\n\nUsage: gridbfs COMMAND [OPTIONS] [ARGUMENTS]\n", kAbout);
  for (std::string_view group; const Command& command : commands()) {
    if (std::exchange(group, command.group) != command.group) text += fmt::format("\n{}:\n", group);
    text += fmt::format("  {:<10}{}\n", command.name, command.summary);
  }
  return text +
         fmt::format(
             "\n'gridbfs COMMAND --help' describes a command, and --version gives the version.\n"
             "{}\n\nExample:\n  gridbfs batch datasets/samples --check\n",
             kExitStatus);
}

/// Opens /dev/null on each standard descriptor that is closed. Otherwise the next file to be opened
/// would get that descriptor, and with it the stream's output. The access mode is the wrong one on
/// purpose, so that using the stream still fails.
void reserve_standard_descriptors() {
  for (const int fd : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (::fcntl(fd, F_GETFD) < 0) ::open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
  }
}

int run(std::vector<std::string> arguments) {
  const std::span<const Command> all = commands();
  if (arguments.size() == 2 && arguments[0] == "help") arguments = {arguments[1], "--help"};
  const std::string first = arguments.empty() ? "" : arguments.front();
  const auto command = std::ranges::find(all, first, &Command::name);
  try {
    if (command != all.end()) return invoke(*command, {arguments.begin() + 1, arguments.end()});
    if (first == "--version") {
      print("gridbfs {}\n", version());
    } else if (first == "--help" || first == "-h" || first == "help") {
      print(overview());
    } else if (arguments.empty()) {
      std::fputs(overview().c_str(), stderr);
      return kCannotRun;
    } else {
      throw UsageError("there is no command '{}'", first);
    }
    return kOk;
  } catch (const core::TooLarge& error) {
    say("gridbfs: {}", error.what());
  } catch (const std::invalid_argument& error) {
    say("gridbfs: {}", error.what());
    say("Try 'gridbfs {}--help'.", command == all.end() ? "" : first + ' ');
  } catch (const FileError& error) {
    if (error.code() == EPIPE) return 128 + SIGPIPE;  // the pipe was closed, as by `head`
    say("gridbfs: {}", error.what());
  } catch (const std::bad_alloc&) {
    say("gridbfs: not enough memory");
  } catch (const std::exception& error) {
    say("gridbfs: {}", error.what());
  }
  return command == all.end() ? int{kCannotRun} : command->error_status;
}

}  // namespace
}  // namespace gridbfs::batch::cli

int main(int argc, char** argv) {
  gridbfs::batch::cli::reserve_standard_descriptors();
  std::signal(SIGXFSZ, SIG_IGN);  // past a file size limit, a write fails and is reported
  const int status = gridbfs::batch::cli::run({argv + 1, argv + argc});
  gridbfs::batch::end_if_interrupted();
  return status;
}
