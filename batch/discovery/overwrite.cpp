#include "batch/discovery/overwrite.hpp"

#include <filesystem>

#include "batch/discovery/contents.hpp"
#include "batch/discovery/walk.hpp"

namespace gridbfs::batch {
namespace {

enum class ExistingFile : std::uint8_t { no_test, lone_input, answered_input, answer, archive };

ExistingFile classify_existing(const std::string& path, const std::string& ext) {
  const BatchOptions options{.ext = ext};
  Pool alone(1);
  ArchiveCache archives;
  Arguments arguments(options, archives, alone);
  const FileRef file{prefix_of(path), std::string_view(path).substr(prefix_of(path).size())};
  arguments.add_relevant(file.name);
  arguments.top = absolute_prefix(file.prefix);
  Directories directories(arguments, archives, alone);
  const OpenDirectory directory = directories.find(DirectoryPath::of(file.prefix));
  const std::vector<std::string_view>& names = directory.data->listing.names;
  const std::size_t index = std::ranges::find(names, file.name) - names.begin();
  const FileRole role =
      index < names.size() ? directory.data->files[index].role : FileRole::skipped;
  if (role == FileRole::archive) return ExistingFile::archive;

  Pairing pairing({directory, directory.path}, directories);
  const bool has_answer = pairing.pair({&file.name, 1}).front().exists();
  if (role == FileRole::answer && !contains(pairing.orphans(pairing.searched().front(), {}), index))
    return ExistingFile::answer;
  if (role != FileRole::input && !shape_of(file).looks_like_input && !is_valid_input(file))
    return ExistingFile::no_test;
  return has_answer ? ExistingFile::answered_input : ExistingFile::lone_input;
}

/// A link is a test if its own name says so, or that of its target.
ExistingFile classify_through_links(const std::string& path, const std::string& ext = {}) {
  if (std::error_code unknown; !std::filesystem::is_regular_file(path, unknown))
    return ExistingFile::no_test;
  // Such a path stands for a descriptor that the shell has opened, and only its target has a name.
  if (path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/"))
    return classify_existing(resolved(path), ext);
  const ExistingFile own = classify_existing(path, ext);
  if (std::error_code unknown; !std::filesystem::is_symlink(path, unknown)) return own;
  return std::max(own, classify_existing(resolved(path), ext));
}

void reject_overwrite(std::string_view option, const std::string& path, ExistingFile existing) {
  if (existing == ExistingFile::no_test) return;
  if (existing == ExistingFile::answer)
    throw UsageError("{} {} would overwrite an answer file", option, path);
  if (existing == ExistingFile::archive)
    throw UsageError("{} {} would overwrite an archive", option, path);
  throw UsageError("{} {} would overwrite a puzzle input", option, path);
}

/// Walks the batch's arguments, if nothing cheaper can tell whether the file is one of its tests.
ExistingFile classify_in_batch(BatchOptions options, const std::string& path) {
  const std::string target = resolved(path);
  const std::optional<FileId> id = id_of(path);
  const auto has_answer_name = [&](std::string_view any) {
    return !options.ext.empty() || iends_with_any(any, {".a", ".sol"}) || has_answer_word(any);
  };
  const bool has_answers =
      (options.check || !options.out.empty()) && (has_answer_name(target) || has_answer_name(path));
  const bool may_be_picked =
      id && !options.globs.empty() && std::filesystem::is_regular_file(path) &&
      stored_size({.name = path}) != 0 && !is_report(open_stored({.name = path})->head());
  if (!has_answers && !may_be_picked) return ExistingFile::no_test;
  options.shard_index = 0;
  options.shard_count = 1;
  options.on_warning = nullptr;
  Pool pool(options.threads);
  ExistingFile existing = ExistingFile::no_test;
  Walk(options, pool).for_each_file([&](InputFile&& file) {
    if (may_be_picked && id_of(file.entry->path()) == id) existing = ExistingFile::lone_input;
    const AnswerLocation* const answer = file.entry->answer;
    if (has_answers && answer != nullptr && resolved(answer->path()) == target)
      existing = ExistingFile::answer;
  });
  return existing;
}

}  // namespace

void require_no_test_at(std::string_view option, const std::string& path) {
  reject_overwrite(option, path, classify_through_links(path));
}

void require_no_answered_test_at(std::string_view option, const std::string& path) {
  const ExistingFile existing = classify_through_links(path);
  if (existing != ExistingFile::lone_input) reject_overwrite(option, path, existing);
}

void require_no_test_of_batch_at(const BatchOptions& options, const std::string& path) {
  if (path.empty()) return;
  const std::optional<FileId> id = id_of(path);
  for (const std::string& named : options.paths) {
    if (id && id == id_of(named)) reject_overwrite("--report", path, ExistingFile::lone_input);
  }
  reject_overwrite("--report", path, classify_through_links(path, options.ext));
  reject_overwrite("--report", path, classify_in_batch(options, path));
}

}  // namespace gridbfs::batch
