#include "batch/dataset/answer_plan.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "batch/io/atomic_file.hpp"
#include "batch/io/directory.hpp"

namespace gridbfs::batch {
namespace {

namespace fs = std::filesystem;

/// Absolute, without "." or "..", and without a final slash.
fs::path normal(std::string_view directory) {
  const fs::path path = fs::absolute(as_directory(directory)).lexically_normal();
  return path.has_filename() ? path : path.parent_path();
}

bool contains(const fs::path& outer, const fs::path& inner) {
  return std::ranges::mismatch(outer, inner).in1 == outer.end();
}

void require_usable_ext(const BatchOptions& options, const fs::path& root) {
  if (options.ext.find('/') != std::string::npos) {
    throw std::invalid_argument("--ext takes a file ending, such as ans");
  }
  if (options.out.empty() || !is_input_name("x." + options.ext)) return;
  const auto holds_out = [&](const std::string& path) { return lies_in(options.out, path); };
  if (lies_in(root, options.out) || std::ranges::any_of(options.paths, holds_out)) {
    throw std::invalid_argument(fmt::format(
        "answers that end in .{} would pass for inputs; choose another --ext, or an --out "
        "directory apart from the inputs",
        options.ext));
  }
}

}  // namespace

AnswerPlanner::AnswerPlanner(const BatchOptions& options) : options_(options) {
  for (const std::string& path : options.paths) {
    if (path == "-") throw std::invalid_argument("standard input has no answer file");
    const bool is_directory = fs::is_directory(path);
    if (const auto id = is_directory ? std::nullopt : id_of(path)) named_inputs_.insert(*id);
    const fs::path directory = normal(is_directory ? path : prefix_of(path));
    if (root_.empty()) root_ = directory;
    while (!contains(root_, directory)) root_ = root_.parent_path();
  }
  require_usable_ext(options, root_);
  if (options.out.empty()) return;
  make_directories(options.out);
  out_ = normal(options.out);
}

AnswerPlan AnswerPlanner::plan(const InputFile& input) {
  if (input.error != 0) return {};
  if (prefix_ != input.folder->prefix) move_to(input.folder->prefix);
  const AnswerNames names =
      answer_names(beside_.absolute.filename().native(), input.name, options_.ext);
  AnswerPlan plan;
  if (!options_.out.empty()) plan.out = locate(mirror_, names, input, plan.conflict);
  if (options_.check) plan.check = locate(beside_, names, input, plan.conflict);
  return plan;
}

void AnswerPlanner::move_to(const std::string& prefix) {
  prefix_ = prefix;
  const auto siblings_of = [](const std::string& own) {
    return as_prefix((fs::path(own) / "..").lexically_normal().native());
  };
  beside_ = {.absolute = normal(prefix), .prefix = prefix, .siblings = siblings_of(prefix)};
  if (!options_.out.empty()) {
    const fs::path below = beside_.absolute.lexically_relative(root_);
    const bool at_top = below == ".";  // then a sibling would lie outside the mirror
    const std::string own = as_prefix(options_.out) + (at_top ? "" : as_prefix(below.native()));
    mirror_ = {.absolute = at_top ? out_ : out_ / below,
               .prefix = own,
               .siblings = at_top ? "" : siblings_of(own),
               .writable = true};
  }
  forget_passed();
}

AnswerPlace AnswerPlanner::locate(const Home& home, const AnswerNames& names,
                                  const InputFile& input, std::string& conflict) {
  const auto folder_of = [&](const AnswerName& name) {
    return home.siblings.empty() ? std::string() : name.folder;
  };
  const auto find = [&](const AnswerName& name) {
    const std::string usual = name.stem + name.ending;
    const auto [first, end] = listing(home, folder_of(name)).names.equal_range(lower_case(usual));
    std::string best;  // of X.OUT and X.out, the lower case
    for (auto found = first; found != end; ++found) {
      if (found->second.starts_with(name.stem)) best = std::max(best, found->second);
    }
    return best;
  };

  const AnswerName* chosen = &names.usual;
  std::string file;
  for (const AnswerName& name : names.known) {
    file = find(name);
    if (file.empty()) continue;
    chosen = &name;
    break;
  }
  const bool exists = !file.empty();
  if (!exists) file = chosen->stem + chosen->ending;
  const std::string folder = folder_of(*chosen);
  AnswerPlace place{home.prefix_of(folder) + file, exists};

  Listing& directory = listing(home, folder);
  const std::string path = input.path();
  std::string owner = directory.owners.try_emplace(file, path).first->second;
  // Paths that are spelled differently can lead the walk back to a directory that it has left.
  if (input.named || !named_owners_.empty()) {
    const fs::path absolute = home.absolute_of(folder) / file;
    if (const auto named = named_owners_.find(absolute); named != named_owners_.end()) {
      owner = named->second;
    } else if (input.named) {
      named_owners_.emplace(absolute, owner);
    }
  }
  if (owner != path && id_of(owner) != id_of(path)) {
    conflict = fmt::format("{}: its answer file {} already belongs to {}; rename one of the two",
                           path, place.path, owner);
  }
  return place;
}

AnswerPlanner::Listing& AnswerPlanner::listing(const Home& home, const std::string& folder) {
  if (const auto own = folder.empty() ? listings_.find(home.absolute) : listings_.end();
      own != listings_.end()) {
    return own->second;  // without making a path, which costs as much as the rest of a plan
  }
  const auto [found, is_new] = listings_.try_emplace(home.absolute_of(folder));
  Listing& directory = found->second;
  if (!is_new) return directory;
  const std::string prefix = home.prefix_of(folder);
  list_directory(prefix, [&](std::string_view name, unsigned char /*type*/) {
    if (home.writable) AtomicFile::remove_if_litter(prefix, name);
    directory.names.emplace(lower_case(name), name);
  });
  return directory;
}

/// Keeps the listings that a later input can need: those of the directories that the walk is in,
/// and the out and output directories in them.
void AnswerPlanner::forget_passed() {
  std::erase_if(listings_, [&](const auto& entry) {
    const fs::path& path = entry.first;
    const std::string name = lower_case(path.filename().native());
    const fs::path scope = name == "out" || name == "output" ? path.parent_path() : path;
    return !contains(scope, beside_.absolute) && !contains(scope, mirror_.absolute);
  });
}

}  // namespace gridbfs::batch
