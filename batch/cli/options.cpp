#include "batch/cli/options.hpp"

#include <charconv>
#include <sstream>

#include <fmt/ranges.h>

namespace gridbfs::batch::cli {
namespace {

template <class Number>
bool parse_number(const std::string& text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size();
}

/// Takes decimal digits only. Throws UsageError, which names the option.
std::uint64_t parse_whole(const std::string& name, const std::string& text, std::uint64_t least,
                          std::uint64_t most) {
  std::uint64_t number = 0;
  if (parse_number(text, number) && number >= least && number <= most) return number;
  throw UsageError("{} takes a whole number from {} to {}, not '{}'", name, least, most, text);
}

}  // namespace

Option switch_option(std::string name, std::string help, bool& target) {
  return {std::move(name), "", std::move(help), [&target](const std::string&) { target = true; }};
}

Option text_option(std::string name, std::string value, std::string help, std::string& target) {
  return {std::move(name), std::move(value), std::move(help),
          [&target](const std::string& text) { target = text; }};
}

Option choice_option(const std::string& name, std::string value, const std::string& help,
                     const std::vector<std::string>& choices, std::string& target) {
  const std::string listed = fmt::format("{}", fmt::join(choices, ", "));
  const auto set = [=, &target](const std::string& text) {
    if (std::ranges::find(choices, text) == choices.end()) {
      throw UsageError("{} takes one of {}, not '{}'", name, listed, text);
    }
    target = text;
  };
  return {name, std::move(value),
          fmt::format("{}: {} (default: {})", help, listed, target.empty() ? "detected" : target),
          set, choices};
}

Option count_option(const std::string& name, std::string value, std::string help, int least,
                    int most, int& target) {
  return {name, std::move(value), std::move(help), [=, &target](const std::string& text) {
            target = static_cast<int>(parse_whole(name, text, least, most));
          }};
}

Option seconds_option(const std::string& name, std::string help, double& target) {
  return {name, "SECONDS", std::move(help), [name, &target](const std::string& text) {
            if (parse_number(text, target) && target > 0 && target <= 1e6) return;
            throw UsageError("{} takes a positive number of seconds, not '{}'", name, text);
          }};
}

Option repeated_option(std::string name, std::string value, const std::string& help,
                       std::vector<std::string>& target) {
  return {std::move(name), std::move(value), help + "; may be repeated",
          [&target](const std::string& text) { target.push_back(text); }};
}

Option list_option(std::string name, std::string help, std::vector<std::string> choices,
                   std::vector<std::string>& target) {
  const auto set = [&target](const std::string& text) {
    std::istringstream items(text);
    for (std::string item; std::getline(items, item, ',');) {
      if (!item.empty() && std::ranges::find(target, item) == target.end()) target.push_back(item);
    }
  };
  return {std::move(name), "A,B,...", std::move(help), set, std::move(choices)};
}

Option sizes_option(std::string help, std::vector<int>& target) {
  const auto set = [&target](const std::string& text) {
    int most = 0;
    for (const core::Puzzle& puzzle : core::puzzles()) most = std::max(most, puzzle.syntax.max_n);
    std::istringstream items(text + ',');
    for (std::string item; std::getline(items, item, ',');)
      target.push_back(static_cast<int>(parse_whole("--size", item, 1, most)));
  };
  return {"--size", "N,...", std::move(help), set};
}

Option ignored_option(std::string name, std::string value) {
  return {std::move(name),
          std::move(value),
          "Accepted, as testlib does, and ignored",
          [](const std::string&) {},
          {},
          true};
}

Option puzzle_option(std::string& target) {
  return choice_option("--puzzle", "NAME", "The puzzle", core::names_of(core::puzzles()), target);
}

Option kernel_option(std::string& target) {
  return with_choices(text_option("--kernel", "NAME",
                                  "A kernel that 'gridbfs kernels' lists (default: auto)", target),
                      core::kernel_names(core::puzzles()));
}

std::vector<std::string> isa_names() {
  std::vector<std::string> names(core::kBuiltIsas.size());
  std::ranges::transform(core::kBuiltIsas, names.begin(), core::name_of);
  return names;
}

Option isa_option(std::string& target) {
  const std::string help = fmt::format("The instruction set: {} (default: the CPU's best)",
                                       fmt::join(isa_names(), ", "));
  return with_choices(text_option("--isa", "NAME", help, target), isa_names());
}

Option threads_option(int& target) {
  return count_option("--threads", "K", "Threads (default: the CPUs that the process may use)", 1,
                      kMaxThreads, target);
}

Option seed_option(std::uint64_t& target) {
  return {"--seed", "S", fmt::format("The seed of the random choices (default: {})", target),
          [&target](const std::string& text) {
            target = parse_whole("--seed", text, 0, std::numeric_limits<std::uint64_t>::max());
          }};
}

Option glob_option(std::vector<std::string>& target) {
  return repeated_option("--glob", "PATTERN", "In directories, take the files that match", target);
}

Option memory_option(int& target) {
  return count_option(
      "--memory", "MB",
      fmt::format("Load a seeded sample if the cases need more (default: {})", target), 1, 1 << 20,
      target);
}

Option with_choices(Option option, std::vector<std::string> choices) {
  option.choices = std::move(choices);
  return option;
}

Option shard_option(BatchOptions& target) {
  const auto set = [&target](const std::string& text) {
    const std::size_t slash = text.find('/');
    if (slash == std::string::npos) throw UsageError("--shard takes I/K, such as 0/4");
    const std::uint64_t count =
        parse_whole("K of --shard I/K", text.substr(slash + 1), 1, 1'000'000);
    target.shard_count = static_cast<int>(count);
    target.shard_index =
        static_cast<int>(parse_whole("I of --shard I/K", text.substr(0, slash), 0, count - 1));
  };
  return {"--shard", "I/K", "Take the I-th (from 0) of K contiguous slices of the files", set};
}

Option plugin_timeout_option(double& target) {
  return seconds_option(
      "--timeout", fmt::format("A plugin hangs if one call takes longer (default: {:g})", target),
      target);
}

std::vector<Option> with_solving(std::vector<Option> own, BatchOptions& target) {
  own.insert(own.end(), {puzzle_option(target.puzzle), kernel_option(target.kernel),
                         isa_option(target.isa), threads_option(target.threads)});
  return own;
}

}  // namespace gridbfs::batch::cli
