// Paths that lead through archives, such as tests.zip/data/1.in.
#pragma once

#include <deque>
#include <map>

#include "batch/archive/archive.hpp"

namespace gridbfs::batch {

/// Identifies an archive by the outermost file and the member number of each nested archive.
using ArchiveId = std::pair<FileId, std::vector<std::size_t>>;

/// A file or directory, and the archive that contains it. Outside an archive, only the path is set.
struct FoundMember {
  /// Returns the member `inner` of this directory, under the given name.
  [[nodiscard]] FoundMember child(const Member& inner, std::string_view name) const;

  std::shared_ptr<const Archive> archive{};  ///< keeps the member alive
  const Member* member = nullptr;
  std::string path_as_extracted{};  ///< with archives as directories: tests/data/1.in
  ArchiveId archive_id{};
};

/// A thread-safe cache of a run's archives. Each is loaded once for as long as it is in use.
class ArchiveCache {
 public:
  explicit ArchiveCache(ArchiveOptions rules = {}) : rules_(rules) {}

  /// Opens the file as an archive, and returns its root directory. Throws FileError.
  FoundMember root_of(const FoundMember& file, const std::string& path);

  /// Resolves a path for which the system has returned ENOTDIR. With a trailing slash, the path
  /// names a directory or the root of an archive. Throws FileError.
  FoundMember find(const std::string& path);

 private:
  /// The cache entry of one archive. It outlives the archive, which is reloaded if needed again.
  struct Slot {
    std::mutex mutex;
    std::weak_ptr<const Archive> archive;
    std::exception_ptr failure;
    std::string failed_path;  ///< The error names this path; a link may give another.
    bool was_counted = false;
    ArchiveTotals totals;  ///< of an outermost archive
  };

  Slot& slot_of(const ArchiveId& id);
  std::shared_ptr<const Archive> open(const ArchiveId& id, const FoundMember& file,
                                      const std::string& path);

  ArchiveOptions rules_;
  std::shared_ptr<StoreSpace> space_ = std::make_shared<StoreSpace>();
  std::mutex mutex_;
  std::map<ArchiveId, Slot> slots_;
  /// The most recent archives stay open, since each directory of in.zip may look for its answers in
  /// out.zip.
  std::deque<std::shared_ptr<const Archive>> recent_;
};

}  // namespace gridbfs::batch
