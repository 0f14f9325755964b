// Stage 1 of test discovery: each file gets its role from its path and its own contents. No other
// file has a say, except that names filter the list (hidden files, packages, --glob and the like).
//
//     the path says       it looks like an input     it does not
//     answer              answer, unopened           answer, unopened
//     perhaps an answer   input                      answer
//     input               input, unopened            input; a .txt with no values is skipped
//     nothing             input                      skipped
#pragma once

#include <mutex>
#include <unordered_set>

#include "batch/discovery/arguments.hpp"
#include "batch/discovery/names.hpp"
#include "batch/discovery/packages.hpp"
#include "batch/parallel/budget.hpp"

namespace gridbfs::batch {

enum class FileRole : std::uint8_t {
  input,
  answer,
  directory,
  linked_directory,
  archive,
  // These two may stand for a test that cannot be solved.
  broken_link,
  unsupported_format,
  skipped,
};

struct ClassifiedFile {
  FileRole role = FileRole::skipped;
  /// An input that this run does not select still owns its answers, and an answer can be owned.
  bool is_selected = false;
  /// Its name or its contents make it an unlikely answer. Without an owner it counts as skipped.
  bool is_doubtful = false;
};

/// Why a directory is classified.
enum class Purpose : std::uint8_t {
  dataset,
  output,      ///< In a separate output directory, every file is perhaps an answer.
  names_only,  ///< Only its archives are of interest, so no file is opened.
};

/// A listing, with the role of each name. It never changes, so threads can share it.
class Directory {
 public:
  /// The arguments are those of a Listing.
  template <class... Source>
  explicit Directory(std::in_place_t /*tag*/, Source&&... source) : listing(source...) {}

  /// Returns file `index`, with its bytes if they were kept. `prefix` must outlive the result.
  [[nodiscard]] FileRef file(std::string_view prefix, std::size_t index) const;
  /// Returns the files that have that test_key. Their indices are in `SortKey::index`.
  [[nodiscard]] std::span<const SortKey> with_key(std::uint64_t key, Pool& pool) const;
  /// Returns the index of a name that is no answer's.
  [[nodiscard]] std::optional<std::size_t> index_of(std::string_view name, Pool& pool) const;

  Listing listing;
  std::vector<ClassifiedFile> files{};  ///< one for each name
  /// The archives' names, by the directory that extracting would make of each.
  std::map<std::string_view, std::set<std::string_view>> archives{};

 private:
  friend class Classifier;

  std::string_view ext_;
  /// A small file that had to be opened is kept, so that solving or judging it needs no second
  /// read.
  std::vector<std::string> bytes_;
  std::vector<Budget::Reservation> reservations_;
  mutable std::once_flag indexed_;
  mutable std::vector<SortKey> by_key_;
};

/// Gives the files of one directory their roles.
class Classifier {
 public:
  /// `in_answer_directory` says that the files lie in a directory such as out/, beside an in/.
  Classifier(Directory& directory, const DirectoryPath& path, Purpose purpose,
             bool in_answer_directory, const Arguments& arguments);

  /// The bytes that are kept count against `budget`.
  void classify(Pool& pool, Budget& budget);

 private:
  /// A file whose contents have to decide.
  struct Undecided {
    std::size_t index;
    NameHint hint;
  };

  // These two return the name's hint if the contents have to decide.
  std::optional<NameHint> classify_by_name(std::size_t index);
  std::optional<NameHint> classify_file_by_name(std::string_view name, bool is_broken_link,
                                                ClassifiedFile& result) const;
  [[nodiscard]] bool matches_glob(std::string_view name) const;
  [[nodiscard]] HoldsTests package_filter() const;
  /// Returns the memory reservation for the contents that stay cached.
  Budget::Reservation classify_by_contents(std::span<const Undecided> files, Budget& budget);

  Directory& directory_;
  const DirectoryPath& path_;
  Purpose purpose_;
  bool in_answer_directory_;
  const Arguments& arguments_;
  bool can_classify_by_extension_;  ///< for the files X.in and X.out
  const Arguments::NamedInputs* named_;
  std::vector<std::string_view> paths_from_roots_;
  std::unordered_set<std::string_view> all_names_;  ///< if some file is compressed
};

}  // namespace gridbfs::batch
