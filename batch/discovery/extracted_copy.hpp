// An archive often lies beside its extracted copy. A member is then the same test as the extracted
// file, and only that is solved.
#pragma once

#include "batch/discovery/pairing.hpp"

namespace gridbfs::batch {

/// The directories to which one directory of an archive may have been extracted.
class ExtractedCopies {
 public:
  ExtractedCopies() = default;
  /// For the top of an archive: the directory that holds it, and the one of its name. `outer` has
  /// the copies of the former.
  static ExtractedCopies of_archive(const DirectoryPath& archive, ExtractedCopies outer,
                                    Directories& directories);
  [[nodiscard]] ExtractedCopies of_child(std::string_view name, Directories& directories) const;

  [[nodiscard]] bool is_empty() const { return paths_.empty(); }

  /// Returns, for each member, whether the run solves a copy that has the same bytes. `answers` is
  /// empty, or has each member's. One inside the archive must have been extracted too.
  [[nodiscard]] std::vector<bool> find(std::span<const FileRef> members,
                                       std::span<const AnswerLocation* const> answers,
                                       Directories& directories) const;

 private:
  std::vector<DirectoryPath> paths_;
  bool is_top_ = false;
};

}  // namespace gridbfs::batch
