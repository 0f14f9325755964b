// batch/archive reads compressed files (gzip, zstd, xz, bzip2) and archives (zip, tar, 7z) as byte
// sources and directory trees.
//
// An Archive is loaded far enough that any thread can open any of its members. A zip and a plain
// tar are only indexed, and their members are read in place. A compressed tar and a 7z have no
// random access, so one pass extracts them into a MemberStore.
#pragma once

#include "batch/archive/member_store.hpp"
#include "batch/archive/member_tree.hpp"

namespace gridbfs::batch {

/// Progress of the archives that are being loaded, in compressed bytes. Any thread may read it.
struct ExtractionProgress {
  std::atomic<std::size_t> done = 0;
  std::atomic<std::size_t> total = 0;
  /// The inputs that the directory walk has found in extracted archives, and their size.
  std::atomic<std::size_t> inputs = 0;
  std::atomic<std::size_t> input_bytes = 0;
};

/// The settings that all archives of a run share.
struct ArchiveOptions {
  const std::atomic<bool>* stop = nullptr;
  ExtractionProgress* progress = nullptr;
  bool may_start_thread = false;
  bool may_extract = true;  ///< If false, an archive that needs extracting is rejected.
};

/// The size of an archive, including nested archives. Both totals are limited.
struct ArchiveTotals {
  std::atomic<std::size_t> bytes = 0;
  std::atomic<std::size_t> members = 0;
};

class Archive {
 public:
  /// Loads the archive. Throws FileError, with the code ENOTDIR if neither the signature nor the
  /// name marks the file as an archive.
  Archive(std::unique_ptr<ByteSource> file, const ArchiveOptions& rules,
          std::shared_ptr<StoreSpace> space, ArchiveTotals& totals);

  [[nodiscard]] const MemberTree& tree() const { return tree_; }
  /// Returns true if the members could not be read in place.
  [[nodiscard]] bool was_extracted() const { return !file_; }

 private:
  class Loader;

  MemberTree tree_;
  MemberStore store_;
  std::unique_ptr<ByteSource> file_;  ///< null unless members are read in place
};

}  // namespace gridbfs::batch
