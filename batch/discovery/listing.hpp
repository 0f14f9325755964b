// The names in a directory, or in a directory of an archive.
#pragma once

#include "batch/discovery/natural_order.hpp"
#include "batch/reading/open.hpp"

namespace gridbfs::batch {

/// The identity of a directory, whichever path leads to it.
struct DirectoryId {
  auto operator<=>(const DirectoryId&) const = default;

  ArchiveId container;     ///< its archive, or on disk its own device and inode
  std::size_t number = 0;  ///< the member number, in an archive
};

class Listing {
 public:
  Listing() = default;
  /// Reads a directory on disk. A failure sets `error`.
  Listing(const std::string& prefix, Pool& pool);
  /// Reads a directory in an archive, or the root of the archive that the target is.
  Listing(const std::string& prefix, const Target& target, ArchiveCache& archives);
  Listing(const Listing&) = delete;

  /// Each name is stored between its d_type and a NUL.
  static unsigned char type_of(std::string_view name) { return name.data()[-1]; }

  /// Returns true if several threads have read the directory, each a range of the names.
  [[nodiscard]] bool was_split() const { return segments_.size() > 1; }

  /// Returns one of `names` as something that can be opened. `prefix` is the directory's.
  [[nodiscard]] FileRef file(std::string_view prefix, std::size_t index) const;
  [[nodiscard]] bool is_in_archive() const { return found_.member != nullptr; }
  /// Resolves a subdirectory or an archive among `names`, so that it can be listed in turn.
  [[nodiscard]] FoundMember find(const FileRef& file) const;
  /// Returns true if the parent directory holds that name.
  [[nodiscard]] bool parent_contains(const std::string& prefix, const std::string& name) const;
  /// Returns the members, if the directory lies in an archive that had to be extracted.
  [[nodiscard]] const MemberDirectory* extracted_members() const {
    return is_in_archive() && found_.archive->was_extracted() ? found_.member->directory : nullptr;
  }

  std::vector<std::string_view> names;
  std::vector<std::string_view> hidden;  ///< those of the names that start with a dot
  std::optional<DirectoryId> id;
  std::exception_ptr error;  ///< a FileError

 private:
  /// Entries that one thread has read in sequence.
  struct Segment {
    void add(std::string_view name, unsigned char type, off_t next);

    std::string bytes;
    std::size_t count = 0;
    off_t stop = 0;  ///< the position of the entry after them
  };

  // These two return 0, or the errno that ended the listing.
  int read_directory(const std::string& prefix, Pool& pool);
  int read_rest(const std::string& prefix, off_t from, Pool& pool);
  void collect_names();

  FoundMember found_;  ///< if it lies in an archive
  std::vector<Segment> segments_;
};

}  // namespace gridbfs::batch
