#include "batch/cli/command.hpp"

#include <CLI/CLI.hpp>

namespace gridbfs::batch::cli {
namespace {

/// CLI11 does not know the operands, so the usage line is the command's own.
class Help : public CLI::Formatter {
 public:
  explicit Help(std::string usage) : usage_(std::move(usage)) { column_width(26); }

  std::string make_usage(const CLI::App* /*app*/, std::string /*name*/) const override {
    return fmt::format("\nUsage: {}\n", usage_);
  }

 private:
  std::string usage_;
};

void declare(CLI::App& app, const Option& option) {
  if (option.value.empty()) {
    app.add_flag_callback(option.name, [&option] { option.set({}); }, option.help);
    return;
  }
  const auto set = [&option](const CLI::results_t& values) {
    for (const std::string& value : values) {
      if (value.empty() && !option.may_be_empty) throw UsageError("{} needs a value", option.name);
      option.set(value);
    }
    return true;
  };
  app.add_option(option.name, CLI::callback_t(set), option.help)
      ->type_name(option.value)
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
}

bool looks_like_option(const std::string& word) { return word.size() > 1 && word.front() == '-'; }

/// Sets the options among the words, and leaves the others. Returns false if it has printed the
/// help.
bool take_options(const Command& command, const Definition& own, std::vector<std::string>& words) {
  CLI::App app(fmt::format("{}.\n{}", command.summary, own.description));
  app.formatter(std::make_shared<Help>(command.usage(own)));
  app.set_help_flag("-h,--help", "Show this help");
  app.footer("Example:\n  " + own.example);
  for (const Option& option : own.options) declare(app, option);
  // Operands are taken as extras: as positionals, CLI11 would read a file named [a,b] as a list.
  app.allow_extras();
  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::CallForHelp&) {
    print(app.help());
    return false;
  } catch (const CLI::ParseError& error) {
    throw UsageError("{}", error.what());
  }
  words = app.remaining();
  return true;
}

}  // namespace

std::string Command::usage(const Definition& definition) const {
  const auto& [description, operands, options, example, run] = definition;
  return fmt::format("gridbfs {}{}{}{}", name, options.empty() ? "" : " [OPTIONS]",
                     operands.usage.empty() ? "" : " ", operands.usage);
}

int invoke(const Command& command, std::vector<std::string> arguments) {
  Settings settings;
  Definition own;
  command.define(own, settings);
  const auto dashes = std::ranges::find(arguments, "--");
  std::vector<std::string>& operands = settings.batch.paths = {arguments.begin(), dashes};
  // Setting the parser up takes longer than solving a board, so a call without options skips it.
  if (std::ranges::any_of(operands, looks_like_option) && !take_options(command, own, operands))
    return kOk;
  for (const std::string& operand : operands) {
    if (looks_like_option(operand) && !(own.operands.dashed && own.operands.dashed(operand))) {
      throw UsageError("there is no option {}", operand);
    }
  }
  auto& rest = own.operands.after_dashes != nullptr ? *own.operands.after_dashes : operands;
  if (dashes != arguments.end()) rest.insert(rest.end(), dashes + 1, arguments.end());
  if (operands.size() < own.operands.least || operands.size() > own.operands.most) {
    throw UsageError("too {} arguments; the usage is: {}",
                     operands.size() < own.operands.least ? "few" : "many", command.usage(own));
  }
  return own.run();
}

}  // namespace gridbfs::batch::cli
