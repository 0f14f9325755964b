#include "batch/sandbox/launch.hpp"

#include <filesystem>

#include <sys/stat.h>
#include <unistd.h>

#include "batch/system/file.hpp"
#include "batch/system/file_names.hpp"

namespace gridbfs::batch {
namespace {

/// A directory with more than this gives only what the command names.
constexpr std::size_t kMostUnnamedLinks = 1000;
constexpr off_t kLargestCopy = off_t{1} << 20;

/// docs/testing.md has the same list.
bool is_needed_variable(std::string_view name) {
  constexpr auto kNeeded = std::to_array<std::string_view>(
      {"PATH",        "HOME",         "USER",        "LOGNAME",
       "LANG",        "LANGUAGE",     "TZ",          "LD_LIBRARY_PATH",
       "JAVA_HOME",   "CLASSPATH",    "PYTHONPATH",  "PYTHONHOME",
       "VIRTUAL_ENV", "CONDA_PREFIX", "PYENV_ROOT",  "PYENV_VERSION",
       "NODE_PATH",   "GEM_HOME",     "GEM_PATH",    "RUBYLIB",
       "PERL5LIB",    "GOROOT",       "DOTNET_ROOT", "LC_ALL",
       "LC_COLLATE",  "LC_CTYPE",     "LC_MESSAGES", "LC_MONETARY",
       "LC_NUMERIC",  "LC_TIME"});
  return contains(kNeeded, name);
}

std::vector<std::string> environment_for(const CommandLine& command, const RunRules& rules) {
  std::vector<std::string> kept;
  for (char** each = environ; *each != nullptr; ++each) {
    const std::string_view variable = *each;
    const std::string_view name = variable.substr(0, variable.find('='));
    const bool is_replaced = rules.has_own_directory() && (name == "TMPDIR" || name == "PWD");
    if (rules.is_trusted ? !is_replaced : is_needed_variable(name)) kept.emplace_back(variable);
  }
  // Java pays no heed to TMPDIR.
  if (!rules.is_trusted && ('/' + command.front()).ends_with("/java"))
    kept.emplace_back("JDK_JAVA_OPTIONS=-Djava.io.tmpdir=.");
  return kept;
}

/// Returns what a text may mean as names of files: "a.py" and "a" for "python3 a.py".
std::set<std::string> names_in(std::string text) {
  std::ranges::replace_if(
      text, [](char c) { return contains(std::string_view("/:=;<>|&()'\"\t\n"), c); }, ' ');
  std::set<std::string> names;
  for (const std::string& name : text::split(text, ' ')) {
    names.insert(name);
    names.insert(name.substr(0, name.find('.', 1)));
  }
  return names;
}

/// Returns true for what one part of a program may start or load.
bool may_be_code(std::string_view name, const struct stat& status) {
  return S_ISDIR(status.st_mode) || (status.st_mode & S_IXUSR) != 0 ||
         ends_in_any(name, {".class", ".jar", ".java", ".py", ".pyc", ".python-version", ".js",
                            ".mjs", ".cjs", "package.json", ".rb", ".pl", ".sh", ".so", ".dll"});
}

/// An entry of the caller's directory, or of a folder there that the run has one of its own for.
struct Neighbour {
  std::string name;
  bool is_code;
  bool may_be_copied;
};

/// All that lies in a folder counts as code, since a link to the folder would give it all too.
std::vector<Neighbour> list_neighbours(const std::string& folder, const RunRules& rules) {
  const std::set<std::string> own_folders = rules.folders();
  std::vector<Neighbour> all;
  list_directory(folder, [&](std::string_view name, unsigned char /*type*/, off_t /*next*/) {
    const std::string path = folder + std::string(name);
    const bool is_the_runs =
        path == rules.input_file || path == rules.output_file || own_folders.contains(path + '/');
    struct stat status{};
    if (!is_the_runs && ::stat(path.c_str(), &status) == 0)
      all.push_back({std::string(name), !folder.empty() || may_be_code(name, status),
                     S_ISREG(status.st_mode) && status.st_size <= kLargestCopy});
    return true;
  });
  return all;
}

/// Other files are left out, so that a program can make a scratch file whose name is taken here,
/// and does not read some old input.txt. One that a shell's script names may be such a file, so it
/// is copied.
void furnish(Launch& launch, const std::string& folder, std::span<const Neighbour> neighbours) {
  const CommandLine& command = launch.command;
  const bool links_all_code = std::cmp_less_equal(
      std::ranges::count_if(neighbours, &Neighbour::is_code), kMostUnnamedLinks);
  const std::set<std::string> named = names_in(fmt::format("{}", fmt::join(command, " ")));
  Furnishing& furnishing = launch.furnishing;
  for (const auto& [name, is_code, may_be_copied] : neighbours) {
    const bool is_word = contains(command, name) || contains(command, "./" + name);
    if (is_code) {
      const bool is_named = is_word || named.contains(name) ||
                            named.contains(name.substr(0, name.find_first_of(".$", 1)));
      if (links_all_code || is_named) furnishing.links.push_back(folder + name);
    } else if (is_word || named.contains(name)) {
      (is_word || !may_be_copied ? furnishing.links : furnishing.copies).push_back(folder + name);
    }
  }
}

std::string plain_path(std::string_view flag, const std::string& typed) {
  const std::filesystem::path path(typed);
  const std::filesystem::path plain = path.lexically_normal();
  if (typed.empty()) return typed;
  if (path.is_absolute() || contains(path, "..") || !plain.has_filename() || plain == ".") {
    throw UsageError(
        "{} takes the path of a file within a run's directory, such as res/data.txt; "
        "'{}' is none",
        flag, printable(typed));
  }
  return plain;
}

}  // namespace

void RunRules::settle_paths() {
  input_file = plain_path("--input-file", input_file);
  output_file = plain_path("--output-file", output_file);
  for (const std::string& file : {input_file, output_file}) {
    if (folders().contains(file + '/'))
      throw UsageError("{} cannot be both a file and a folder", printable(file));
  }
}

std::set<std::string> RunRules::folders() const {
  std::set<std::string> prefixes{""};
  for (const std::string& file : {input_file, output_file}) {
    for (std::string_view prefix = prefix_of(file); !prefix.empty(); prefix = parent_of(prefix))
      prefixes.emplace(prefix);
  }
  return prefixes;
}

std::vector<Launch> prepare_launches(const std::vector<CommandLine>& commands,
                                     const RunRules& rules) {
  std::vector<Launch> launches;
  launches.reserve(commands.size());
  for (const CommandLine& command : commands)
    launches.push_back({command, environment_for(command, rules)});
  if (!rules.has_own_directory()) return launches;
  for (const std::string& folder : rules.folders()) {
    const std::vector<Neighbour> neighbours = list_neighbours(folder, rules);
    for (Launch& launch : launches) furnish(launch, folder, neighbours);
  }
  for (Launch& launch : launches) {
    for (std::string& word : launch.command) {
      if (word == ".." || word.starts_with("../")) word.insert(0, absolute_prefix(""));
    }
  }
  return launches;
}

}  // namespace gridbfs::batch
