// What the command line says about the dataset. It is complete before any directory is listed, so
// no role and no pairing depends on the order of the walk.
#pragma once

#include <deque>
#include <map>
#include <set>

#include "batch/discovery/directory_path.hpp"
#include "batch/discovery/glob.hpp"
#include "batch/discovery/listing.hpp"
#include "gridbfs/batch.hpp"

namespace gridbfs::batch {

inline bool writes_answers(const BatchOptions& options) {
  return !options.out.empty() && !options.check;
}

/// A path on the command line.
struct Argument : FileRef {
  enum class Kind : std::uint8_t { input, directory, archive };

  Kind kind = Kind::input;
  Target target{};
  std::size_t number = 0;  ///< Two spellings of one input have the same. It is 0 for the others.
};

class Arguments {
 public:
  /// The number of each input that is named in one directory.
  using NamedInputs = std::map<std::string_view, std::size_t>;

  /// Throws UsageError, and FileError if a path does not exist.
  Arguments(const BatchOptions& its_options, ArchiveCache& archives, Pool& pool);

  [[nodiscard]] bool pairs_answers() const { return options.check || !options.out.empty(); }
  /// Returns the way to a directory from each argument that holds it.
  [[nodiscard]] std::vector<std::string_view> paths_from_roots(std::string_view absolute) const;
  [[nodiscard]] const NamedInputs* named_in(const std::optional<DirectoryId>& directory) const;
  [[nodiscard]] bool names_inputs() const { return !named_.empty(); }
  /// Returns true for a file that is named as an input, through any link.
  [[nodiscard]] bool is_named(FileId id) const { return named_ids_.contains(id); }
  /// Where only files are named, their neighbours matter only if they may be of the same test.
  [[nodiscard]] bool is_relevant(std::string_view name) const;
  /// Makes the files of that test relevant.
  void add_relevant(std::string_view name);

  const BatchOptions& options;
  std::vector<Argument> all;  ///< in natural order
  std::deque<Glob> globs;

  /// --out mirrors the deepest directory that holds all the arguments. It is absolute.
  std::string root;
  /// Archives in this directory and below it can share answer files with the arguments. It is the
  /// root's parent, or that of the archive in which the root lies.
  std::string top;
  /// The directory of --out, unless that is the root itself.
  std::optional<DirectoryPath> separate_output;

 private:
  void add(const std::string& path, ArchiveCache& archives);
  void find_root();
  void check_output_options() const;

  std::set<std::string, std::less<>> roots_;  ///< the named directories and archives, absolute
  std::map<std::string_view, std::optional<DirectoryId>> parent_ids_;
  std::map<DirectoryId, NamedInputs> named_;
  std::set<FileId> named_ids_;
  std::set<std::uint64_t> relevant_keys_;
};

/// Returns the directory in which an input lies, or which a directory or an archive is, as if every
/// archive on the way had been extracted into a directory of its name.
DirectoryPath extracted_path(const Argument& argument);

}  // namespace gridbfs::batch
