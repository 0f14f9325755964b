// Paths that lead through archives, such as tests.zip/data/1.in.
#pragma once

#include <deque>
#include <map>

#include "batch/archive/archive.hpp"

namespace gridbfs::batch {

/// An archive is known by the outermost file, and by the number of each archive on the way there.
using ArchiveId = std::pair<FileId, std::vector<std::size_t>>;

/// A file or a folder, and the archive that it lies in. On the disk it has only the path.
struct FoundMember {
  /// Returns a member of this folder, which has that name here.
  [[nodiscard]] FoundMember child(const Member& inner, std::string_view name) const;

  std::shared_ptr<const Archive> archive{};  ///< It keeps the member alive.
  const Member* member = nullptr;
  std::string unpacked_path{};  ///< with each archive on the way as a folder: tests/data/1.in
  ArchiveId archive_id{};
};

/// Opens the archives of a run, for any thread. Each is read once for as long as it is in use.
class Archives {
 public:
  explicit Archives(ArchiveRules rules = {}) : rules_(rules) {}

  /// Returns the top folder of the archive that is this file. Throws FileError.
  FoundMember top_of(const FoundMember& file, const std::string& path);

  /// Takes a path for which the system has given ENOTDIR. With a slash at its end, it names a
  /// folder or the top of an archive. Throws FileError.
  FoundMember find(const std::string& path);

 private:
  /// The place of one archive. It outlasts the members, which are read again if they are wanted
  /// again.
  struct Slot {
    std::mutex mutex;
    std::weak_ptr<const Archive> archive;
    std::exception_ptr failure;
    std::string failed_path;  ///< The message names it, and a link may give another.
    bool was_counted = false;
    ArchiveTotals totals;  ///< of an outermost archive
  };

  Slot& slot_of(const ArchiveId& id);
  std::shared_ptr<const Archive> open(const ArchiveId& id, const FoundMember& file,
                                      const std::string& path);

  ArchiveRules rules_;
  std::shared_ptr<StoreRoom> room_ = std::make_shared<StoreRoom>();
  std::mutex mutex_;
  std::map<ArchiveId, Slot> slots_;
  /// The last few stay open, since each folder of in.zip may ask for its answers in out.zip.
  std::deque<std::shared_ptr<const Archive>> recent_;
};

}  // namespace gridbfs::batch
