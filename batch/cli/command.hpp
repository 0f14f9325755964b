// A command is described once, as data. The parser, --help, the man page and the bash completion
// are all made from that description, so they cannot drift apart.
#pragma once

#include <cstdint>
#include <functional>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

namespace gridbfs::cli {

enum Exit : std::uint8_t { kOk = 0, kBadInput = 1, kCannotRun = 2 };

/// The call was wrong. Its message is followed by a pointer to --help, as is the library's
/// std::invalid_argument for a name or an option that it does not know.
struct UsageError : std::invalid_argument {
  using std::invalid_argument::invalid_argument;
};

struct Option {
  std::string name;   ///< "--threads"
  std::string value;  ///< "K"; empty for a switch
  std::string help;
  std::function<void(const std::string&)> set;  ///< throws UsageError
  std::vector<std::string> choices{};           ///< for completion
  bool may_be_empty = false;
};

struct Operands {
  static constexpr std::size_t kAny = std::numeric_limits<std::size_t>::max();

  std::string usage;  ///< "PATH..."
  std::size_t least = 0;
  std::size_t most = 0;
  std::vector<std::string> first_choices{};  ///< to complete the first; otherwise it is a path
  /// True for an argument that is an operand although it starts with a dash.
  std::function<bool(const std::string&)> dashed{};
  /// If set, it takes the words after --, which are then no operands.
  std::vector<std::string>* after_dashes = nullptr;
};

struct Command {
  std::string name;
  std::string summary;
  std::string description;
  Operands operands;
  std::vector<Option> options;
  std::string example;
  std::function<int(const std::vector<std::string>& operands)> run;
  int cannot_run = kCannotRun;  ///< the exit status of a wrong call

  [[nodiscard]] std::string usage() const;
};

/// Parses the arguments after the command's name, and runs it or prints its help.
int invoke(const Command& command, std::vector<std::string> arguments);

struct Group {
  std::string title;
  std::vector<Command> commands;
};

std::vector<Group> groups();
/// Those of all the groups.
std::vector<Command> commands();

Command solve_command();
Command batch_command();
Command check_command();
Command validate_command();
Command show_command();
Command stress_command();
Command judge_command();
Command audit_command();
Command gen_command();
Command kernels_command();
Command compare_command();
Command profile_command();
Command manual_command();

inline constexpr const char* kAbout =
    "gridbfs solves two grid puzzles, thousands of files at a time. In shark (Baekjoon 16236), a\n"
    "growing shark eats the nearest smaller fish; in tiles (Baekjoon 5213), a path crosses "
    "dominoes.";
inline constexpr const char* kExitStatus =
    "The exit status is 0 if all is well, 1 if an input was bad or an answer wrong, and 2 if the\n"
    "call was wrong or could not be carried out.";

}  // namespace gridbfs::cli
