#include "batch/sandbox/launch.hpp"

#include <filesystem>

#include <sys/stat.h>
#include <unistd.h>

#include "batch/system/file.hpp"
#include "batch/system/file_names.hpp"

namespace gridbfs::batch {
namespace {

/// From a directory with more code entries than this, only those that the command names are linked.
constexpr std::size_t kMaxUnnamedLinks = 1000;
constexpr off_t kMaxCopiedBytes = off_t{1} << 20;

/// docs/testing.md refers users to this list.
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

std::vector<std::string> environment_for(const CommandLine& command, const RunOptions& rules) {
  std::vector<std::string> kept;
  for (char** each = environ; *each != nullptr; ++each) {
    const std::string_view variable = *each;
    const std::string_view name = variable.substr(0, variable.find('='));
    const bool is_replaced = rules.has_own_directory() && (name == "TMPDIR" || name == "PWD");
    if (rules.is_trusted ? !is_replaced : is_needed_variable(name)) kept.emplace_back(variable);
  }
  // Java ignores TMPDIR.
  if (!rules.is_trusted && ('/' + command.front()).ends_with("/java"))
    kept.emplace_back("JDK_JAVA_OPTIONS=-Djava.io.tmpdir=.");
  return kept;
}

/// Returns the file names that a text may refer to: "a.py" and "a" for "python3 a.py".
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

/// Returns true for an entry that a program may execute or load.
bool may_be_code(std::string_view name, const struct stat& status) {
  return S_ISDIR(status.st_mode) || (status.st_mode & S_IXUSR) != 0 ||
         iends_with_any(name, {".class", ".jar", ".java", ".py", ".pyc", ".python-version", ".js",
                               ".mjs", ".cjs", "package.json", ".rb", ".pl", ".sh", ".so", ".dll"});
}

/// An entry of the user's working directory, or of a subdirectory that the run directory recreates.
struct SourceEntry {
  std::string name;
  bool is_code;
  bool may_be_copied;
};

/// Every entry of a subdirectory counts as code, since a link to that subdirectory would expose
/// them all too.
std::vector<SourceEntry> list_source_entries(const std::string& directory,
                                             const RunOptions& rules) {
  const std::set<std::string> run_directories = rules.directories();
  std::vector<SourceEntry> all;
  list_directory(directory, [&](std::string_view name, unsigned char /*type*/, off_t /*next*/) {
    const std::string path = directory + std::string(name);
    const bool belongs_to_run = path == rules.input_file || path == rules.output_file ||
                                run_directories.contains(path + '/');
    struct stat status{};
    if (!belongs_to_run && ::stat(path.c_str(), &status) == 0)
      all.push_back({std::string(name), !directory.empty() || may_be_code(name, status),
                     S_ISREG(status.st_mode) && status.st_size <= kMaxCopiedBytes});
    return true;
  });
  return all;
}

/// Selects the code and the files that the command names. Other files are left out, so that a
/// program can create a scratch file of the same name, and does not read a stale input.txt. A file
/// that is named inside a shell script may be such a scratch file, so it is copied, not linked.
void select_initial_files(Launch& launch, const std::string& directory,
                          std::span<const SourceEntry> entries) {
  const CommandLine& command = launch.command;
  const bool links_all_code =
      std::cmp_less_equal(std::ranges::count_if(entries, &SourceEntry::is_code), kMaxUnnamedLinks);
  const std::set<std::string> named = names_in(fmt::format("{}", fmt::join(command, " ")));
  InitialFiles& files = launch.initial_files;
  for (const auto& [name, is_code, may_be_copied] : entries) {
    const bool is_argument = contains(command, name) || contains(command, "./" + name);
    if (is_code) {
      const bool is_named = is_argument || named.contains(name) ||
                            named.contains(name.substr(0, name.find_first_of(".$", 1)));
      if (links_all_code || is_named) files.links.push_back(directory + name);
    } else if (is_argument || named.contains(name)) {
      (is_argument || !may_be_copied ? files.links : files.copies).push_back(directory + name);
    }
  }
}

std::string normalized_run_path(std::string_view flag, const std::string& typed) {
  const std::filesystem::path path(typed);
  const std::filesystem::path normal = path.lexically_normal();
  if (typed.empty()) return typed;
  if (path.is_absolute() || contains(path, "..") || !normal.has_filename() || normal == ".") {
    throw UsageError(
        "{} takes the path of a file within a run's directory, such as res/data.txt; "
        "'{}' is not such a path",
        flag, printable(typed));
  }
  return normal;
}

}  // namespace

void RunOptions::normalize_paths() {
  input_file = normalized_run_path("--input-file", input_file);
  output_file = normalized_run_path("--output-file", output_file);
  for (const std::string& file : {input_file, output_file}) {
    if (directories().contains(file + '/'))
      throw UsageError("{} cannot be both a file and a directory", printable(file));
  }
}

std::set<std::string> RunOptions::directories() const {
  std::set<std::string> prefixes{""};
  for (const std::string& file : {input_file, output_file}) {
    for (std::string_view prefix = prefix_of(file); !prefix.empty(); prefix = parent_of(prefix))
      prefixes.emplace(prefix);
  }
  return prefixes;
}

std::vector<Launch> prepare_launches(const std::vector<CommandLine>& commands,
                                     const RunOptions& rules) {
  std::vector<Launch> launches;
  launches.reserve(commands.size());
  for (const CommandLine& command : commands)
    launches.push_back({command, environment_for(command, rules)});
  if (!rules.has_own_directory()) return launches;
  for (const std::string& directory : rules.directories()) {
    const std::vector<SourceEntry> entries = list_source_entries(directory, rules);
    for (Launch& launch : launches) select_initial_files(launch, directory, entries);
  }
  for (Launch& launch : launches) {
    for (std::string& word : launch.command) {
      if (word == ".." || word.starts_with("../")) word.insert(0, absolute_prefix(""));
    }
  }
  return launches;
}

}  // namespace gridbfs::batch
