#include "batch/cli/command.hpp"

#include <CLI/CLI.hpp>

namespace gridbfs::batch::cli {
namespace {

/// CLI11 does not know the operands, so this formatter prints the command's own usage line.
class HelpFormatter : public CLI::Formatter {
 public:
  explicit HelpFormatter(std::string usage) : usage_(std::move(usage)) { column_width(26); }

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

/// Applies the options in `words` and removes them, which leaves the operands. Returns false if the
/// help was printed instead.
bool parse_options(const Command& command, const Definition& def, std::vector<std::string>& words) {
  CLI::App app(fmt::format("{}.\n{}", command.summary, def.description));
  app.formatter(std::make_shared<HelpFormatter>(command.usage(def)));
  app.set_help_flag("-h,--help", "Show this help");
  app.footer("Example:\n  " + def.example);
  for (const Option& option : def.options) declare(app, option);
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
  Definition def;
  command.define(def, settings);
  const auto dashes = std::ranges::find(arguments, "--");
  std::vector<std::string>& operands = settings.batch.paths = {arguments.begin(), dashes};
  // Setting the parser up takes longer than solving a board, so a call without options skips it.
  if (std::ranges::any_of(operands, looks_like_option) && !parse_options(command, def, operands))
    return kOk;
  for (const std::string& operand : operands) {
    if (looks_like_option(operand) &&
        !(def.operands.accepts_dash && def.operands.accepts_dash(operand))) {
      throw UsageError("there is no option {}", operand);
    }
  }
  auto& rest = def.operands.after_dashes != nullptr ? *def.operands.after_dashes : operands;
  if (dashes != arguments.end()) rest.insert(rest.end(), dashes + 1, arguments.end());
  if (operands.size() < def.operands.min || operands.size() > def.operands.max) {
    throw UsageError("too {} arguments; the usage is: {}",
                     operands.size() < def.operands.min ? "few" : "many", command.usage(def));
  }
  return def.run();
}

}  // namespace gridbfs::batch::cli
