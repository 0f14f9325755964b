#include "batch/discovery/directories.hpp"

#include <cerrno>

#include "batch/system/machine.hpp"

namespace gridbfs::batch {
namespace {

constexpr std::size_t kRecentDirectories = 64;

}  // namespace

Directories::Directories(const Arguments& its_arguments, ArchiveCache& archives, Pool& its_pool)
    : arguments(its_arguments),
      pool(its_pool),
      archives_(archives),
      kept_bytes_(memory_budget() / 16) {}

OpenDirectory Directories::open(DirectoryPath path, const Target& target) {
  // Without pairing, hardly any directory is asked for twice.
  std::shared_ptr<const Directory> directory = arguments.pairs_answers()
                                                   ? load_shared(path, target, Purpose::dataset)
                                                   : load(path, target, Purpose::dataset);
  return {std::move(path), std::move(directory)};
}

OpenDirectory Directories::find(DirectoryPath path, Purpose purpose) {
  const std::optional<Target> target = target_of(path);
  if (!target) return {std::move(path), std::make_shared<Directory>(std::in_place)};
  std::shared_ptr<const Directory> directory = load_shared(path, *target, purpose);
  if (!directory->listing.is_in_archive()) {  // That would keep the whole archive open.
    const std::lock_guard lock(mutex_);
    recent_.push_back(directory);
    if (recent_.size() > kRecentDirectories) recent_.pop_front();
  }
  return {std::move(path), std::move(directory)};
}

std::optional<Target> Directories::target_of(const DirectoryPath& path) {
  if (id_of(as_directory(path.prefix))) return Target{{}, true};
  if (errno != ENOTDIR) return std::nullopt;
  try {
    return Target{archives_.find(path.prefix), true};
  } catch (const FileError&) {
    return std::nullopt;
  }
}

void Directories::pin(const OpenDirectory& directory) {
  const std::lock_guard lock(mutex_);
  pinned_.insert(directory.data);
}

std::shared_ptr<const Directory> Directories::load_shared(const DirectoryPath& path,
                                                          const Target& target, Purpose purpose) {
  Slot& slot = [&]() -> Slot& {
    const std::lock_guard lock(mutex_);
    return slots_[static_cast<std::size_t>(purpose)][path.absolute];
  }();
  const std::lock_guard loading(slot.mutex);
  if (std::shared_ptr<const Directory> shared = slot.directory.lock()) return shared;
  std::shared_ptr<const Directory> directory = load(path, target, purpose);
  // An error message spells the path, which the next thread may spell in another way.
  if (!directory->listing.error) slot.directory = directory;
  return directory;
}

std::unique_ptr<Directory> Directories::load(const DirectoryPath& path, const Target& target,
                                             Purpose purpose) {
  const bool is_in_archive = target.member != nullptr || target.is_regular;
  std::unique_ptr<Directory> directory =
      is_in_archive ? std::make_unique<Directory>(std::in_place, path.prefix, target, archives_)
                    : std::make_unique<Directory>(std::in_place, path.prefix, pool);
  const bool in_answer_directory = purpose == Purpose::dataset && is_in_answer_directory(path);
  Classifier(*directory, path, purpose, in_answer_directory, arguments).classify(pool, kept_bytes_);
  return directory;
}

bool Directories::is_in_answer_directory(const DirectoryPath& path) {
  if (!has_answer_word(path.absolute)) return false;
  return has_input_twin(path) || is_in_answer_directory(path.parent());
}

bool Directories::has_input_twin(const DirectoryPath& path) {
  if (!has_answer_word(path.name())) return false;
  {
    const std::lock_guard lock(mutex_);
    const auto known = has_input_twin_.find(path.absolute);
    if (known != has_input_twin_.end()) return known->second;
  }
  const DirectoryPath parent = path.parent();
  const bool exists = std::ranges::any_of(input_twins(path.name()), [&](const std::string& name) {
    return target_of(parent.child(name)).has_value();
  });
  const std::lock_guard lock(mutex_);
  return has_input_twin_.emplace(path.absolute, exists).first->second;
}

std::vector<DirectoryPath> Directories::archived_as(const DirectoryPath& path) {
  const std::string& top = arguments.top;
  if (path.absolute.size() <= top.size() || !path.absolute.starts_with(top)) return {};
  std::vector<DirectoryPath> found;
  const auto add_archives_in = [&](const DirectoryPath& parent) {
    const bool is_walked = !arguments.paths_from_roots(parent.absolute).empty();
    const OpenDirectory above = find(parent, is_walked ? Purpose::dataset : Purpose::names_only);
    const auto archives = above.data->archives.find(path.name());
    if (archives == above.data->archives.end()) return;
    for (const std::string_view name : archives->second) found.push_back(parent.child(name));
  };
  add_archives_in(path.parent());
  for (const DirectoryPath& parent : archived_as(path.parent())) {
    found.push_back(parent.child(path.name()));
    add_archives_in(parent);
  }
  return found;
}

}  // namespace gridbfs::batch
