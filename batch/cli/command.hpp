// batch/cli is the command line: it parses options, calls batch/commands and sets the exit status.
// A command is described once, as data. The parser, --help, the man page and the bash completion
// are all made from that description, so they cannot drift apart.
#pragma once

#include "batch/commands/grading.hpp"
#include "batch/commands/timing.hpp"
#include "batch/system/terminal.hpp"

namespace gridbfs::batch::cli {

enum Exit : std::uint8_t { kOk = 0, kBadInput = 1, kCannotRun = 2 };

struct Option {
  std::string name;   ///< "--threads"
  std::string value;  ///< "K"; empty for a flag
  std::string help;
  std::function<void(const std::string&)> set;  ///< throws UsageError
  std::vector<std::string> choices{};           ///< for completion
  bool may_be_empty = false;
};

struct Operands {
  static constexpr std::size_t kAny = std::numeric_limits<std::size_t>::max();

  std::string usage;  ///< "PATH..."
  std::size_t min = 0;
  std::size_t max = kAny;
  std::vector<std::string> first_choices{};  ///< completions of the first; empty for a path
  /// Returns true for an argument that is an operand although it starts with a dash.
  std::function<bool(const std::string&)> accepts_dash{};
  /// If set, receives the arguments after --, which then do not count as operands.
  std::vector<std::string>* after_dashes = nullptr;
};

/// What the options of all the commands set. Each command reads the groups that it needs.
struct Settings {
  BatchOptions batch;  ///< which inputs, and how to solve them; its `paths` are the operands
  grading::Programs programs;
  grading::GenOptions gen;
  compare::Options timing;
  std::string format = "text";
  std::string protocol = "testlib";
  std::string report;
  std::uint64_t seed = 1;
  int case_number = 0;
  int cases = 0;
  bool fail_fast = false;
  bool only_failures = false;
  bool duplicates = false;
};

using Strings = std::vector<std::string>;

/// A command's help, options and action. Each option writes to its `target` in the settings.
struct Definition {
  void flag(const char* name, const char* help, bool& target);
  /// `completions` are only suggestions for the shell: other values are accepted too.
  void text(const char* name, const char* value, const std::string& help, std::string& target,
            const Strings& completions = {});
  /// Appends the choices to the help, and the target's current value as the default.
  void choice(const char* name, const char* value, const char* help, const Strings& choices,
              std::string& target);
  /// Accepts an integer from 1 to `max`.
  void count(const char* name, const char* value, const char* help, int max, int& target);
  void seconds(const char* name, const char* help, double& target);
  void percent(const char* name, const char* help, double& target);
  void repeated(const char* name, const char* value, const char* help, Strings& target);
  /// Accepts comma-separated names, and may be repeated.
  void list(const char* name, const char* help, const Strings& completions, Strings& target);
  /// Accepts and ignores an option that contest systems pass to testlib programs.
  void ignored(const char* name, const char* value);
  /// Adds options that mean the same wherever they are taken, such as --threads.
  void common(const Strings& names, Settings& s);

  std::string description;
  Operands operands;
  std::vector<Option> options;
  std::string example;
  std::function<int()> run;  ///< returns the exit status
};

struct Command {
  std::string_view group;
  std::string_view name;
  std::string_view summary;
  /// Only the command that is called is set up. The settings must outlive the definition.
  void (*define)(Definition& definition, Settings& settings);
  int error_status = kCannotRun;  ///< the exit status for a usage or run-time error

  [[nodiscard]] std::string usage(const Definition& definition) const;
};

std::span<const Command> commands();
Strings isa_names();

/// Parses the arguments after the command's name, and runs it or prints its help.
int invoke(const Command& command, std::vector<std::string> arguments);

std::string man_page();
std::string bash_completion();

/// Opens `gridbfs --help` and the man page, and defines the terms that the commands' help uses.
inline constexpr const char* kAbout =
    R"(gridbfs solves two breadth-first search (BFS) puzzles, thousands of files at a time.
In shark (Baekjoon 16236), a growing shark eats the nearest smaller fish on a board, an N by N grid.
In tiles (Baekjoon 5213), a shortest path crosses a floor: N rows of dominoes, laid like bricks.

A case is one board or floor, and a file may hold several. A family is a kind of generated case,
such as a maze. A kernel is one implementation of a puzzle's search.)";
inline constexpr const char* kExitStatus =
    "The exit status is 0 on success, 1 if an input was bad or an answer wrong, and 2 for a usage\n"
    "error or if the command could not be carried out. check and validate follow a judge's "
    "protocol.";

}  // namespace gridbfs::batch::cli
