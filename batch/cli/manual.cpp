// The man page and the bash completion, from the same descriptions as --help.

#include "batch/cli/command.hpp"

namespace gridbfs::batch::cli {
namespace {

/// Escapes text for the man page.
std::string roff(std::string_view text) {
  std::string out = "\\&";
  for (const char c : text) {
    if (c == '-') out += '\\';
    out += c == '\'' ? std::string("\\(aq") : std::string(1, c);
  }
  return out;
}

/// An indented line is a row of a table, and keeps its spacing.
std::string paragraphs(const std::string& text) {
  std::string out;
  for (const std::string& line : text::split(text, '\n')) {
    out += line.starts_with(' ') ? fmt::format(".nf\n{}\n.fi\n", roff(line)) : roff(line) + '\n';
  }
  return out;
}

std::string completion_of(const Command& command) {
  Settings unused;
  Definition def;
  command.define(def, unused);
  std::string script = fmt::format("    {})\n      options='--help", command.name);
  for (const Option& option : def.options) script += ' ' + option.name;
  script += fmt::format("'\n      operands='{}'\n      case $previous in\n",
                        fmt::join(def.operands.first_choices, " "));
  for (const Option& option : def.options) {
    if (option.value.empty()) continue;
    const bool is_path = option.value == "FILE" || option.value == "DIR";
    script += is_path ? fmt::format("        {}) return ;;\n", option.name)
                      : fmt::format("        {}) _gridbfs_offer '{}'; return ;;\n", option.name,
                                    fmt::join(option.choices, " "));
  }
  return script + "      esac ;;\n";
}

}  // namespace

std::string man_page() {
  std::string page = fmt::format(
      ".TH GRIDBFS 1 \"\" \"gridbfs {}\" \"User Commands\"\n.nh\n.ad l\n"
      ".SH NAME\ngridbfs \\- solve the shark and tiles grid puzzles in bulk\n"
      ".SH SYNOPSIS\n.B gridbfs\nCOMMAND [OPTIONS] [ARGUMENTS]\n.br\n"
      ".B gridbfs\n\\-\\-help | \\-\\-version\n"
      ".SH DESCRIPTION\n{}\n.PP\nResults go to standard output, and all else to standard error.\n"
      "Every command takes \\-\\-help.\n.SH COMMANDS\n",
      version(), kAbout);
  for (const Command& command : commands()) {
    Settings unused;
    Definition def;
    command.define(def, unused);
    page += fmt::format(".SS \"{}\"\n{}.\n{}", roff(command.usage(def)), roff(command.summary),
                        paragraphs(def.description));
    for (const Option& option : def.options) {
      page += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(option.name), roff(option.value),
                          roff(option.help));
    }
    page += fmt::format(".PP\nExample:\n.B \"{}\"\n", roff(def.example));
  }
  return page + fmt::format(
                    ".SH EXIT STATUS\n{}\nThe check command follows its protocol.\n"
                    ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nTurns colour off.\n",
                    kExitStatus);
}

std::string bash_completion() {
  std::string names;
  std::string cases;
  for (const Command& command : commands()) {
    (names += command.name) += ' ';
    cases += completion_of(command);
  }
  return fmt::format(
      R"bash(# Bash completion for gridbfs. Where nothing is offered, bash completes file names.
_gridbfs_offer() {{
  compopt +o default 2>/dev/null
  mapfile -t COMPREPLY < <(compgen -W "$1" -- "${{COMP_WORDS[COMP_CWORD]}}")
}}

_gridbfs() {{
  local previous=${{COMP_WORDS[COMP_CWORD - 1]}} options='' operands=''
  COMPREPLY=()
  if ((COMP_CWORD == 1)); then
    _gridbfs_offer '{}--help --version'
    return
  fi
  [[ " ${{COMP_WORDS[*]:0:COMP_CWORD}} " == *' -- '* ]] && return
  case ${{COMP_WORDS[1]}} in
{}  esac
  if [[ ${{COMP_WORDS[COMP_CWORD]}} == -* ]]; then
    _gridbfs_offer "$options"
  elif [[ -n $operands ]]; then
    _gridbfs_offer "$operands"
  fi
}}

complete -o default -F _gridbfs gridbfs
)bash",
      names, cases);
}

}  // namespace gridbfs::batch::cli
