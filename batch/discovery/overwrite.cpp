#include "batch/discovery/overwrite.hpp"

#include <filesystem>

#include "batch/discovery/contents.hpp"
#include "batch/discovery/walk.hpp"

namespace gridbfs::batch {
namespace {

enum class Occupant : std::uint8_t { no_test, lone_input, answered_input, answer, archive };

Occupant occupant_by_name(const std::string& path, const std::string& ext) {
  const BatchOptions options{.ext = ext};
  Pool alone(1);
  Archives archives;
  Arguments arguments(options, archives, alone);
  const FileRef file{prefix_of(path), std::string_view(path).substr(prefix_of(path).size())};
  arguments.add_relevant(file.name);
  arguments.top = absolute_prefix(file.prefix);
  Directories directories(arguments, archives, alone);
  const OpenDirectory directory = directories.find(DirectoryPath::of(file.prefix));
  const std::vector<std::string_view>& names = directory.data->listing.names;
  const std::size_t index = std::ranges::find(names, file.name) - names.begin();
  const Role role = index < names.size() ? directory.data->files[index].role : Role::skipped;
  if (role == Role::archive) return Occupant::archive;

  Pairing pairing({directory, directory.path}, directories);
  const bool has_answer = pairing.pair({&file.name, 1}).front().exists();
  if (role == Role::answer && !contains(pairing.orphans(pairing.searched().front(), {}), index))
    return Occupant::answer;
  if (role != Role::input && !shape_of(file).looks_like_input && !is_valid_input(file))
    return Occupant::no_test;
  return has_answer ? Occupant::answered_input : Occupant::lone_input;
}

/// A link is a test if its own name says so, or that of its target.
Occupant occupant_of(const std::string& path, const std::string& ext = {}) {
  if (std::error_code unknown; !std::filesystem::is_regular_file(path, unknown))
    return Occupant::no_test;
  // Such a path stands for a stream that the caller has opened, and only its target has a name.
  if (path.starts_with("/dev/fd/") || path.starts_with("/proc/self/fd/"))
    return occupant_by_name(resolved(path), ext);
  const Occupant own = occupant_by_name(path, ext);
  if (std::error_code unknown; !std::filesystem::is_symlink(path, unknown)) return own;
  return std::max(own, occupant_by_name(resolved(path), ext));
}

void refuse_occupant(std::string_view option, const std::string& path, Occupant occupant) {
  if (occupant == Occupant::no_test) return;
  if (occupant == Occupant::answer)
    throw UsageError("{} {} would overwrite an answer file", option, path);
  if (occupant == Occupant::archive)
    throw UsageError("{} {} would overwrite an archive", option, path);
  throw UsageError("{} {} would overwrite a puzzle input", option, path);
}

/// Walks the call's paths, if only that can tell whether the file is one of its tests.
Occupant occupant_in_batch(BatchOptions options, const std::string& path) {
  const std::string target = resolved(path);
  const std::optional<FileId> id = id_of(path);
  const auto has_answer_name = [&](std::string_view any) {
    return !options.ext.empty() || ends_in_any(any, {".a", ".sol"}) || has_answer_word(any);
  };
  const bool has_answers =
      (options.check || !options.out.empty()) && (has_answer_name(target) || has_answer_name(path));
  const bool may_be_picked =
      id && !options.globs.empty() && std::filesystem::is_regular_file(path) &&
      stored_size({.name = path}) != 0 && !is_report(open_stored({.name = path})->head());
  if (!has_answers && !may_be_picked) return Occupant::no_test;
  options.shard_index = 0;
  options.shard_count = 1;
  options.on_warning = nullptr;
  Pool pool(options.threads);
  Occupant occupant = Occupant::no_test;
  Walk(options, pool).for_each_file([&](InputFile&& file) {
    if (may_be_picked && id_of(file.entry->path()) == id) occupant = Occupant::lone_input;
    const AnswerPlace* const answer = file.entry->answer;
    if (has_answers && answer != nullptr && resolved(answer->path()) == target)
      occupant = Occupant::answer;
  });
  return occupant;
}

}  // namespace

void refuse_to_overwrite_test(std::string_view option, const std::string& path) {
  refuse_occupant(option, path, occupant_of(path));
}

void refuse_to_overwrite_answered_test(std::string_view option, const std::string& path) {
  const Occupant occupant = occupant_of(path);
  if (occupant != Occupant::lone_input) refuse_occupant(option, path, occupant);
}

void refuse_to_overwrite_test_of(const BatchOptions& options, const std::string& path) {
  if (path.empty()) return;
  const std::optional<FileId> id = id_of(path);
  for (const std::string& named : options.paths) {
    if (id && id == id_of(named)) refuse_occupant("--report", path, Occupant::lone_input);
  }
  refuse_occupant("--report", path, occupant_of(path, options.ext));
  refuse_occupant("--report", path, occupant_in_batch(options, path));
}

}  // namespace gridbfs::batch
