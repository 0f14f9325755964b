// This directory finds the tests under some paths and pairs inputs with answers (classifier.hpp,
// then pairing.hpp). The walk yields each input once, in natural order. Workers list, classify and
// pair the directories ahead of the walk. The main thread does only what depends on the order,
// which is to enter each directory once. So no result depends on timing.
#pragma once

#include "batch/discovery/walked_directory.hpp"
#include "batch/reading/file_reader.hpp"

namespace gridbfs::batch {

struct InputFile {
  std::shared_ptr<const Entry> entry;        ///< shares ownership of its directory
  std::shared_ptr<const ReadError> error{};  ///< set if discovery has rejected the file
};

using Chunk = std::vector<InputFile>;

/// A depth-first traversal. It holds the listings of the current path and of a few directories for
/// each thread. Of a finished directory it keeps only the path and the identity.
class Walk {
 public:
  /// Throws std::invalid_argument for bad options, and FileError if a path does not exist.
  Walk(BatchOptions options, Pool& pool, ArchiveOptions archive_rules = {});

  /// Yields the files of the shard. Throws std::runtime_error if the paths hold no input.
  void for_each_file(const std::function<void(InputFile&&)>& take);
  /// Does the same in chunks of up to `max_files` files. The first chunks are small so that results
  /// come at once, and the last so that all threads end together.
  void for_each_chunk(std::size_t max_files, const std::function<void(Chunk&&)>& take);

  [[nodiscard]] const Arguments& arguments() const { return arguments_; }
  /// Returns the counts of skipped files, `all_shards` and `stopped`.
  [[nodiscard]] const BatchSummary& summary() const { return summary_; }

 private:
  struct Subtree;

  [[nodiscard]] Subtree list(const WalkedDirectory& parent, const Entry& entry,
                             std::size_t max_below) const;
  void visit(Subtree& tree);
  void enter(const std::shared_ptr<const WalkedDirectory>& parent, const Entry& entry,
             Subtree& tree);
  bool is_new(const Entry& entry, const std::optional<DirectoryId>& id);
  void visit_file(const std::shared_ptr<const WalkedDirectory>& directory, const Entry& entry);
  void add(InputFile file);
  void add_orphans_elsewhere();
  void count_skipped(std::size_t count, std::span<const std::string> first);
  [[nodiscard]] std::string unmatched_globs() const;
  void count_all_shards();
  [[nodiscard]] bool should_continue();

  BatchOptions options_;
  ArchiveCache archives_;
  Arguments arguments_;
  mutable Directories directories_;
  std::shared_ptr<WalkedDirectory> paths_;

  ExtractionProgress* progress_ = nullptr;
  std::function<void(InputFile&&)> yield_;
  std::size_t files_ = 0;
  std::size_t first_ = 0;  ///< The shard is the half-open range of files from here to `end_`.
  std::size_t end_ = std::numeric_limits<std::size_t>::max();
  std::vector<std::optional<DirectoryId>> ancestors_;
  std::set<DirectoryId> linked_;  ///< the directories that a link has led to
  std::set<DirectoryId> walked_;  ///< the directories that need no second visit
  std::set<std::size_t> named_;   ///< the numbers of the named inputs that have been met
  std::size_t extracted_ = 0;     ///< archive members that were skipped for their extracted copies
  /// The directories that found orphans in other directories, which the walk may still come to.
  std::vector<std::shared_ptr<const WalkedDirectory>> with_orphans_;
  BatchSummary summary_;
};

}  // namespace gridbfs::batch
