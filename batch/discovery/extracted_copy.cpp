#include "batch/discovery/extracted_copy.hpp"

#include "batch/discovery/contents.hpp"

namespace gridbfs::batch {
namespace {

/// Returns true if the walk enters the directory.
bool is_walked(const DirectoryPath& path, Directories& directories) {
  const std::vector<std::string_view> ways = directories.arguments.paths_from_roots(path.absolute);
  if (ways.empty() || ways.front().empty()) return !ways.empty();
  const OpenDirectory parent = directories.find(path.parent());
  const std::optional<std::size_t> index = parent.data->index_of(path.name(), directories.pool);
  if (!index) return false;
  // The walk may reach a linked directory by another path, on which a pattern picks other files.
  const ClassifiedFile file = parent.data->files[*index];
  return file.is_selected &&
         (file.role != FileRole::linked_directory || directories.arguments.globs.empty()) &&
         is_walked(parent.path, directories);
}

/// An answer that this run may replace is never the same, or shards would disagree on the inputs.
bool is_extracted(const AnswerLocation& own, const AnswerLocation& copy,
                  const BatchOptions& options) {
  return !writes_answers(options) && copy.exists() && have_same_bytes(own.file(), copy.file());
}

}  // namespace

ExtractedCopies ExtractedCopies::of_archive(const DirectoryPath& archive, ExtractedCopies outer,
                                            Directories& directories) {
  // The outer archive may have been extracted with this one in it, or with this one extracted too.
  std::vector<DirectoryPath> whole_copies;
  whole_copies.reserve(outer.paths_.size());
  for (const DirectoryPath& path : outer.paths_) whole_copies.push_back(path.child(archive.name()));
  outer.paths_.push_back(archive.parent());
  outer.is_top_ = true;
  ExtractedCopies top = outer.of_child(archive_stem(archive.name()), directories);
  top.paths_.insert(top.paths_.end(), whole_copies.begin(), whole_copies.end());
  top.is_top_ = true;
  return top;
}

ExtractedCopies ExtractedCopies::of_child(std::string_view name, Directories& directories) const {
  ExtractedCopies child;
  // Some programs drop the top directory of an archive.
  if (is_top_) child.paths_ = paths_;
  for (const DirectoryPath& path : paths_) {
    const std::optional<Target> target = directories.target_of(path.child(name));
    const bool is_archive =
        target && target->member != nullptr && target->member->directory->parent == nullptr;
    if (target && !is_archive) child.paths_.push_back(path.child(name));
  }
  return child;
}

std::vector<bool> ExtractedCopies::find(std::span<const FileRef> members,
                                        std::span<const AnswerLocation* const> answers,
                                        Directories& directories) const {
  const Arguments& arguments = directories.arguments;
  std::vector<bool> has_copy(members.size());
  for (const DirectoryPath& path : paths_) {
    const bool is_all_solved = is_walked(path, directories);
    if (!is_all_solved && !arguments.names_inputs()) continue;
    const OpenDirectory copies = directories.find(path);
    const Arguments::NamedInputs* const named = arguments.named_in(copies.data->listing.id);
    Pairing pairing({copies, path}, directories);
    for (std::size_t k = 0; k < members.size(); ++k) {
      const std::string_view name = members[k].name;
      const std::optional<std::size_t> index = copies.data->index_of(name, directories.pool);
      if (has_copy[k] || !index || copies.data->files[*index].role != FileRole::input) continue;
      const bool is_solved = (is_all_solved && copies.data->files[*index].is_selected) ||
                             (named != nullptr && named->contains(name));
      if (!is_solved || !have_same_bytes(members[k], copies.file(*index))) continue;
      const bool has_inner_answer = !answers.empty() && answers[k]->exists() &&
                                    answers[k]->file().member != nullptr &&
                                    !arguments.separate_output;
      has_copy[k] = !has_inner_answer ||
                    is_extracted(*answers[k], pairing.pair({&name, 1}).front(), arguments.options);
    }
    if (!copies.data->listing.is_in_archive()) directories.pin(copies);
  }
  return has_copy;
}

}  // namespace gridbfs::batch
