// What the walk needs to know of one directory: its inputs with their answers, and what to enter.
// Any thread can make it, and it never changes afterwards.
#pragma once

#include "batch/discovery/extracted_copy.hpp"

namespace gridbfs::batch {

/// A file that gets report rows, or a directory or archive to enter. An answer file is listed only
/// if it is an orphan: one that belongs to no input.
struct Entry : FileRef {
  [[nodiscard]] bool is_container() const {
    return role == FileRole::directory || role == FileRole::linked_directory ||
           role == FileRole::archive;
  }

  FileRole role = FileRole::input;
  const Argument* argument = nullptr;      ///< if it is one, and was not found in a directory
  std::size_t number = 0;                  ///< Argument::number, if an argument names this input
  const AnswerLocation* answer = nullptr;  ///< null unless answers are judged or written
};

class WalkedDirectory {
 public:
  /// The orphans of another directory, in which this one's inputs have looked for answers.
  struct Orphans {
    DirectoryId directory;
    std::vector<Entry> entries;
  };

  /// Makes the directory that holds just the arguments.
  explicit WalkedDirectory(Directories& directories);
  /// Lists a directory that is an entry of `parent`.
  WalkedDirectory(const WalkedDirectory& parent, const Entry& entry, Directories& directories);

  /// It must not be the directory of the arguments.
  [[nodiscard]] const Listing& listing() const { return own_.data->listing; }

  std::vector<Entry> entries;  ///< in natural order
  std::vector<Orphans> orphans_elsewhere;
  std::size_t skipped = 0;
  std::vector<std::string> first_skipped;  ///< in natural order
  std::size_t unjudged_answers = 0;
  std::size_t extracted = 0;  ///< the members that were left out since their copies are solved

 private:
  void open(const WalkedDirectory& parent, const Entry& entry, Directories& directories);
  void add_entries(std::span<const std::size_t> indices, Directories& directories);
  Pairing& pair(const InputDirectory& directory, std::span<Entry* const> inputs,
                Directories& directories);
  /// Takes the answers that have an owner, or that fail the check, out of `unused`.
  void pair_entries(std::vector<std::size_t>& unused, Directories& directories);
  void merge_entries(std::span<const Entry> more, Pool& pool);
  void count_unused(std::vector<std::size_t>& unused, Pool& pool);
  void leave_out_extracted(Directories& directories);

  InputDirectory own_;
  ExtractedCopies copies_;
  /// The entries' names, in their order. In the listing's order, each would miss the cache.
  std::string names_;
  std::list<Pairing> pairings_;
  std::list<std::vector<AnswerLocation>> answers_;
  /// --check has reported the orphans that hold only numbers, so the rest count as skipped files.
  bool has_checked_answers_ = false;
};

/// The summary names this many skipped files.
inline constexpr std::size_t kSkippedFilesNamed = 3;

}  // namespace gridbfs::batch
