#include "batch/dataset/answer_plan.hpp"

#include <algorithm>
#include <stdexcept>

#include <dirent.h>
#include <fmt/format.h>

#include "batch/io/atomic_file.hpp"
#include "batch/io/directory.hpp"
#include "kernels/text/characters.hpp"

namespace gridbfs::batch {
namespace {

namespace fs = std::filesystem;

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
  const AnswerName fresh =
      new_answer_name(beside_.absolute.filename().native(), input.name, options_.ext);
  AnswerPlan plan;
  if (!options_.out.empty()) plan.out = locate(mirror_, fresh, input, plan.conflict);
  if (options_.check) plan.check = locate(beside_, fresh, input, plan.conflict);
  return plan;
}

void AnswerPlanner::move_to(const std::string& prefix) {
  prefix_ = prefix;
  beside_ = {.absolute = normal(prefix), .prefix = prefix};
  if (!options_.out.empty()) {
    const fs::path below = beside_.absolute.lexically_relative(root_);
    const bool at_top = below == ".";
    mirror_ = {.absolute = at_top ? out_ : out_ / below,
               .prefix = as_prefix(options_.out) + (at_top ? "" : as_prefix(below.native())),
               .top = out_};
  }
  for (Home* home : {&beside_, &mirror_}) {
    for (const fs::path& partner : partner_folders(home->absolute, Role::input)) {
      if (contains(home->top, partner))
        home->partners.push_back(partner.lexically_relative(home->absolute));
    }
  }
  forget_passed();
}

/// By the pairing rule, or else by an ending. The name is empty if there is no answer yet.
AnswerPlanner::Found AnswerPlanner::find(const Home& home, std::string_view name) {
  const Names& own = listing(home, {}).names;
  if (std::string file = own.partner(name, Role::input, false); !file.empty()) return {{}, file};
  for (const std::string& folder : home.partners) {
    const Names& names = listing(home, folder).names;
    if (std::string file = names.partner(name, Role::input, true); !file.empty())
      return {folder, file};
  }
  const bool is_number = std::ranges::all_of(name, text::is_digit);
  for (const std::string_view ending : {is_number ? ".a" : ".ans", ".ans", ".out"}) {
    if (std::string file = own.with_ending(stem_of(name), ending); !file.empty()) return {{}, file};
  }
  return {};
}

AnswerPlace AnswerPlanner::locate(const Home& home, const AnswerName& fresh, const InputFile& input,
                                  std::string& conflict) {
  Found found = options_.ext.empty() ? find(home, input.name) : Found{};
  if (found.file.empty()) {
    // A sibling of the mirror's top would lie outside it.
    found.folder = fresh.folder.empty() || home.absolute == home.top ? "" : "../" + fresh.folder;
    found.file = listing(home, found.folder).names.with_ending(fresh.stem, fresh.ending);
  }
  const bool exists = !found.file.empty();
  const std::string& folder = found.folder;
  const std::string file = exists ? found.file : fresh.stem + fresh.ending;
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
  list_directory(prefix, [&](std::string_view name, unsigned char type) {
    if (!home.top.empty()) AtomicFile::remove_if_litter(prefix, name);
    if (type != DT_DIR) directory.names.add(name);
  });
  return directory;
}

/// Keeps the listings that a later input can need: those of the directories that the walk is in,
/// and the answer directories in them.
void AnswerPlanner::forget_passed() {
  std::erase_if(listings_, [&](const auto& entry) {
    const fs::path& path = entry.first;
    const fs::path scope =
        has_word(path.filename().native(), Role::answer) ? path.parent_path() : path;
    return !contains(scope, beside_.absolute) && !contains(scope, mirror_.absolute);
  });
}

}  // namespace gridbfs::batch
