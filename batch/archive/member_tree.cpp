#include "batch/archive/member_tree.hpp"

#include <cerrno>
#include <climits>

#include "batch/archive/archive_error.hpp"

namespace gridbfs::batch {
namespace {

/// Linux follows at most this many symbolic links in one path.
constexpr int kMaxLinks = 40;

/// Removes the first component from a path, and returns it.
std::string_view take_component(std::string_view& path) {
  const std::string_view component = path.substr(0, path.find('/'));
  path.remove_prefix(std::min(component.size() + 1, path.size()));
  return component;
}

/// Like `take_component`, but skips empty components, "." and "..". Returns "" if no name is left.
std::string_view take_name(std::string_view& path) {
  while (!path.empty()) {
    const std::string_view component = take_component(path);
    if (!component.empty() && component != "." && component != "..") return component;
  }
  return {};
}

std::string normalized_member_path(std::string_view path) {
  std::string normalized;
  for (std::string_view name = take_name(path); !name.empty(); name = take_name(path))
    normalized.append(name).append("/");
  return normalized.substr(0, normalized.size() - 1);
}

bool is_link(const Member& member) {
  return member.kind == MemberKind::symbolic_link || member.kind == MemberKind::hard_link;
}

}  // namespace

std::unique_ptr<ByteSource> Member::open(std::string path) const {
  if (kind != MemberKind::file)
    throw FileError(path, "read", directory != nullptr ? EISDIR : ENOENT);
  auto stored = std::make_unique<ExtentSource>(std::move(path), bytes);
  if (!checksum) return stored;
  return decompress_zip_member(std::move(stored), format, *checksum);
}

MemberTree::MemberTree(std::string path) : path_(std::move(path)) {
  make_directory(root_, nullptr);
}

void MemberTree::add(std::string_view name, Member member) {
  if (name.size() >= PATH_MAX || member.target.size() >= PATH_MAX || contains(name, '\0'))
    throw ArchiveError(path_, "a member has a name that no file can have");
  std::string target;
  if (member.kind == MemberKind::hard_link) {
    // A hard link's target is relative to the root. tar links a file to itself if it is given
    // twice.
    target = normalized_member_path(member.target);
    member.target = target;
    if (target == normalized_member_path(name) && find(*root_.directory, target) != nullptr) return;
  }
  // Consecutive members mostly share a directory, so the last lookup is cached.
  const bool has_last_prefix = last_directory_ != nullptr && prefix_of(name) == last_prefix_;
  MemberDirectory* directory = has_last_prefix ? last_directory_ : root_.directory;
  std::string_view rest = name.substr(has_last_prefix ? last_prefix_.size() : 0);
  std::string_view component = take_name(rest);
  if (component.empty() && member.kind != MemberKind::directory)
    throw ArchiveError(path_, "a member has no name");
  while (!component.empty()) {
    const std::string_view so_far(name.data(), component.data() + component.size());
    if (!has_last_prefix && so_far == name) {
      last_prefix_ = prefix_of(name);
      last_directory_ = directory;
    }
    const std::string_view next = take_name(rest);
    const Member* const inserted = insert(*directory, component, next.empty() ? member : root_);
    if (inserted == nullptr)
      throw ArchiveError(path_, fmt::format("two different members are called {}", so_far));
    directory = inserted->directory;
    component = next;
  }
}

void MemberTree::make_directory(Member& member, const MemberDirectory* parent) {
  member.directory = std::pmr::polymorphic_allocator<>(&memory_).new_object<MemberDirectory>(
      member, parent, memory_);
}

/// Inserts a copy of the member, unless the directory has an identical one. Returns null if the
/// directory has a different member of that name.
const Member* MemberTree::insert(MemberDirectory& directory, std::string_view name,
                                 const Member& member) {
  const auto old = directory.by_name.find(name);
  if (old != directory.by_name.end())
    return is_duplicate(*old->second, member) ? old->second : nullptr;
  Member& fresh = *std::pmr::polymorphic_allocator<>(&memory_).new_object<Member>(member);
  fresh.name = copy_of(name);
  fresh.target = copy_of(member.target);
  if (fresh.kind == MemberKind::directory) make_directory(fresh, &directory);
  directory.members.push_back(&fresh);
  directory.by_name.emplace(fresh.name, &fresh);
  ++size_;
  fresh.number = size_;
  return &fresh;
}

bool MemberTree::is_duplicate(const Member& old, const Member& member) const {
  if (old.kind != member.kind || old.target != member.target) return false;
  return old.kind != MemberKind::file || have_same_bytes(*old.open(path_), *member.open(path_));
}

const Member* MemberTree::find(const MemberDirectory& from, std::string_view path) const {
  int links_left = kMaxLinks;
  return follow(from, path, links_left);
}

const Member* MemberTree::follow(const MemberDirectory& from, std::string_view path,
                                 int& links_left) const {
  if (path.empty() || path.starts_with('/')) return nullptr;
  const Member* member = from.self;
  while (!path.empty()) {
    if (member == nullptr || member->directory == nullptr) return nullptr;
    const MemberDirectory& directory = *member->directory;
    const std::string_view component = take_component(path);
    if (component.empty() || component == ".") continue;
    if (component == "..") {
      member = directory.parent != nullptr ? directory.parent->self : nullptr;
      continue;
    }
    const auto found = directory.by_name.find(component);
    if (found == directory.by_name.end()) return nullptr;
    member = found->second;
    if (!is_link(*member)) continue;
    if (links_left == 0) return nullptr;
    --links_left;
    const MemberDirectory& start =
        member->kind == MemberKind::hard_link ? *root_.directory : directory;
    member = follow(start, member->target, links_left);
  }
  return member;
}

std::string_view MemberTree::copy_of(std::string_view text) {
  if (text.empty()) return {};
  char* const copy = static_cast<char*>(memory_.allocate(text.size(), 1));
  return {copy, text.copy(copy, text.size())};
}

}  // namespace gridbfs::batch
