// The members of an archive, arranged as the directory tree that extracting would create.
#pragma once

#include <memory_resource>
#include <unordered_map>

#include "batch/archive/archive_reader.hpp"
#include "batch/archive/decompressed_source.hpp"

namespace gridbfs::batch {

struct MemberDirectory;

struct Member {
  /// Returns a file's contents. For a link, it throws the error of a dangling link.
  [[nodiscard]] std::unique_ptr<ByteSource> open(std::string path) const;
  [[nodiscard]] std::size_t size() const { return checksum ? checksum->size : bytes.size; }

  MemberKind kind = MemberKind::file;
  FileFormat format = FileFormat::none;  ///< A zip member stays compressed until it is read.
  std::optional<Checksum> checksum{};
  Extent bytes{};
  std::string_view name{};    ///< in its directory
  std::string_view target{};  ///< of a link
  MemberDirectory* directory = nullptr;
  std::size_t number = 0;  ///< unique in the archive, and stable across reloads
};

struct MemberDirectory {
  MemberDirectory(const Member& its_member, const MemberDirectory* its_parent,
                  std::pmr::memory_resource& memory)
      : self(&its_member), parent(its_parent), members(&memory), by_name(&memory) {}

  const Member* self;
  const MemberDirectory* parent;  ///< null at the root
  std::pmr::vector<const Member*> members;
  std::pmr::unordered_map<std::string_view, const Member*> by_name;
};

class MemberTree {
 public:
  /// `path` is the archive's, for messages.
  explicit MemberTree(std::string path);
  MemberTree(const MemberTree&) = delete;

  /// Adds a member and its parent directories. A name cannot escape the archive (path traversal): a
  /// leading slash and the components "." and ".." are dropped. Throws FileError if a different
  /// member has that name.
  void add(std::string_view name, Member member);

  [[nodiscard]] const Member& root() const { return root_; }
  /// Returns the number of members, including directories that have no header of their own.
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Resolves a path relative to a directory, following links. Returns null if there is no such
  /// member, or if the path leaves the archive.
  [[nodiscard]] const Member* find(const MemberDirectory& from, std::string_view path) const;

 private:
  void make_directory(Member& member, const MemberDirectory* parent);
  const Member* insert(MemberDirectory& directory, std::string_view name, const Member& member);
  [[nodiscard]] bool is_duplicate(const Member& old, const Member& member) const;
  const Member* follow(const MemberDirectory& from, std::string_view path, int& links_left) const;
  std::string_view copy_of(std::string_view text);

  std::string path_;
  std::pmr::monotonic_buffer_resource memory_;  ///< the arena for all members
  Member root_{MemberKind::directory};
  std::size_t size_ = 0;
  std::string last_prefix_;  ///< of the last member's name
  MemberDirectory* last_directory_ = nullptr;
};

}  // namespace gridbfs::batch
