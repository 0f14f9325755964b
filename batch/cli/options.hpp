// Kinds of option, and the options that several commands share. Each writes to its `target`, which
// must outlive it.
#pragma once

#include "batch/cli/command.hpp"

namespace gridbfs::batch::cli {

Option switch_option(std::string name, std::string help, bool& target);
Option text_option(std::string name, std::string value, std::string help, std::string& target);
/// The help gets the choices, and the target's present value as the default.
Option choice_option(const std::string& name, std::string value, const std::string& help,
                     const std::vector<std::string>& choices, std::string& target);
Option count_option(const std::string& name, std::string value, std::string help, int least,
                    int most, int& target);
Option seconds_option(const std::string& name, std::string help, double& target);
/// It may be repeated, and the help says so.
Option repeated_option(std::string name, std::string value, const std::string& help,
                       std::vector<std::string>& target);
/// It takes names between commas, and may be repeated.
Option list_option(std::string name, std::string help, std::vector<std::string> choices,
                   std::vector<std::string>& target);

/// It takes sizes in the same way.
Option sizes_option(std::string help, std::vector<int>& target);

/// A judge passes such an option, which means nothing to gridbfs.
Option ignored_option(std::string name, std::string value);

Option puzzle_option(std::string& target);
Option kernel_option(std::string& target);
Option isa_option(std::string& target);
Option shard_option(BatchOptions& target);
Option plugin_timeout_option(double& target);
Option threads_option(int& target);
Option seed_option(std::uint64_t& target);
Option glob_option(std::vector<std::string>& target);
Option memory_option(int& target);

std::vector<std::string> isa_names();

Option with_choices(Option option, std::vector<std::string> choices);

/// Returns the options of a command that solves cases: its `own`, and then those that choose how.
std::vector<Option> with_solving(std::vector<Option> own, BatchOptions& target);

}  // namespace gridbfs::batch::cli
