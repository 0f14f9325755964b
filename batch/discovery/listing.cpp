#include "batch/discovery/listing.hpp"

#include <atomic>
#include <cerrno>
#include <cstring>

#include <dirent.h>
#include <endian.h>
#include <linux/magic.h>
#include <sys/statfs.h>

namespace gridbfs::batch {
namespace {

/// Writes a key that plain byte order sorts naturally, and returns its end. A number becomes '0',
/// its length, and its digits without leading zeros. The name itself follows, to tell 1 from 01.
char* write_natural_key(std::string_view name, char* key) {
  for (std::size_t at = 0; at < name.size();) {
    if (!text::is_digit(name[at])) {
      *key++ = name[at] == '/' ? '\1' : name[at];
      ++at;
      continue;
    }
    while (at < name.size() && name[at] == '0') ++at;
    char* const header = key;
    for (key += 2; at < name.size() && text::is_digit(name[at]); ++at) *key++ = name[at];
    header[0] = '0';
    header[1] = static_cast<char>(key - header - 1);
  }
  *key++ = '\0';
  return std::ranges::copy(name, key).out;
}

/// Returns how many bytes at the start of all the names decide nothing.
std::size_t shared_start(std::span<const std::string_view> names) {
  std::string_view shared = names.front();
  for (const std::string_view name : names) {
    if (!name.starts_with(shared))
      shared = {shared.begin(), std::ranges::mismatch(shared, name).in1};
  }
  return shared.find_last_not_of("0123456789") + 1;  // it must not end inside a number
}

/// Moves the next eight bytes of a key into its head, where they are compared as one integer.
void take_head(SortKey& key) {
  key.head = 0;
  key.rest.remove_prefix(key.rest.copy(reinterpret_cast<char*>(&key.head), sizeof key.head));
  key.head = be64toh(key.head);
}

/// Keys that have one head are sorted again by their next.
void sort_by_heads(std::span<SortKey> keys, Pool& pool) {
  pool.sort(keys);
  while (!keys.empty()) {
    const auto end =
        std::ranges::find_if(keys, [&](const SortKey& key) { return key.head != keys[0].head; });
    const std::span<SortKey> ties(keys.begin(), end);
    keys = keys.subspan(ties.size());
    if (ties.size() == 1 || std::ranges::all_of(ties, std::ranges::empty, &SortKey::rest)) continue;
    std::ranges::for_each(ties, take_head);
    sort_by_heads(ties, pool);
  }
}

constexpr off_t kLastHash = std::numeric_limits<off_t>::max();

/// On ext4 an entry's position is a 63-bit hash of its name, and a listing can start from any hash.
bool is_hash(const std::string& prefix, off_t position) {
  struct statfs system{};
  return position >> 32 > 0 && position < kLastHash &&
         ::statfs(as_directory(prefix).c_str(), &system) == 0 && system.f_type == EXT4_SUPER_MAGIC;
}

unsigned char type_of_member(const Member& member) {
  if (member.kind == MemberKind::file) return DT_REG;
  if (member.kind == MemberKind::folder) return DT_DIR;
  return member.kind == MemberKind::special ? DT_FIFO : DT_LNK;
}

}  // namespace

std::vector<std::size_t> natural_order(std::span<const std::string_view> names, Pool& pool) {
  if (names.size() < 2) return std::vector<std::size_t>(names.size());
  const std::size_t shared = shared_start(names);
  std::vector<std::size_t> order(names.size());  // at first it holds where each key starts
  std::size_t bytes = 0;
  for (std::size_t k = 0; k < names.size(); ++k)
    order[k] = std::exchange(bytes, bytes + 3 * (names[k].size() - shared) + 8);

  const auto text = std::make_unique_for_overwrite<char[]>(bytes);
  std::vector<SortKey> keys(names.size());
  const auto make_key = [&](std::size_t k) {
    char* const key = text.get() + order[k];
    keys[k] = {0, {key, write_natural_key(names[k].substr(shared), key)}, k};
    take_head(keys[k]);
  };
  pool.for_each(names.size(), make_key, kNamesAtOnce);
  sort_by_heads(keys, pool);
  std::ranges::transform(keys, order.begin(), &SortKey::index);
  return order;
}

Listing::Listing(const std::string& prefix, Pool& pool) {
  if (const int code = read_directory(prefix, pool))
    error = std::make_exception_ptr(FileError(prefix.substr(0, prefix.size() - 1), "list", code));
  collect_names();
}

Listing::Listing(const std::string& prefix, const Target& target, Archives& archives) {
  try {
    found_ = target.is_folder ? FoundMember(target)
                              : archives.top_of(target, prefix.substr(0, prefix.size() - 1));
  } catch (const FileError&) {
    error = std::current_exception();
    return;
  }
  id = {found_.archive_id, found_.member->number};
  Run& run = runs_.emplace_back();
  for (const Member* member : found_.member->folder->members)
    run.add(member->name, type_of_member(*member), 0);
  collect_names();
}

void Listing::collect_names() {
  for (const Run& run : runs_) {
    names.reserve(names.size() + run.count);
    for (std::size_t at = 1; at < run.bytes.size(); at += names.back().size() + 2)
      names.emplace_back(&run.bytes[at]);
  }
  for (const std::string_view name : names) {
    if (name.starts_with('.')) hidden.push_back(name);
  }
}

int Listing::read_directory(const std::string& prefix, Pool& pool) {
  Run& first = runs_.emplace_back();
  bool is_split = false;
  const auto add = [&](std::string_view name, unsigned char type, off_t next) {
    const bool has_moved = next != first.stop;  // two names may have one hash
    first.add(name, type, next);
    is_split =
        first.count == kNamesAtOnce && has_moved && pool.threads() > 1 && is_hash(prefix, next);
    return !is_split;
  };
  std::optional<FileId> directory;
  const int code = list_directory(prefix, add, 0, &directory);
  if (directory) id = {{*directory, {}}};
  return is_split ? read_rest(prefix, first.stop, pool) : code;
}

FileRef Listing::file(std::string_view prefix, std::size_t index) const {
  if (!is_in_archive()) return {prefix, names[index]};
  const MemberFolder& folder = *found_.member->folder;
  const Member* const target =
      type_of(names[index]) == DT_LNK ? found_.archive->tree().find(folder, names[index]) : nullptr;
  return {prefix, names[index], target != nullptr ? target : folder.members[index]};
}

FoundMember Listing::find(const FileRef& file) const {
  if (file.member == nullptr) return {.unpacked_path = file.path()};
  return found_.child(*file.member, file.name);
}

bool Listing::has_above(const std::string& prefix, const std::string& name) const {
  if (!is_in_archive()) return id_of(prefix + "../" + name).has_value();
  const MemberFolder* const above = found_.member->folder->parent;
  if (above != nullptr) return found_.archive->tree().find(*above, name) != nullptr;
  return id_of(std::string(parent_of(prefix)) + name).has_value();
}

void Listing::Run::add(std::string_view name, unsigned char type, off_t next) {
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
  std::vector<Run> parts(count);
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
    if (runs_.back().stop < start_of(k + 1)) runs_.push_back(std::move(parts[k]));
  }
  return failure;
}

}  // namespace gridbfs::batch
