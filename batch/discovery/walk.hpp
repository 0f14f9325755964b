// Test discovery: the inputs under some paths, each once and in natural order. Workers list,
// classify and pair the directories ahead of the walk. The caller does only what depends on the
// order, which is to enter each directory once. So no result depends on timing.
#pragma once

#include "batch/discovery/walked_directory.hpp"
#include "batch/reading/file_reader.hpp"

namespace gridbfs::batch {

struct InputFile {
  std::shared_ptr<const Entry> entry;        ///< it keeps its folder alive
  std::shared_ptr<const Refusal> refusal{};  ///< if it is refused unread
};

using Chunk = std::vector<InputFile>;

/// Its memory grows with the folders that it is in and with the threads. Of a folder that it has
/// left, it keeps only the path and the identity.
class Walk {
 public:
  /// Throws std::invalid_argument for bad options, and FileError if a path does not exist.
  Walk(BatchOptions options, Pool& pool, ArchiveRules archive_rules = {});

  /// Hands over the files of the shard. Throws std::runtime_error if the paths hold no input.
  void for_each_file(const std::function<void(InputFile&&)>& take);
  /// Does the same in chunks of up to `most` files. The first chunks are small so that results come
  /// at once, and the last so that all threads end together.
  void for_each_chunk(std::size_t most, const std::function<void(Chunk&&)>& take);

  [[nodiscard]] const Arguments& arguments() const { return arguments_; }
  /// It holds what was skipped and `all_shards`, and `stopped` if the walk was cut
  /// short.
  [[nodiscard]] const BatchSummary& summary() const { return summary_; }

 private:
  struct Subtree;

  [[nodiscard]] Subtree list(const Folder& parent, const Entry& entry, std::size_t folders) const;
  void visit(Subtree& tree);
  void enter(const std::shared_ptr<const Folder>& parent, const Entry& entry, Subtree& tree);
  bool is_new(const Entry& entry, const std::optional<FolderId>& id);
  void meet(const std::shared_ptr<const Folder>& folder, const Entry& entry);
  void add(InputFile file);
  void add_orphans_elsewhere();
  void count_skipped(std::size_t count, std::span<const std::string> first);
  [[nodiscard]] std::string unmatched_globs() const;
  void count_all_shards();
  [[nodiscard]] bool goes_on();

  BatchOptions options_;
  Archives archives_;
  Arguments arguments_;
  mutable Directories directories_;
  std::shared_ptr<Folder> paths_;

  Unpacking* progress_ = nullptr;
  std::function<void(InputFile&&)> take_;
  std::size_t files_ = 0;
  std::size_t first_ = 0;  ///< the shard has the files from this one up to `end_`
  std::size_t end_ = std::numeric_limits<std::size_t>::max();
  std::vector<std::optional<FolderId>> ancestors_;
  std::set<FolderId> linked_;    ///< the folders that a link has led to
  std::set<FolderId> walked_;    ///< and those that have given inputs
  std::set<std::size_t> named_;  ///< the numbers of the named inputs that have been met
  std::size_t extracted_ = 0;
  /// The folders that found orphans in other directories, which the walk may still come to.
  std::vector<std::shared_ptr<const Folder>> with_orphans_;
  BatchSummary summary_;
};

}  // namespace gridbfs::batch
