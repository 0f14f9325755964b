// An archive often lies beside its extracted copy. A member is then the same test as the extracted
// file, and only that is solved.
#pragma once

#include "batch/discovery/pairing.hpp"

namespace gridbfs::batch {

/// The directories to which one directory of an archive may have been extracted.
class ExtractedCopies {
 public:
  ExtractedCopies() = default;
  /// Returns where an archive may have been extracted: for a/t.zip, a/ and a/t/. `outer` has the
  /// copies of a/, if that is itself inside an archive.
  static ExtractedCopies of_archive(const DirectoryPath& archive, ExtractedCopies outer,
                                    Directories& directories);
  [[nodiscard]] ExtractedCopies of_child(std::string_view name, Directories& directories) const;

  [[nodiscard]] bool is_empty() const { return paths_.empty(); }

  /// Returns, for each member, whether the run solves a copy that has the same bytes. `answers` is
  /// empty, or has each member's answer. An answer in the archive must have an extracted copy too.
  [[nodiscard]] std::vector<bool> find(std::span<const FileRef> members,
                                       std::span<const AnswerLocation* const> answers,
                                       Directories& directories) const;

 private:
  std::vector<DirectoryPath> paths_;
  bool is_top_ = false;
};

}  // namespace gridbfs::batch
