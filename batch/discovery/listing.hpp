// The names in a directory, or in a directory of an archive.
#pragma once

#include "batch/parallel/pool.hpp"
#include "batch/reading/open.hpp"

namespace gridbfs::batch {

/// A thread takes this many names of a large directory at a time.
inline constexpr std::size_t kNamesAtOnce = 512;

/// Returns the indices of `names` in natural order: runs of digits compare as numbers, so 2 comes
/// before 10. A slash comes before any other byte, so a directory's files stay together.
std::vector<std::size_t> natural_order(std::span<const std::string_view> names, Pool& pool);

/// What makes two paths the same folder.
struct FolderId {
  auto operator<=>(const FolderId&) const = default;

  ArchiveId holder;        ///< A directory is its own.
  std::size_t number = 0;  ///< of a folder in an archive
};

class Listing {
 public:
  Listing() = default;
  /// Reads a directory. One that cannot be read has an `error`.
  Listing(const std::string& prefix, Pool& pool);
  /// Reads a folder in an archive, or the top of the archive that the target is.
  Listing(const std::string& prefix, const Target& target, Archives& archives);
  Listing(const Listing&) = delete;

  /// Each name is stored between its d_type and a NUL.
  static unsigned char type_of(std::string_view name) { return name.data()[-1]; }

  /// Returns true if several threads have read it, each a range of the names.
  [[nodiscard]] bool was_split() const { return runs_.size() > 1; }

  /// Returns one of `names` as something that can be opened. `prefix` is the directory's.
  [[nodiscard]] FileRef file(std::string_view prefix, std::size_t index) const;
  [[nodiscard]] bool is_in_archive() const { return found_.member != nullptr; }
  /// Returns what one of its files leads to, for the listing of that.
  [[nodiscard]] FoundMember find(const FileRef& file) const;
  /// Returns true if the folder above it holds that name.
  [[nodiscard]] bool has_above(const std::string& prefix, const std::string& name) const;
  /// Returns its members, if it lies in an archive that had to be unpacked.
  [[nodiscard]] const MemberFolder* unpacked_members() const {
    return is_in_archive() && found_.archive->was_unpacked() ? found_.member->folder : nullptr;
  }

  std::vector<std::string_view> names;
  std::vector<std::string_view> hidden;  ///< those of the names that start with a dot
  std::optional<FolderId> id;
  std::exception_ptr error;  ///< a FileError

 private:
  /// Entries that were read one after another.
  struct Run {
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
  std::vector<Run> runs_;
};

}  // namespace gridbfs::batch
