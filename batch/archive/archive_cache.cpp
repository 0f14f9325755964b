#include "batch/archive/archive_cache.hpp"

#include <cerrno>
#include <new>

#include <sys/stat.h>

#include "batch/archive/archive_error.hpp"

namespace gridbfs::batch {
namespace {

constexpr std::size_t kMaxNestingDepth = 3;
constexpr std::size_t kRecentArchives = 4;

/// A nested archive may be read in place, so it keeps the outer archive alive.
struct NestedArchive {
  template <class... Arguments>
  explicit NestedArchive(std::shared_ptr<const Archive> its_outer, Arguments&&... arguments)
      : outer(std::move(its_outer)), archive(std::forward<Arguments>(arguments)...) {}

  std::shared_ptr<const Archive> outer;
  Archive archive;
};

/// Turns std::bad_alloc into an error of this archive, so that the rest of the run continues.
std::shared_ptr<NestedArchive> read_archive(const std::shared_ptr<const Archive>& outer,
                                            std::unique_ptr<ByteSource> file, auto&... arguments) {
  const std::string path = file->path();
  try {
    return std::make_shared<NestedArchive>(outer, std::move(file), arguments...);
  } catch (const std::bad_alloc&) {
    throw ArchiveError::memory(path);
  }
}

/// Returns the prefix of the path that names a regular file.
std::string outermost_file(const std::string& path) {
  for (std::size_t end = path.find('/', 1); end != path.npos; end = path.find('/', end + 1)) {
    std::string start = path.substr(0, end);
    struct stat status{};
    if (::stat(start.c_str(), &status) != 0) break;
    if (S_ISREG(status.st_mode)) return start;
  }
  throw FileError(path, "read", ENOTDIR);
}

std::string with_archive_as_directory(std::string_view path) {
  const std::string_view prefix = prefix_of(path);
  return std::string(prefix).append(archive_stem(path.substr(prefix.size())));
}

}  // namespace

FoundMember FoundMember::child(const Member& inner, std::string_view name) const {
  return {archive, &inner, as_prefix(path_as_extracted).append(name), archive_id};
}

FoundMember ArchiveCache::root_of(const FoundMember& file, const std::string& path) {
  ArchiveId id = file.archive_id;
  if (file.member != nullptr) {
    id.second.push_back(file.member->number);
  } else if (const std::optional<FileId> file_id = id_of(path)) {
    id.first = *file_id;
  } else {
    throw FileError(path, "read", errno);
  }
  if (id.second.size() >= kMaxNestingDepth)
    throw ArchiveError(path, "it lies more than 3 archives deep; extract the outer ones first");
  std::shared_ptr<const Archive> archive = open(id, file, path);
  const Member* const root = &archive->tree().root();
  return {std::move(archive), root, with_archive_as_directory(file.path_as_extracted),
          std::move(id)};
}

FoundMember ArchiveCache::find(const std::string& path) {
  FoundMember found{.path_as_extracted = outermost_file(path)};
  // Each iteration consumes a slash and the name after it, which is empty after a trailing slash.
  for (std::size_t slash = found.path_as_extracted.size(); slash < path.size();) {
    if (found.member == nullptr || found.member->kind == MemberKind::file)
      found = root_of(found, path.substr(0, slash));
    if (found.member->directory == nullptr) throw FileError(path, "read", ENOTDIR);
    const std::size_t end = std::min(path.find('/', slash + 1), path.size());
    const std::string_view name = std::string_view(path).substr(slash + 1, end - slash - 1);
    if (!name.empty()) found.member = found.archive->tree().find(*found.member->directory, name);
    if (found.member == nullptr) throw FileError(path, "read", ENOENT);
    found.path_as_extracted.append("/").append(name);
    slash = end;
  }
  return found;
}

ArchiveCache::Slot& ArchiveCache::slot_of(const ArchiveId& id) {
  const std::lock_guard lock(mutex_);
  return slots_[id];
}

std::shared_ptr<const Archive> ArchiveCache::open(const ArchiveId& id, const FoundMember& file,
                                                  const std::string& path) {
  Slot& slot = slot_of(id);
  const std::lock_guard reading(slot.mutex);
  if (slot.failure && slot.failed_path == path) std::rethrow_exception(slot.failure);
  if (std::shared_ptr<const Archive> archive = slot.archive.lock()) return archive;

  ArchiveTotals reload_totals;
  const bool is_reload = std::exchange(slot.was_counted, true);
  ArchiveTotals& totals = is_reload ? reload_totals : slot_of({id.first, {}}).totals;
  std::shared_ptr<NestedArchive> nested;
  try {
    std::unique_ptr<ByteSource> bytes =
        file.member != nullptr ? file.member->open(path) : std::make_unique<FileSource>(path);
    nested = read_archive(file.archive, std::move(bytes), rules_, space_, totals);
  } catch (const FileError&) {
    slot.failure = std::current_exception();
    slot.failed_path = path;
    throw;
  }
  std::shared_ptr<const Archive> archive(nested, &nested->archive);
  slot.archive = archive;
  const std::lock_guard lock(mutex_);
  recent_.push_back(archive);
  if (recent_.size() > kRecentArchives) recent_.pop_front();
  return archive;
}

}  // namespace gridbfs::batch
