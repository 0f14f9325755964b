// The kinds of option. Each writes to its `target`, which must outlive it.
#pragma once

#include <charconv>

#include "batch/cli/command.hpp"

namespace gridbfs::batch::cli {

using Names = std::vector<std::string>;

bool parse_number(const std::string& text, auto& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size();
}

/// Takes decimal digits only. Throws UsageError, which names the option.
inline std::uint64_t parse_whole(const char* name, const std::string& text, std::uint64_t least,
                                 std::uint64_t most) {
  std::uint64_t number = 0;
  if (parse_number(text, number) && number >= least && number <= most) return number;
  throw UsageError("{} takes a whole number from {} to {}, not '{}'", name, least, most, text);
}

inline Option switch_option(const char* name, const char* help, bool& target) {
  return {name, "", help, [&target](const std::string& /*none*/) { target = true; }};
}

/// The `offers` are for the completion, and other values are accepted too.
inline Option text_option(const char* name, const char* value, const std::string& help,
                          std::string& target, const Names& offers = {}) {
  return {name, value, help, [&target](const std::string& text) { target = text; }, offers};
}

/// The help gets the choices, and the target's present value as the default.
inline Option choice_option(const char* name, const char* value, const char* help,
                            const Names& choices, std::string& target) {
  const std::string listed = fmt::format("{}", fmt::join(choices, ", "));
  const auto set = [=, &target](const std::string& text) {
    if (!contains(choices, text))
      throw UsageError("{} takes one of {}, not '{}'", name, listed, text);
    target = text;
  };
  const std::string usual = target.empty() ? "detected" : target;
  return {name, value, fmt::format("{}: {} (default: {})", help, listed, usual), set, choices};
}

/// It takes a whole number from `least` to `most`.
template <class Number>
Option count_option(const char* name, const char* value, const char* help, std::uint64_t least,
                    std::uint64_t most, Number& target) {
  return {name, value, help, [=, &target](const std::string& text) {
            target = static_cast<Number>(parse_whole(name, text, least, most));
          }};
}

inline Option seconds_option(const char* name, const char* help, double& target) {
  return {name, "SECONDS", help, [name, &target](const std::string& text) {
            if (parse_number(text, target) && target > 0 && target <= 1e6) return;
            throw UsageError("{} takes a positive number of seconds, not '{}'", name, text);
          }};
}

inline Option repeated_option(const char* name, const char* value, const char* help,
                              Names& target) {
  return {name, value, help, [&target](const std::string& text) { target.push_back(text); }};
}

/// It takes names between commas, and may be repeated.
inline Option list_option(const char* name, const char* help, const Names& offers, Names& target) {
  const auto set = [&target](const std::string& text) {
    for (const std::string& item : text::split(text, ',')) {
      if (!item.empty() && !contains(target, item)) target.push_back(item);
    }
  };
  return {name, "A,B,...", help, set, offers};
}

inline Option sizes_option(const char* help, std::vector<int>& target) {
  const auto set = [&target](const std::string& text) {
    for (const std::string& item : text::split(text + ',', ','))
      target.push_back(
          static_cast<int>(parse_whole("--size", item, 1, core::largest_syntax().max_n)));
  };
  return {"--size", "N,...", help, set};
}

inline Option shard_option(BatchOptions& target) {
  const auto set = [&target](const std::string& text) {
    const Names parts = text::split(text + '/', '/');
    if (parts.size() != 2) throw UsageError("--shard takes I/K, such as 0/4");
    const std::uint64_t count = parse_whole("K of --shard I/K", parts[1], 1, 1'000'000);
    target.shard_count = static_cast<int>(count);
    target.shard_index = static_cast<int>(parse_whole("I of --shard I/K", parts[0], 0, count - 1));
  };
  return {"--shard", "I/K", "Take the I-th (from 0) of K contiguous slices of the files", set};
}

/// A judge passes such an option, which means nothing to gridbfs.
inline Option ignored_option(const char* name, const char* value) {
  return {name, value, "Accepted, as testlib does, and ignored", [](const auto&) {}, {}, true};
}

}  // namespace gridbfs::batch::cli
