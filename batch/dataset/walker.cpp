#include "batch/dataset/walker.hpp"

#include <algorithm>
#include <cerrno>

#include <dirent.h>
#include <fmt/format.h>
#include <fnmatch.h>
#include <sys/stat.h>

#include "batch/dataset/layout.hpp"
#include "batch/dataset/natural_order.hpp"
#include "batch/dataset/packages.hpp"
#include "batch/io/directory.hpp"
#include "kernels/text/characters.hpp"

namespace gridbfs::batch {
namespace {

InputFile single_file(std::string_view path) {
  const std::string_view prefix = prefix_of(path);
  auto folder = std::make_shared<Folder>(
      Folder{std::string(prefix), std::string(path.substr(prefix.size()))});
  const char* const name = folder->names.c_str();
  return {.folder = std::move(folder), .name = name};
}

/// Settles the names that only the pairing rule can. Most directories have none, and cost nothing.
class Partners {
 public:
  explicit Partners(std::string prefix) : prefix_(std::move(prefix)) {}

  bool leave_as_input(std::string_view name) {
    return name.ends_with(".in") ||
           ((is_input_name(name) || exists(name, Role::input)) && !exists(name, Role::answer));
  }

 private:
  bool exists(std::string_view name, Role role) {
    std::optional<Names>& apart = role == Role::input ? answer_folders_ : input_folders_;
    if (!apart) apart = list(partner_folders(normal(prefix_), role));
    if (!apart->partner(name, role, true).empty()) return true;
    if (!has_word(name, role)) return false;
    if (!own_) own_ = list({as_directory(prefix_)});
    return !own_->partner(name, role, false).empty();
  }

  static Names list(const std::vector<std::filesystem::path>& folders) {
    Names names;
    for (const std::filesystem::path& folder : folders) {
      list_directory(folder.native(), [&](std::string_view name, unsigned char type) {
        if (type != DT_DIR) names.add(name);
      });
    }
    return names;
  }

  std::string prefix_;
  std::optional<Names> own_;
  std::optional<Names> answer_folders_;
  std::optional<Names> input_folders_;
};

}  // namespace

Walker::Walker(const std::vector<std::string>& paths, InputFilter filter)
    : filter_(std::move(filter)) {
  const std::vector<std::string_view> views(paths.begin(), paths.end());
  for (const std::uint32_t index : natural_order(views)) {
    const std::string& path = paths[index];
    if (!roots_.empty() && roots_.back().path == path) continue;
    struct stat status{};
    if (path != "-" && ::stat(path.c_str(), &status) != 0) throw FileError(path, "read", errno);
    const Kind leaf = S_ISREG(status.st_mode) ? Kind::file : Kind::stream;
    roots_.push_back({path, S_ISDIR(status.st_mode) ? Kind::directory : leaf});
  }
  std::ranges::reverse(roots_);
}

std::optional<InputFile> Walker::next() {
  while (!levels_.empty() || !roots_.empty()) {
    std::optional<InputFile> file;
    if (levels_.empty()) {
      const Root root = std::move(roots_.back());
      roots_.pop_back();
      if (root.kind == Kind::directory) {
        file = enter(root.path, false);
      } else {
        file = single_file(root.path);
        file->regular = root.kind == Kind::file;
        file->named = true;
      }
    } else if (Level& level = levels_.back(); level.next == level.entries.size()) {
      levels_.pop_back();
    } else {
      const Entry entry = level.entries[level.next++];
      const char* const name = level.folder->names.data() + entry.name;
      if (entry.kind == Kind::file) return InputFile{.folder = level.folder, .name = name};
      file = enter(level.folder->prefix + name, entry.kind == Kind::linked_directory);
    }
    if (file) return file;
  }
  return std::nullopt;
}

std::size_t Walker::count() {
  std::size_t files = 0;
  while (next()) ++files;
  return files;
}

/// Returns the directory as a failed input if it cannot be listed.
std::optional<InputFile> Walker::enter(const std::string& path, bool linked) {
  // Following each directory's links once keeps a web of links from multiplying the walk.
  const std::optional<FileId> id = id_of(path);
  if (id && (std::ranges::find(levels_, id, &Level::id) != levels_.end() ||
             (linked && !linked_.insert(*id).second))) {
    ++skipped_;
    return std::nullopt;
  }

  const auto folder = std::make_shared<Folder>(Folder{as_prefix(path), {}});
  levels_.push_back({.folder = folder, .id = id});
  std::vector<Entry> found;
  std::set<std::string, std::less<>> marks;
  const int error = list_directory(folder->prefix, [&](std::string_view name, unsigned char type) {
    const std::optional<Kind> kind = classify(folder->prefix, name, type);
    if (kind != Kind::file && is_package_mark(name)) marks.emplace(name);
    if (kind) {
      found.push_back({static_cast<std::uint32_t>(folder->names.size()), *kind});
      (folder->names += name) += '\0';
    } else {
      ++skipped_;
    }
  });
  if (error != 0) {
    InputFile unreadable = single_file(path);
    unreadable.error = error;
    return unreadable;
  }

  if (filter_.globs.empty()) {
    const HoldsTests holds_tests = tests_in(folder->prefix, marks);
    Partners partners(folder->prefix);
    skipped_ += std::erase_if(found, [&](Entry entry) {
      const std::string_view name = folder->names.data() + entry.name;
      return !holds_tests(name) || (entry.kind == Kind::file && !partners.leave_as_input(name));
    });
  }

  std::vector<std::string_view> names;
  names.reserve(found.size());
  for (const Entry entry : found) names.emplace_back(folder->names.data() + entry.name);
  std::vector<Entry>& entries = levels_.back().entries;
  entries.reserve(found.size());
  for (const std::uint32_t index : natural_order(names)) entries.push_back(found[index]);
  return std::nullopt;
}

/// Nothing for an entry to skip. The directory entry's type saves a stat for all but links.
std::optional<Walker::Kind> Walker::classify(const std::string& prefix, std::string_view name,
                                             unsigned char type) const {
  if (struct stat status{};
      type == DT_UNKNOWN && ::lstat((prefix + std::string(name)).c_str(), &status) == 0) {
    type = IFTODT(status.st_mode);
  }
  const bool linked = type == DT_LNK;
  if (linked || type == DT_UNKNOWN) {
    struct stat status{};
    // A link that leads nowhere is an input that cannot be read, if it is named like one.
    const bool leads = ::stat((prefix + std::string(name)).c_str(), &status) == 0;
    type = leads ? IFTODT(status.st_mode) : static_cast<unsigned>(DT_REG);
  }
  if (type == DT_DIR && !name.starts_with('.')) {
    return linked ? Kind::linked_directory : Kind::directory;
  }
  if (type == DT_REG && is_input(prefix, name)) return Kind::file;
  return std::nullopt;
}

bool Walker::is_input(const std::string& prefix, std::string_view name) const {
  for (const std::string& path : filter_.exclude) {
    if (path.ends_with(name) && id_of(path) == id_of(prefix + std::string(name))) return false;
  }
  if (filter_.globs.empty()) return is_input_name(name) || may_be_input_name(name);
  if (is_answer_name(name, filter_.ext)) return false;
  const std::string file(name);
  const std::string below_root = prefix.substr(levels_.front().folder->prefix.size()) + file;
  return std::ranges::any_of(filter_.globs, [&](const std::string& glob) {
    const auto matches = [](const char* pattern, const std::string& text) {
      return ::fnmatch(pattern, text.c_str(), FNM_PERIOD) == 0;
    };
    if (glob.find('/') == std::string::npos) return matches(glob.c_str(), file);
    if (name.starts_with('.')) return false;
    return matches(glob.c_str(), below_root) ||
           (glob.starts_with("**/") && matches(glob.c_str() + 3, below_root));
  });
}

std::runtime_error no_input_error(const Walker& walker) {
  return std::runtime_error(
      fmt::format("no input found ({} skipped). In a directory, inputs are named X.in, X.txt, "
                  "X.in.1, in1 or 01, or picked by --glob",
                  text::counted(walker.skipped(), "file")));
}

}  // namespace gridbfs::batch
