#include "batch/discovery/walked_directory.hpp"

#include "batch/discovery/contents.hpp"

namespace gridbfs::batch {
namespace {

/// Returns those files of a directory in natural order.
std::vector<Entry> sorted_entries(const OpenDirectory& directory,
                                  std::span<const std::size_t> indices, Pool& pool) {
  std::vector<std::string_view> names(indices.size());
  for (std::size_t k = 0; k < indices.size(); ++k)
    names[k] = directory.data->listing.names[indices[k]];
  std::vector<Entry> entries;
  entries.reserve(indices.size());
  for (const std::size_t k : natural_order(names, pool))
    entries.push_back({directory.file(indices[k]), directory.data->files[indices[k]].role});
  return entries;
}

/// With --glob, files that the patterns do not pick are no errors.
bool fails_check(const OpenDirectory& directory, std::size_t orphan, const Arguments& arguments) {
  const ClassifiedFile file = directory.data->files[orphan];
  return arguments.options.check && arguments.globs.empty() && file.is_selected &&
         !file.is_doubtful && may_be_answer(directory.file(orphan));
}

}  // namespace

WalkedDirectory::WalkedDirectory(Directories& directories) {
  const Arguments& arguments = directories.arguments;
  entries.reserve(arguments.all.size());
  std::map<std::string_view, std::vector<Entry*>> inputs_by_prefix;
  for (const Argument& argument : arguments.all) {
    constexpr std::array kRoles{FileRole::input, FileRole::directory, FileRole::archive};
    const FileRole role = kRoles[static_cast<std::size_t>(argument.kind)];
    Entry& entry = entries.emplace_back(Entry{argument, role, &argument, argument.number});
    if (role == FileRole::input && arguments.pairs_answers())
      inputs_by_prefix[argument.prefix].push_back(&entry);
  }
  for (const auto& [prefix, inputs] : inputs_by_prefix) {
    const OpenDirectory directory = directories.find(DirectoryPath::of(prefix));
    pair({directory, extracted_path(*inputs.front()->argument)}, inputs, directories);
  }
}

WalkedDirectory::WalkedDirectory(const WalkedDirectory& parent, const Entry& entry,
                                 Directories& directories) {
  open(parent, entry, directories);
  if (listing().error) return;
  const std::vector<ClassifiedFile>& files = own_.data->files;
  std::vector<std::size_t> kept;
  std::vector<std::size_t> unused;  // These give no row, unless they are orphans.
  for (std::size_t k = 0; k < files.size(); ++k) {
    const bool is_kept = files[k].is_selected && files[k].role != FileRole::answer &&
                         files[k].role != FileRole::skipped;
    (is_kept ? kept : unused).push_back(k);
  }
  add_entries(kept, directories);
  if (directories.arguments.pairs_answers()) pair_entries(unused, directories);
  count_unused(unused, directories.pool);
  if (!copies_.is_empty()) leave_out_extracted(directories);
}

void WalkedDirectory::open(const WalkedDirectory& parent, const Entry& entry,
                           Directories& directories) {
  const bool is_archive = entry.role == FileRole::archive;
  if (entry.argument != nullptr) {
    own_ = {directories.open(DirectoryPath::of(entry.path()), entry.argument->target),
            extracted_path(*entry.argument)};
  } else {
    Target target;
    if (is_archive || entry.member != nullptr)
      target = {parent.listing().find(entry), !is_archive, is_archive};
    own_ = {directories.open(parent.own_.path.child(entry.name), target),
            parent.own_.extracted.child(is_archive ? archive_stem(entry.name) : entry.name)};
  }
  copies_ = is_archive ? ExtractedCopies::of_archive(own_.path, parent.copies_, directories)
                       : parent.copies_.of_child(entry.name, directories);
}

void WalkedDirectory::add_entries(std::span<const std::size_t> indices, Directories& directories) {
  entries = sorted_entries(own_, indices, directories.pool);
  for (const Entry& entry : entries) names_.append(entry.name).push_back('\0');
  const Arguments::NamedInputs* const named = directories.arguments.named_in(listing().id);
  for (std::size_t start = 0; Entry & entry : entries) {
    entry.name = std::string_view(names_).substr(start, entry.name.size());
    start += entry.name.size() + 1;
    if (named != nullptr && named->contains(entry.name)) entry.number = named->at(entry.name);
  }
}

Pairing& WalkedDirectory::pair(const InputDirectory& directory, std::span<Entry* const> inputs,
                               Directories& directories) {
  std::vector<std::string_view> names(inputs.size());
  std::ranges::transform(inputs, names.begin(), &Entry::name);
  Pairing& pairing = pairings_.emplace_back(directory, directories);
  const std::vector<AnswerLocation>& results = answers_.emplace_back(pairing.pair(names));
  for (std::size_t k = 0; k < inputs.size(); ++k) inputs[k]->answer = &results[k];
  return pairing;
}

void WalkedDirectory::pair_entries(std::vector<std::size_t>& unused, Directories& directories) {
  const Arguments& arguments = directories.arguments;
  std::vector<Entry*> inputs;
  for (Entry& entry : entries) {
    if (entry.role == FileRole::input) inputs.push_back(&entry);
  }
  const Pairing& pairing = pair(own_, inputs, directories);
  for (const AnswerDirectory& directory : pairing.searched()) {
    const bool is_own = directory.data == own_.data;
    const std::optional<DirectoryId>& id = directory.data->listing.id;
    if (!id || (!is_own && !arguments.options.check)) continue;
    if (is_own)
      std::erase_if(unused,
                    [&](std::size_t k) { return own_.data->files[k].role == FileRole::answer; });
    std::vector<std::size_t> errors;
    for (const std::size_t orphan : pairing.orphans(directory, answers_.back())) {
      if (fails_check(directory, orphan, arguments)) {
        errors.push_back(orphan);
      } else if (is_own) {
        unused.push_back(orphan);
        has_checked_answers_ = arguments.options.check && arguments.globs.empty();
      }
    }
    if (errors.empty()) continue;
    std::vector<Entry> orphans = sorted_entries(directory, errors, directories.pool);
    if (is_own) {
      merge_entries(orphans, directories.pool);
    } else {
      orphans_elsewhere.push_back({*id, std::move(orphans)});
    }
  }
}

void WalkedDirectory::merge_entries(std::span<const Entry> more, Pool& pool) {
  std::vector<Entry> all = std::exchange(entries, {});
  all.insert(all.end(), more.begin(), more.end());
  std::vector<std::string_view> names(all.size());
  std::ranges::transform(all, names.begin(), &Entry::name);
  for (const std::size_t k : natural_order(names, pool)) entries.push_back(all[k]);
}

void WalkedDirectory::count_unused(std::vector<std::size_t>& unused, Pool& pool) {
  unjudged_answers = std::erase_if(unused, [&](std::size_t k) {
    const ClassifiedFile file = own_.data->files[k];
    return file.role == FileRole::answer && !file.is_doubtful && !has_checked_answers_;
  });
  skipped = unused.size();
  if (unused.empty()) return;
  for (const Entry& entry : sorted_entries(own_, unused, pool)) {
    if (first_skipped.size() < kSkippedFilesNamed) first_skipped.push_back(entry.path());
  }
}

void WalkedDirectory::leave_out_extracted(Directories& directories) {
  std::vector<FileRef> members;
  std::vector<const AnswerLocation*> answers;
  for (const Entry& entry : entries) {
    if (entry.role != FileRole::input) continue;
    members.push_back(entry);
    if (entry.answer != nullptr) answers.push_back(entry.answer);
  }
  if (members.empty()) return;
  const std::vector<bool> has_copy = copies_.find(members, answers, directories);
  std::vector<Entry> all = std::exchange(entries, {});
  for (auto next = has_copy.begin(); const Entry& entry : all) {
    const bool is_extracted = entry.role == FileRole::input && *next++;
    if (!is_extracted) entries.push_back(entry);
    if (is_extracted && first_skipped.size() < kSkippedFilesNamed)
      first_skipped.push_back(entry.path());
  }
  extracted = all.size() - entries.size();
}

}  // namespace gridbfs::batch
