#include "batch/discovery/classifier.hpp"

#include <new>

#include <dirent.h>
#include <sys/stat.h>

#include "batch/discovery/contents.hpp"

namespace gridbfs::batch {
namespace {

/// A task opens this many files. Reading ahead costs a few system calls, so it needs a few files.
constexpr std::size_t kFilesPerTask = 64;
constexpr std::size_t kMinFilesToReadAhead = 8;

enum class FileType : std::uint8_t { file, directory, linked_directory, broken_link, special };

FileType type_of_link_in_archive(const Member& target) {
  if (target.kind == MemberKind::file) return FileType::file;
  if (target.kind == MemberKind::directory) return FileType::linked_directory;
  return target.kind == MemberKind::special ? FileType::special : FileType::broken_link;
}

/// The type in the directory saves a stat for all but links.
FileType file_type(const FileRef& file) {
  unsigned char type = Listing::type_of(file.name);
  struct stat status{};
  if (type == DT_UNKNOWN && ::lstat(file.path().c_str(), &status) == 0)
    type = IFTODT(status.st_mode);
  if (type == DT_REG || type == DT_UNKNOWN) return FileType::file;
  if (type == DT_DIR) return FileType::directory;
  if (type != DT_LNK) return FileType::special;
  if (file.member != nullptr) return type_of_link_in_archive(*file.member);
  if (::stat(file.path().c_str(), &status) != 0) return FileType::broken_link;
  if (S_ISDIR(status.st_mode)) return FileType::linked_directory;
  return S_ISREG(status.st_mode) ? FileType::file : FileType::special;
}

/// These are zips too, but hold documents and programs.
bool is_document_name(std::string_view name) {
  return iends_with_any(name, {".docx", ".xlsx", ".pptx", ".odt", ".ods", ".odp", ".hwpx", ".epub",
                               ".jar", ".whl", ".npz"});
}

/// Returns true for the file that the report goes to.
bool is_excluded(const FileRef& file, const BatchOptions& options) {
  return std::ranges::any_of(options.exclude, [&](const std::string& path) {
    return path.ends_with(file.name) && file.member == nullptr && id_of(path) == id_of(file.path());
  });
}

FileRole role_unless_input(NameHint hint) {
  return hint == NameHint::answer || hint == NameHint::maybe_answer ? FileRole::answer
                                                                    : FileRole::skipped;
}

FileRole role_of(Contents contents, NameHint hint) {
  if (contents == Contents::input) return FileRole::input;
  if (contents == Contents::archive) return FileRole::archive;
  return contents == Contents::unsupported ? FileRole::unsupported_format : role_unless_input(hint);
}

}  // namespace

FileRef Directory::file(std::string_view prefix, std::size_t index) const {
  FileRef file = listing.file(prefix, index);
  if (!bytes_.empty()) file.bytes = bytes_[index];
  return file;
}

std::span<const SortKey> Directory::with_key(std::uint64_t key, Pool& pool) const {
  std::call_once(indexed_, [&] {
    by_key_.resize(files.size());
    const auto add = [&](std::size_t k) {
      const std::string_view ext = files[k].role == FileRole::answer ? ext_ : "";
      by_key_[k] = {test_key(uncompressed_name(listing.names[k]), ext), {}, k};
    };
    pool.for_each(files.size(), add, kNamesPerTask);
    pool.sort(by_key_);
  });
  return std::ranges::equal_range(by_key_, key, {}, &SortKey::head);
}

std::optional<std::size_t> Directory::index_of(std::string_view name, Pool& pool) const {
  for (const SortKey& key : with_key(test_key(uncompressed_name(name)), pool)) {
    if (listing.names[key.index] == name) return key.index;
  }
  return std::nullopt;
}

Classifier::Classifier(Directory& directory, const DirectoryPath& path, Purpose purpose,
                       bool in_answer_directory, const Arguments& arguments)
    : directory_(directory),
      path_(path),
      purpose_(purpose),
      in_answer_directory_(in_answer_directory),
      arguments_(arguments),
      can_classify_by_extension_(purpose == Purpose::dataset && !in_answer_directory &&
                                 arguments.globs.empty()),
      named_(arguments.named_in(directory.listing.id)) {
  if (!arguments.globs.empty()) paths_from_roots_ = arguments.paths_from_roots(path.absolute);
  const std::vector<std::string_view>& names = directory.listing.names;
  if (std::ranges::any_of(names, is_compressed_name)) all_names_.insert(names.begin(), names.end());
}

void Classifier::classify(Pool& pool, Budget& budget) {
  const std::vector<std::string_view>& names = directory_.listing.names;
  directory_.ext_ = arguments_.options.ext;
  directory_.files.resize(names.size());
  std::vector<std::optional<NameHint>> hints(names.size());
  pool.for_each(
      names.size(), [&](std::size_t k) { hints[k] = classify_by_name(k); }, kNamesPerTask);

  const HoldsTests holds_tests = package_filter();
  std::vector<Undecided> undecided;
  for (std::size_t k = 0; k < names.size(); ++k) {
    if (!holds_tests(names[k])) {
      directory_.files[k].is_selected = false;
    } else if (const std::optional<NameHint> hint = hints[k]) {
      undecided.push_back({k, *hint});
    }
  }

  if (!undecided.empty()) directory_.bytes_.resize(names.size());
  directory_.reservations_.resize((undecided.size() + kFilesPerTask - 1) / kFilesPerTask);
  pool.for_each(directory_.reservations_.size(), [&](std::size_t task) {
    const std::span<const Undecided> rest = std::span(undecided).subspan(task * kFilesPerTask);
    directory_.reservations_[task] =
        classify_by_contents(rest.first(std::min(rest.size(), kFilesPerTask)), budget);
  });

  for (std::size_t k = 0; k < names.size(); ++k) {
    if (directory_.files[k].role == FileRole::archive)
      directory_.archives[archive_stem(names[k])].insert(names[k]);
  }
}

std::optional<NameHint> Classifier::classify_by_name(std::size_t index) {
  const FileRef file = directory_.listing.file(path_.prefix, index);
  ClassifiedFile& result = directory_.files[index];
  if (named_ != nullptr && named_->contains(file.name)) {
    result = {FileRole::input, true};
    return std::nullopt;
  }
  const FileType type = file_type(file);
  const bool is_visible = !file.name.starts_with('.');
  if (type == FileType::special || is_excluded(file, arguments_.options)) {
    result = {FileRole::skipped};
  } else if (type == FileType::directory || type == FileType::linked_directory) {
    result = {type == FileType::directory ? FileRole::directory : FileRole::linked_directory,
              is_visible};
  } else if (is_visible && can_classify_by_extension_ &&
             file.name.ends_with(".in")) {  // These two are most names.
    result = {FileRole::input, true};
  } else if (is_visible && can_classify_by_extension_ && file.name.ends_with(".out")) {
    result = {FileRole::answer, true};
  } else if (is_archive_name(file.name)) {
    result = {type == FileType::file ? FileRole::archive : FileRole::broken_link, is_visible};
  } else {
    return classify_file_by_name(file.name, type == FileType::broken_link, result);
  }
  return std::nullopt;
}

std::optional<NameHint> Classifier::classify_file_by_name(std::string_view name,
                                                          bool is_broken_link,
                                                          ClassifiedFile& result) const {
  const std::string_view plain_name = uncompressed_name(name);
  NameHint hint = hint_of(plain_name, arguments_.options.ext, in_answer_directory_);
  if (purpose_ == Purpose::output && hint != NameHint::answer) hint = NameHint::maybe_answer;
  const bool is_picked = matches_glob(name) || (plain_name != name && matches_glob(plain_name));
  if (is_picked && role_unless_input(hint) != FileRole::answer) hint = NameHint::input;

  const bool has_globs = !arguments_.globs.empty();
  const bool is_ignored =
      !is_picked && (name.starts_with('.') || is_backup_name(plain_name) || is_document_name(name));
  const bool gives_way = plain_name != name && all_names_.contains(plain_name) &&
                         (!has_globs || matches_glob(plain_name));
  result = {role_unless_input(hint), !is_ignored && !gives_way && (is_picked || !has_globs),
            is_ignored};
  if (is_ignored || gives_way || hint == NameHint::answer) return std::nullopt;

  if (hint == NameHint::input || (hint == NameHint::text_input && is_broken_link)) {
    result.role = FileRole::input;
    return std::nullopt;
  }
  if (is_broken_link) {
    result.role = FileRole::broken_link;
    return std::nullopt;
  }
  const bool is_needed = (result.is_selected || arguments_.pairs_answers()) &&
                         purpose_ != Purpose::names_only && arguments_.is_relevant(name);
  return is_needed ? std::optional(hint) : std::nullopt;
}

bool Classifier::matches_glob(std::string_view name) const {
  bool is_match = false;  // Every pattern is tried, so that each knows whether it is of use.
  for (const std::string_view directory : paths_from_roots_) {
    for (const Glob& glob : arguments_.globs) is_match = glob.matches(directory, name) || is_match;
  }
  return is_match;
}

HoldsTests Classifier::package_filter() const {
  std::vector<std::string_view> subdirectories;
  for (std::size_t k = 0; k < directory_.files.size() && arguments_.globs.empty(); ++k) {
    const FileRole role = directory_.files[k].role;
    if (role == FileRole::directory || role == FileRole::linked_directory)
      subdirectories.push_back(directory_.listing.names[k]);
  }
  return tests_in(directory_.listing, path_.prefix, subdirectories);
}

Budget::Reservation Classifier::classify_by_contents(std::span<const Undecided> files,
                                                     Budget& budget) {
  thread_local ReadAhead ahead;
  const auto file_of = [&](Undecided one) {
    return directory_.listing.file(path_.prefix, one.index);
  };
  const bool reads_ahead = files.size() >= kMinFilesToReadAhead;
  ahead.clear();
  if (reads_ahead) {
    for (const Undecided one : files) queue_read_ahead(file_of(one), ahead);
  }
  Budget::Reservation share = budget.take(0);
  for (const Undecided one : files) {
    const FileRef file = file_of(one);
    Contents contents = Contents::input;  // If it cannot be read, solving it will tell why.
    try {
      std::unique_ptr<ByteSource> stored = open_stored(file, &ahead);
      const std::string_view head = stored->head();
      if (head.size() < ByteSource::kHeadBytes && share.grow_to(share.bytes() + head.size()))
        directory_.bytes_[one.index] = head;
      contents = contents_of(std::move(stored), file.name, one.hint);
    } catch (const FileError&) {       // NOLINT(bugprone-empty-catch): see above
    } catch (const std::bad_alloc&) {  // NOLINT(bugprone-empty-catch): see above
    }
    directory_.files[one.index].role = role_of(contents, one.hint);
    directory_.files[one.index].is_doubtful = contents == Contents::other;
    if (!reads_ahead) ahead.clear();
  }
  ahead.clear();
  return share;
}

}  // namespace gridbfs::batch
