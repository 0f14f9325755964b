// The members of an archive, arranged as the folders that unpacking would make.
#pragma once

#include <memory_resource>
#include <unordered_map>

#include "batch/archive/archive_reader.hpp"
#include "batch/archive/decompressed_source.hpp"

namespace gridbfs::batch {

struct MemberFolder;

struct Member {
  /// Returns a file's bytes. A link gives the error of one that leads nowhere.
  [[nodiscard]] std::unique_ptr<ByteSource> open(std::string path) const;
  [[nodiscard]] std::size_t size() const { return checksum ? checksum->size : bytes.size; }

  MemberKind kind = MemberKind::file;
  Packing packing = Packing::none;  ///< A zip's member stays packed until it is read.
  std::optional<Checksum> checksum{};
  Extent bytes{};
  std::string_view name{};    ///< in its folder
  std::string_view target{};  ///< of a link
  MemberFolder* folder = nullptr;
  std::size_t number = 0;  ///< It is unique in the archive, and the same each time that is read.
};

struct MemberFolder {
  MemberFolder(const Member& own, const MemberFolder* its_parent, std::pmr::memory_resource& memory)
      : self(&own), parent(its_parent), members(&memory), by_name(&memory) {}

  const Member* self;
  const MemberFolder* parent;  ///< null at the top
  std::pmr::vector<const Member*> members;
  std::pmr::unordered_map<std::string_view, const Member*> by_name;
};

class MemberTree {
 public:
  /// `path` is the archive's, for messages.
  explicit MemberTree(std::string path);
  MemberTree(const MemberTree&) = delete;

  /// Adds a member, and the folders above it. A name cannot lead outside: a slash at its start, and
  /// the parts "." and "..", are dropped. Throws FileError if a different member has that name.
  void add(std::string_view name, Member member);

  [[nodiscard]] const Member& top() const { return top_; }
  /// Returns the members so far, with the folders that have no header of their own.
  [[nodiscard]] std::size_t size() const { return size_; }

  /// Returns the member that a path leads to from a folder, through any links. Returns null if
  /// there is none, or if the way leaves the archive.
  [[nodiscard]] const Member* find(const MemberFolder& from, std::string_view path) const;

 private:
  void make_folder(Member& member, const MemberFolder* parent);
  const Member* place(MemberFolder& folder, std::string_view name, const Member& member);
  [[nodiscard]] bool is_repeat(const Member& old, const Member& member) const;
  const Member* follow(const MemberFolder& from, std::string_view path, int& links_left) const;
  std::string_view copy_of(std::string_view text);

  std::string path_;
  std::pmr::monotonic_buffer_resource
      memory_;  ///< It holds all the folders, and frees them at once.
  Member top_{MemberKind::folder};
  std::size_t size_ = 0;
  std::string last_prefix_;  ///< of the last member's name
  MemberFolder* last_folder_ = nullptr;
};

}  // namespace gridbfs::batch
