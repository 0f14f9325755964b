#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "batch/io/file.hpp"

namespace gridbfs::batch {

/// A directory's path, and the memory behind the names of its entries.
struct Folder {
  std::string prefix;
  std::string names;  ///< each ends in a NUL
};

struct InputFile {
  std::shared_ptr<const Folder> folder;
  const char* name = nullptr;
  bool regular = true;  ///< false for a pipe or device that was named
  bool named = false;   ///< by the caller, not found in a directory
  int error = 0;        ///< the errno of a directory that cannot be listed

  [[nodiscard]] std::string path() const { return folder->prefix + name; }
};

struct InputFilter {
  std::vector<std::string> globs{};    ///< if any, they pick the inputs instead of the layouts
  std::string ext{};                   ///< an ending that marks answers
  std::vector<std::string> exclude{};  ///< the paths of files to pass over
};

/// The inputs under some paths, in natural order. It holds the listings of the directories that it
/// is in and nothing else, so its memory does not grow with the tree.
class Walker {
 public:
  /// Throws FileError if a path does not exist.
  Walker(const std::vector<std::string>& paths, InputFilter filter);

  std::optional<InputFile> next();
  /// Walks to the end.
  std::size_t count();

  [[nodiscard]] std::size_t skipped() const { return skipped_; }

 private:
  enum class Kind : std::uint8_t { file, stream, directory, linked_directory };

  struct Entry {
    std::uint32_t name;  ///< its offset in Folder::names
    Kind kind;
  };

  struct Level {
    std::shared_ptr<const Folder> folder;
    std::vector<Entry> entries;
    std::size_t next = 0;
    std::optional<FileId> id;
  };

  struct Root {
    std::string path;
    Kind kind;
  };

  std::optional<InputFile> enter(const std::string& path, bool linked);
  [[nodiscard]] std::optional<Kind> classify(const std::string& prefix, std::string_view name,
                                             unsigned char type) const;
  [[nodiscard]] bool is_input(const std::string& prefix, std::string_view name) const;

  InputFilter filter_;
  std::vector<Root> roots_;  ///< the next one last
  std::vector<Level> levels_;
  std::set<FileId> linked_;  ///< the directories that a link has led to
  std::size_t skipped_ = 0;
};

/// The error for paths that hold no input.
std::runtime_error no_input_error(const Walker& walker);

}  // namespace gridbfs::batch
