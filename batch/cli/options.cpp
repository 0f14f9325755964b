// The kinds of option, and the options that several commands share.
#include <charconv>

#include "batch/cli/command.hpp"

namespace gridbfs::batch::cli {
namespace {

using StringRef = const std::string&;

bool parse_number(StringRef text, auto& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc{} && end == text.data() + text.size();
}

/// Takes decimal digits only. Throws UsageError, which names the option.
template <class Number>
Number parse_integer(const char* name, StringRef text, Number min, Number max) {
  Number number = 0;
  if (parse_number(text, number) && number >= min && number <= max) return number;
  throw UsageError("{} takes a whole number from {} to {}, not '{}'", name, min, max, text);
}

void parse_shard(StringRef text, BatchOptions& batch) {
  const Strings parts = text::split(text + '/', '/');
  if (parts.size() != 2) throw UsageError("--shard takes I/K, such as 0/4");
  batch.shard_count = parse_integer("K of --shard I/K", parts[1], 1, 1'000'000);
  batch.shard_index = parse_integer("I of --shard I/K", parts[0], 0, batch.shard_count - 1);
}

void parse_sizes(StringRef text, std::vector<int>& sizes) {
  for (StringRef item : text::split(text + ',', ','))
    sizes.push_back(parse_integer("--size", item, 1, core::largest_syntax().max_n));
}

}  // namespace

Strings isa_names() {
  Strings names(core::kBuiltIsas.size());
  std::ranges::transform(core::kBuiltIsas, names.begin(), core::name_of);
  return names;
}

void Definition::flag(const char* name, const char* help, bool& target) {
  options.push_back({name, "", help, [&target](StringRef /*none*/) { target = true; }});
}

void Definition::text(const char* name, const char* value, StringRef help, std::string& target,
                      const Strings& completions) {
  options.push_back({name, value, help, [&target](StringRef text) { target = text; }, completions});
}

void Definition::choice(const char* name, const char* value, const char* help,
                        const Strings& choices, std::string& target) {
  const std::string all = fmt::format("{}", fmt::join(choices, ", "));
  const auto set = [=, &target](StringRef text) {
    if (!contains(choices, text)) throw UsageError("{} takes one of {}, not '{}'", name, all, text);
    target = text;
  };
  const std::string default_value = target.empty() ? "detected" : target;
  options.push_back(
      {name, value, fmt::format("{}: {} (default: {})", help, all, default_value), set, choices});
}

void Definition::count(const char* name, const char* value, const char* help, int max,
                       int& target) {
  const auto set = [=, &target](StringRef text) { target = parse_integer(name, text, 1, max); };
  options.push_back({name, value, help, set});
}

void Definition::seconds(const char* name, const char* help, double& target) {
  const auto set = [name, &target](StringRef text) {
    if (parse_number(text, target) && target > 0 && target <= 1e6) return;
    throw UsageError("{} takes a positive number of seconds, not '{}'", name, text);
  };
  options.push_back({name, "SECONDS", fmt::format("{} (default: {:g})", help, target), set});
}

void Definition::percent(const char* name, const char* help, double& target) {
  const auto set = [name, &target](StringRef text) {
    const std::string number = text.ends_with('%') ? text.substr(0, text.size() - 1) : text;
    if (parse_number(number, target) && target >= 0 && target <= 1e6) return;
    throw UsageError("{} takes a percentage such as 3, not '{}'", name, text);
  };
  options.push_back({name, "PERCENT", help, set});
}

void Definition::repeated(const char* name, const char* value, const char* help, Strings& target) {
  options.push_back({name, value, help, [&target](StringRef text) { target.push_back(text); }});
}

void Definition::list(const char* name, const char* help, const Strings& completions,
                      Strings& target) {
  const auto set = [&target](StringRef text) {
    for (StringRef item : text::split(text, ',')) {
      if (!item.empty() && !contains(target, item)) target.push_back(item);
    }
  };
  options.push_back({name, "A,B,...", help, set, completions});
}

void Definition::ignored(const char* name, const char* value) {
  options.push_back({name,
                     value,
                     "Ignored; accepted for compatibility with testlib",
                     [](StringRef) {},
                     {},
                     true});
}

void Definition::common(const Strings& names, Settings& s) {
  Definition all;
  BatchOptions& batch = s.batch;
  all.choice("--puzzle", "NAME", "The puzzle", core::names_of(core::puzzles()), batch.puzzle);
  all.text("--kernel", "NAME", "The search implementation; see 'gridbfs kernels' (default: auto)",
           batch.kernel, core::kernel_names(core::puzzles()));
  all.text("--isa", "NAME",
           fmt::format("The SIMD instruction set: {} (default: the CPU's best)",
                       fmt::join(isa_names(), ", ")),
           batch.isa, isa_names());
  all.count("--threads", "K", "Threads (default: every usable CPU)", kMaxThreads, batch.threads);
  all.repeated("--glob", "PATTERN", "In directories, take only files that match; may be repeated",
               batch.globs);
  all.options.push_back({"--shard", "I/K",
                         "Take the I-th (from 0) of K contiguous slices of the files",
                         [&](StringRef text) { parse_shard(text, batch); }});
  all.options.push_back(
      {"--seed", "S", "The seed of the random choices (default: 1)", [&](StringRef text) {
         s.seed = parse_integer<std::uint64_t>("--seed", text, 0, UINT64_MAX);
       }});
  all.options.push_back({"--size", "N,...",
                         "With no PATH: the grid sizes (default: the contest's largest)",
                         [&](StringRef text) { parse_sizes(text, s.timing.sizes); }});
  for (StringRef name : names)
    options.push_back(*std::ranges::find(all.options, name, &Option::name));
}

}  // namespace gridbfs::batch::cli
