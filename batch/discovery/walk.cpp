#include "batch/discovery/walk.hpp"

#include "batch/parallel/ordered_queue.hpp"

namespace gridbfs::batch {
namespace {

/// One task lists sibling directories that hold about this many entries together.
constexpr std::size_t kEntriesPerTask = 256;
/// The task also lists this many directories below each, so that a tree such as 1/tests/input.txt
/// is not listed one directory at a time.
constexpr std::size_t kDirectoriesBelow = 4;

BatchOptions validated(BatchOptions options) {
  if (options.shard_index < 0 || options.shard_index >= options.shard_count)
    throw UsageError("a shard is I/K with I from 0 to K-1, such as 0/4");
  if (options.ext.starts_with('.')) options.ext.erase(0, 1);
  return options;
}

ArchiveOptions with_options(ArchiveOptions rules, const BatchOptions& options) {
  rules.stop = options.stop;
  rules.may_start_thread = options.threads != 1;
  return rules;
}

/// Says why an entry that is no input may stand for a test.
const char* why_unsolvable(FileRole role) {
  if (role == FileRole::broken_link) return "this link leads nowhere";
  if (role == FileRole::answer) return "no input has this answer, so a test may be lost";
  return "its compression or archive format is not supported; extract it, and remove it";
}

InputFile rejected(const std::shared_ptr<const WalkedDirectory>& directory, const Entry& entry,
                   ReadError error) {
  return {{directory, &entry}, std::make_shared<ReadError>(std::move(error))};
}

ReadError listing_error(const Listing& listing) {
  try {
    std::rethrow_exception(listing.error);
  } catch (const FileError&) {
    return current_read_error({});
  }
}

/// Estimates by the names alone, which is near enough for a progress bar.
void count_inputs(const MemberDirectory& directory, ExtractionProgress& progress) {
  for (const Member* member : directory.members) {
    if (member->directory != nullptr) count_inputs(*member->directory, progress);
    if (member->directory != nullptr || !is_input_name(uncompressed_name(member->name))) continue;
    ++progress.inputs;
    progress.input_bytes += member->size();
  }
}

}  // namespace

struct Walk::Subtree {
  std::shared_ptr<const WalkedDirectory> directory;
  std::vector<Subtree> below{};  ///< all its subdirectories, or none if they are not listed yet
  std::size_t size = 0;          ///< the entries in all of it
};

Walk::Walk(BatchOptions options, Pool& pool, ArchiveOptions archive_rules)
    : options_(validated(std::move(options))),
      archives_(with_options(archive_rules, options_)),
      arguments_(options_, archives_, pool),
      directories_(arguments_, archives_, pool),
      paths_(std::make_shared<WalkedDirectory>(directories_)) {
  if (options_.shard_count > 1) count_all_shards();
  progress_ = archive_rules.progress;
}

/// A shard's bounds depend on the number of all files, so a first, silent walk counts them.
void Walk::count_all_shards() {
  auto on_warning = std::exchange(options_.on_warning, nullptr);
  for_each_file([](InputFile&& /*file*/) {});
  options_.on_warning = std::move(on_warning);
  summary_ = {.all_shards = files_, .stopped = summary_.stopped};
  first_ = files_ * options_.shard_index / options_.shard_count;
  end_ = files_ * (options_.shard_index + 1) / options_.shard_count;
  files_ = 0;
  linked_.clear();
  walked_.clear();
  named_.clear();
}

void Walk::for_each_file(const std::function<void(InputFile&&)>& take) {
  yield_ = take;
  Subtree all{paths_};
  visit(all);
  add_orphans_elsewhere();
  if (summary_.stopped) return;
  if (files_ > 0 || summary_.all_shards > 0) {
    if (options_.on_warning && !unmatched_globs().empty())
      options_.on_warning({}, {{}, fmt::format("no file matches {}", unmatched_globs())});
    return;
  }
  const std::string skipped = counted(summary_.skipped, "file");
  if (!unmatched_globs().empty())
    throw RunError(
        "no input found ({} skipped): no file matches {}. A pattern can have *, ?, [...] and **/",
        skipped, unmatched_globs());
  throw RunError(
      "no input found ({} skipped). In a directory, inputs are named X.in, X.txt, "
      "X.in.1, in1 or 01, or picked by --glob",
      skipped);
}

std::string Walk::unmatched_globs() const {
  std::string list;
  for (const Glob& glob : arguments_.globs) {
    if (!glob.has_matched())
      list += fmt::format("{}--glob '{}'", list.empty() ? "" : " or ", glob.pattern());
  }
  return list;
}

void Walk::for_each_chunk(std::size_t max_files, const std::function<void(Chunk&&)>& take) {
  const std::size_t threads = directories_.pool.threads();
  std::deque<InputFile> waiting;
  std::size_t taken = 0;
  const auto size_for = [&](std::size_t files) {
    return std::clamp<std::size_t>(files / threads, 1, max_files);
  };
  const auto cut = [&](std::size_t size) {
    Chunk chunk(std::make_move_iterator(waiting.begin()),
                std::make_move_iterator(waiting.begin() + size));
    waiting.erase(waiting.begin(), waiting.begin() + size);
    taken += size;
    take(std::move(chunk));
  };
  for_each_file([&](InputFile&& file) {
    waiting.push_back(std::move(file));
    if (waiting.size() >= threads * size_for(taken)) cut(size_for(taken));
  });
  const std::size_t least = std::max<std::size_t>(size_for(taken) / 8, 1);
  while (!waiting.empty()) cut(std::min(std::max(size_for(waiting.size()), least), waiting.size()));
}

/// Lists a directory, and up to `max_below` directories below it. Any thread may call this.
Walk::Subtree Walk::list(const WalkedDirectory& parent, const Entry& entry,
                         std::size_t max_below) const {
  const auto directory = std::make_shared<WalkedDirectory>(parent, entry, directories_);
  Subtree tree{directory};
  tree.size = 1 + directory->entries.size();
  const std::size_t count = std::ranges::count_if(tree.directory->entries, &Entry::is_container);
  if (count == 0 || count > max_below) return tree;
  for (const Entry& inner : tree.directory->entries) {
    if (inner.is_container())
      tree.size +=
          tree.below.emplace_back(list(*tree.directory, inner, (max_below - count) / count)).size;
  }
  return tree;
}

void Walk::visit(Subtree& tree) {
  /// Consecutive entries, and the subtrees of the directories among them.
  struct Group {
    std::span<const Entry> entries;
    std::vector<Subtree> subtrees;
  };
  std::size_t listed = 0;
  std::size_t size = 1;
  const auto take = [&](Group& group) {
    auto subtree = group.subtrees.begin();
    for (const Entry& entry : group.entries) {
      if (!should_continue()) return;
      if (entry.is_container()) {
        ++listed;
        size += subtree->size;
        enter(tree.directory, entry, *subtree);
        *subtree = {};
        ++subtree;
      } else {
        visit_file(tree.directory, entry);
      }
    }
  };
  Group all{tree.directory->entries, std::move(tree.below)};
  if (!all.subtrees.empty() || std::ranges::none_of(all.entries, &Entry::is_container))
    return take(all);

  const auto list_group = [&](Group& group) {
    for (const Entry& entry : group.entries) {
      if (entry.is_container())
        group.subtrees.push_back(list(*tree.directory, entry, kDirectoriesBelow));
    }
  };
  OrderedQueue<Group> groups(directories_.pool, list_group, take);
  for (std::span<const Entry> rest = all.entries; !rest.empty() && should_continue();) {
    // The mean size of the directories so far sets how many make a task. The first and the last
    // tasks are smaller.
    std::size_t wanted = std::min(std::min(listed, rest.size()) / directories_.pool.threads(),
                                  kEntriesPerTask * listed / size) +
                         1;
    std::size_t count = 0;
    for (; count < rest.size() && wanted > 0; ++count) {
      if (rest[count].is_container()) --wanted;
      if (rest[count].role == FileRole::archive)
        wanted = 0;  // An archive may be large, and is a task by itself.
    }
    groups.push({rest.first(count)});
    rest = rest.subspan(count);
  }
  groups.finish();
}

void Walk::enter(const std::shared_ptr<const WalkedDirectory>& parent, const Entry& entry,
                 Subtree& tree) {
  const WalkedDirectory& directory = *tree.directory;
  const Listing& listing = directory.listing();
  if (!is_new(entry, listing.id)) return;
  if (listing.error) return add(rejected(parent, entry, listing_error(listing)));
  const MemberDirectory* const members = listing.extracted_members();
  const bool is_archive = entry.role == FileRole::archive;
  if (progress_ != nullptr && members != nullptr && (entry.argument != nullptr || is_archive))
    count_inputs(*members, *progress_);
  count_skipped(directory.skipped + directory.extracted, directory.first_skipped);
  summary_.skipped += directory.unjudged_answers;
  summary_.skipped_answers += directory.unjudged_answers;
  if (!directory.orphans_elsewhere.empty()) with_orphans_.push_back(tree.directory);

  const std::size_t files_before = files_;
  const std::size_t extracted_before = std::exchange(extracted_, extracted_ + directory.extracted);
  ancestors_.push_back(listing.id);
  visit(tree);
  ancestors_.pop_back();
  if (is_archive && files_ == files_before && extracted_ > extracted_before)
    ++summary_.skipped_archives;
  if (listing.id && (files_ > files_before || options_.globs.empty())) walked_.insert(*listing.id);
}

/// A directory gives its inputs under the first path that leads to it. Under that path --glob may
/// have picked none, and then it gets another try. But only one link to it is followed, which keeps
/// a web of links from multiplying the walk.
bool Walk::is_new(const Entry& entry, const std::optional<DirectoryId>& id) {
  if (!id) return true;
  if (contains(ancestors_, id) || walked_.contains(*id)) return false;
  return entry.role != FileRole::linked_directory || linked_.insert(*id).second;
}

void Walk::visit_file(const std::shared_ptr<const WalkedDirectory>& directory, const Entry& entry) {
  if (entry.number != 0 && !named_.insert(entry.number).second) return;
  if (entry.role == FileRole::input) {
    if (entry.answer == nullptr || entry.answer->owner.empty()) return add({{directory, &entry}});
    return add(
        rejected(directory, entry,
                 {fmt::format("{}: its answer file {} already belongs to {}; rename one of the two",
                              entry.path(), entry.answer->path(), entry.answer->owner)}));
  }
  if (options_.check) {
    const ErrorKind kind =
        entry.role == FileRole::answer ? ErrorKind::orphan : ErrorKind::bad_input;
    const std::string message = fmt::format("{}: {}", entry.path(), why_unsolvable(entry.role));
    return add(rejected(directory, entry, {.message = message, .kind = kind}));
  }
  if (options_.on_warning)
    options_.on_warning(entry.path(), {{}, fmt::format("skipped: {}", why_unsolvable(entry.role))});
  count_skipped(1, std::array{entry.path()});
}

void Walk::add(InputFile file) {
  ++files_;
  if (files_ > first_) yield_(std::move(file));
}

/// A directory that the walk has entered has reported its own orphans, in natural order.
void Walk::add_orphans_elsewhere() {
  std::set<DirectoryId> done;
  for (const std::shared_ptr<const WalkedDirectory>& directory : std::exchange(with_orphans_, {})) {
    for (const auto& [id, orphans] : directory->orphans_elsewhere) {
      if ((!arguments_.separate_output && walked_.contains(id)) || !done.insert(id).second)
        continue;
      for (const Entry& orphan : orphans) {
        if (should_continue()) visit_file(directory, orphan);
      }
    }
  }
}

void Walk::count_skipped(std::size_t count, std::span<const std::string> first) {
  summary_.skipped += count;
  for (const std::string& path : first) {
    if (summary_.first_skipped.size() < kSkippedFilesNamed) summary_.first_skipped.push_back(path);
  }
}

bool Walk::should_continue() {
  if (files_ >= end_) return false;
  summary_.stopped = options_.stop != nullptr && *options_.stop;
  return !summary_.stopped;
}

}  // namespace gridbfs::batch
