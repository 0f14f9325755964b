// One archive, read so far that any thread can open any of its members.
//
// A zip and a plain tar are only indexed, and their members are read where they lie. A packed tar
// and a 7z have no such way in, so one pass unpacks them into a store.
#pragma once

#include "batch/archive/member_store.hpp"
#include "batch/archive/member_tree.hpp"

namespace gridbfs::batch {

/// The packed bytes of the archives that are being read now. Any thread may look at it.
struct Unpacking {
  std::atomic<std::size_t> done = 0;
  std::atomic<std::size_t> total = 0;
  /// These tell of the inputs that a walk has found in the archives that had to be unpacked.
  std::atomic<std::size_t> inputs = 0;
  std::atomic<std::size_t> input_bytes = 0;
};

/// What holds for every archive of a run.
struct ArchiveRules {
  const std::atomic<bool>* stop = nullptr;
  Unpacking* progress = nullptr;
  bool may_start_thread = false;
  bool may_unpack = true;  ///< Otherwise an archive that needs a store is refused.
};

/// What an archive holds, together with the archives inside it. It has a limit.
struct ArchiveTotals {
  std::atomic<std::size_t> bytes = 0;
  std::atomic<std::size_t> members = 0;
};

class Archive {
 public:
  /// Reads it. Throws FileError, with the code ENOTDIR if nothing says that the file is an archive.
  Archive(std::unique_ptr<ByteSource> file, const ArchiveRules& rules,
          std::shared_ptr<StoreRoom> room, ArchiveTotals& totals);

  [[nodiscard]] const MemberTree& tree() const { return tree_; }
  /// Returns true if its members could not be read where they lay.
  [[nodiscard]] bool was_unpacked() const { return !file_; }

 private:
  class Loader;

  MemberTree tree_;
  MemberStore store_;
  std::unique_ptr<ByteSource> file_;  ///< if members are read from it
};

}  // namespace gridbfs::batch
