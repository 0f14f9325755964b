#pragma once

#include "batch/discovery/classifier.hpp"

namespace gridbfs::batch {

/// A classified directory, and the path by which it was reached.
struct OpenDirectory {
  [[nodiscard]] FileRef file(std::size_t index) const { return data->file(path.prefix, index); }

  DirectoryPath path;
  std::shared_ptr<const Directory> data;  ///< It is empty if nothing is there.
};

/// Lists and classifies directories, for any thread. Pairing asks for directories that the walk
/// asks for too, so one that is in use, or was a moment ago, is shared.
class Directories {
 public:
  Directories(const Arguments& its_arguments, ArchiveCache& archives, Pool& its_pool);

  /// For the walk, which knows what the path leads to.
  OpenDirectory open(DirectoryPath path, const Target& target);
  /// Follows the path, which may lead through archives.
  OpenDirectory find(DirectoryPath path, Purpose purpose = Purpose::dataset);
  /// Returns nothing if the path leads to no directory.
  std::optional<Target> target_of(const DirectoryPath& path);
  /// Keeps a directory for the rest of the run, since many archives may be compared with it.
  void pin(const OpenDirectory& directory);

  /// Returns the directories in archives whose files would lie at `path`, if every archive were
  /// extracted into a directory of its name. They may not exist.
  std::vector<DirectoryPath> archived_as(const DirectoryPath& path);

  const Arguments& arguments;
  Pool& pool;

 private:
  struct Slot {
    std::mutex mutex;
    std::weak_ptr<const Directory> directory;
  };

  std::unique_ptr<Directory> load(const DirectoryPath& path, const Target& target, Purpose purpose);
  std::shared_ptr<const Directory> load_shared(const DirectoryPath& path, const Target& target,
                                               Purpose purpose);
  bool is_in_answer_directory(const DirectoryPath& path);
  bool has_input_twin(const DirectoryPath& path);

  ArchiveCache& archives_;
  Budget kept_bytes_;
  std::mutex mutex_;
  std::array<std::unordered_map<std::string, Slot>, 3> slots_;  ///< for each purpose, by path
  std::deque<std::shared_ptr<const Directory>> recent_;
  std::set<std::shared_ptr<const Directory>> pinned_;
  std::map<std::string, bool> has_input_twin_;
};

}  // namespace gridbfs::batch
