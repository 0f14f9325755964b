#include "batch/discovery/listing.hpp"

#include <atomic>
#include <cerrno>

#include <dirent.h>
#include <linux/magic.h>
#include <sys/statfs.h>

namespace gridbfs::batch {
namespace {

constexpr off_t kLastHash = std::numeric_limits<off_t>::max();

/// On ext4 an entry's position is a 63-bit hash of its name, and a listing can start from any hash.
bool is_hash(const std::string& prefix, off_t position) {
  struct statfs system{};
  return position >> 32 > 0 && position < kLastHash &&
         ::statfs(as_directory(prefix).c_str(), &system) == 0 && system.f_type == EXT4_SUPER_MAGIC;
}

unsigned char type_of_member(const Member& member) {
  if (member.kind == MemberKind::file) return DT_REG;
  if (member.kind == MemberKind::directory) return DT_DIR;
  return member.kind == MemberKind::special ? DT_FIFO : DT_LNK;
}

}  // namespace

Listing::Listing(const std::string& prefix, Pool& pool) {
  if (const int code = read_directory(prefix, pool))
    error = std::make_exception_ptr(FileError(prefix.substr(0, prefix.size() - 1), "list", code));
  collect_names();
}

Listing::Listing(const std::string& prefix, const Target& target, ArchiveCache& archives) {
  try {
    found_ = target.is_directory ? FoundMember(target)
                                 : archives.root_of(target, prefix.substr(0, prefix.size() - 1));
  } catch (const FileError&) {
    error = std::current_exception();
    return;
  }
  id = {found_.archive_id, found_.member->number};
  Segment& segment = segments_.emplace_back();
  for (const Member* member : found_.member->directory->members)
    segment.add(member->name, type_of_member(*member), 0);
  collect_names();
}

void Listing::collect_names() {
  for (const Segment& segment : segments_) {
    names.reserve(names.size() + segment.count);
    for (std::size_t at = 1; at < segment.bytes.size(); at += names.back().size() + 2)
      names.emplace_back(&segment.bytes[at]);
  }
  for (const std::string_view name : names) {
    if (name.starts_with('.')) hidden.push_back(name);
  }
}

int Listing::read_directory(const std::string& prefix, Pool& pool) {
  Segment& first = segments_.emplace_back();
  bool is_split = false;
  const auto add = [&](std::string_view name, unsigned char type, off_t next) {
    const bool has_moved = next != first.stop;  // two names may have one hash
    first.add(name, type, next);
    is_split =
        first.count == kNamesPerTask && has_moved && pool.threads() > 1 && is_hash(prefix, next);
    return !is_split;
  };
  std::optional<FileId> directory;
  const int code = list_directory(prefix, add, 0, &directory);
  if (directory) id = {{*directory, {}}};
  return is_split ? read_rest(prefix, first.stop, pool) : code;
}

FileRef Listing::file(std::string_view prefix, std::size_t index) const {
  if (!is_in_archive()) return {prefix, names[index]};
  const MemberDirectory& directory = *found_.member->directory;
  const Member* const target = type_of(names[index]) == DT_LNK
                                   ? found_.archive->tree().find(directory, names[index])
                                   : nullptr;
  return {prefix, names[index], target != nullptr ? target : directory.members[index]};
}

FoundMember Listing::find(const FileRef& file) const {
  if (file.member == nullptr) return {.path_as_extracted = file.path()};
  return found_.child(*file.member, file.name);
}

bool Listing::parent_contains(const std::string& prefix, const std::string& name) const {
  if (!is_in_archive()) return id_of(prefix + "../" + name).has_value();
  const MemberDirectory* const above = found_.member->directory->parent;
  if (above != nullptr) return found_.archive->tree().find(*above, name) != nullptr;
  return id_of(std::string(parent_of(prefix)) + name).has_value();
}

void Listing::Segment::add(std::string_view name, unsigned char type, off_t next) {
  bytes += static_cast<char>(type);
  bytes += name;
  bytes += '\0';
  ++count;
  stop = next;
}

/// Listing a large directory takes a tenth of a batch's time, so each thread takes a range of the
/// hashes. They are spread evenly, so the first names tell how many there are.
int Listing::read_rest(const std::string& prefix, off_t from, Pool& pool) {
  const off_t count = std::clamp<off_t>(kLastHash / from / 2, 1, 2 * pool.threads());
  const auto start_of = [&](off_t k) {
    return k == count ? kLastHash : from + (kLastHash - from) / count * k;
  };
  std::vector<Segment> parts(count);
  std::atomic<int> failure = 0;
  pool.for_each(count, [&](std::size_t k) {
    const auto add = [&](std::string_view name, unsigned char type, off_t next) {
      parts[k].add(name, type, next);
      return next < start_of(k + 1);
    };
    if (const int code = list_directory(prefix, add, start_of(k))) failure = code;
  });
  for (off_t k = 0; k < count; ++k) {
    // A range that holds no name has read the first one of a later range.
    if (segments_.back().stop < start_of(k + 1)) segments_.push_back(std::move(parts[k]));
  }
  return failure;
}

}  // namespace gridbfs::batch
