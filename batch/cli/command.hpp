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
  std::size_t most = kAny;
  std::vector<std::string> first_choices{};  ///< to complete the first; otherwise it is a path
  /// It returns true for an argument that is an operand although it starts with a dash.
  std::function<bool(const std::string&)> dashed{};
  /// If set, it takes the words after --, which are then no operands.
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

using Names = std::vector<std::string>;

/// What a command says of itself, and does. Each option writes to its `target` in the settings.
struct Definition {
  void flag(const char* name, const char* help, bool& target);
  /// The `offers` are for the completion, and other values are accepted too.
  void text(const char* name, const char* value, const std::string& help, std::string& target,
            const Names& offers = {});
  /// The help gets the choices, and the target's present value as the default.
  void choice(const char* name, const char* value, const char* help, const Names& choices,
              std::string& target);
  /// It takes a whole number from 1 to `most`.
  void count(const char* name, const char* value, const char* help, int most, int& target);
  void seconds(const char* name, const char* help, double& target);
  void percent(const char* name, const char* help, double& target);
  void repeated(const char* name, const char* value, const char* help, Names& target);
  /// It takes names between commas, and may be repeated.
  void list(const char* name, const char* help, const Names& offers, Names& target);
  /// A judge passes such an option, which means nothing to gridbfs.
  void ignored(const char* name, const char* value);
  /// Adds options that mean the same wherever they are taken, such as --threads.
  void common(const Names& names, Settings& s);

  std::string description;
  Operands operands;
  std::vector<Option> options;
  std::string example;
  std::function<int()> run;  ///< it returns the exit status
};

struct Command {
  std::string_view group;
  std::string_view name;
  std::string_view summary;
  /// Only the command that is called is set up. The settings must outlive the definition.
  void (*define)(Definition& definition, Settings& settings);
  int cannot_run = kCannotRun;  ///< the exit status of a wrong call

  [[nodiscard]] std::string usage(const Definition& definition) const;
};

std::span<const Command> commands();
Names isa_names();

/// Parses the arguments after the command's name, and runs it or prints its help.
int invoke(const Command& command, std::vector<std::string> arguments);

/// These are made from the same descriptions as --help.
std::string man_page();
std::string bash_completion();

inline constexpr const char* kAbout =
    "gridbfs solves two grid puzzles, thousands of files at a time. In shark (Baekjoon 16236), a\n"
    "growing shark eats the nearest smaller fish; in tiles (Baekjoon 5213), a path crosses "
    "dominoes.";
inline constexpr const char* kExitStatus =
    "The exit status is 0 if all is well, 1 if an input was bad or an answer wrong, and 2 if the\n"
    "call was wrong or could not be carried out.";

}  // namespace gridbfs::batch::cli
