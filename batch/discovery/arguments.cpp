#include "batch/discovery/arguments.hpp"

#include "batch/discovery/contents.hpp"

namespace gridbfs::batch {
namespace {

/// A named file is an input unless it is an archive. The name of an input spares it a look.
Argument::Kind kind_of(const FileRef& file, const Target& target) {
  using enum Argument::Kind;
  if (target.is_directory) return directory;
  if (!target.is_regular || is_input_name(uncompressed_name(file.name))) return input;
  if (is_archive_name(file.name)) return is_valid_input(file) ? input : archive;
  return holds_archive(file) ? archive : input;
}

std::optional<DirectoryId> id_of_parent(const Argument& input, ArchiveCache& archives) {
  if (input.member != nullptr) {
    const FoundMember parent = archives.find(std::string(input.prefix));
    return DirectoryId{parent.archive_id, parent.member->number};
  }
  const std::optional<FileId> id = id_of(as_directory(input.prefix));
  return id ? std::optional(DirectoryId{{*id, {}}}) : std::nullopt;
}

}  // namespace

Arguments::Arguments(const BatchOptions& its_options, ArchiveCache& archives, Pool& pool)
    : options(its_options), globs(options.globs.begin(), options.globs.end()) {
  const std::vector<std::string_view> paths(options.paths.begin(), options.paths.end());
  for (const std::size_t index : natural_order(paths, pool)) add(options.paths[index], archives);
  if (!pairs_answers()) return;
  find_root();
  check_output_options();
  if (!options.out.empty() && !(is_inside(root, options.out) && is_inside(options.out, root)))
    separate_output = DirectoryPath::of(options.out);
}

void Arguments::add(const std::string& path, ArchiveCache& archives) {
  if (path == "-" && pairs_answers()) throw UsageError("standard input has no answer file");
  const Target target = path == "-" ? Target() : target_of(path, archives);
  const std::string_view prefix = prefix_of(path);
  const FileRef file{prefix, std::string_view(path).substr(prefix.size()), target.member,
                     target.is_regular};
  Argument& argument = all.emplace_back(Argument{file, kind_of(file, target), target});
  if (argument.kind != Argument::Kind::input) {
    roots_.insert(absolute_prefix(path));
    return;
  }
  const auto [parent, is_new] = parent_ids_.try_emplace(prefix);
  if (is_new) parent->second = id_of_parent(argument, archives);
  NamedInputs& siblings = named_[parent->second.value_or(DirectoryId())];
  argument.number = siblings.try_emplace(file.name, all.size()).first->second;
  if (!pairs_answers()) return;
  add_relevant(file.name);
  if (const std::optional<FileId> id = id_of(path)) named_ids_.insert(*id);
}

void Arguments::find_root() {
  for (const Argument& argument : all) {
    // Beside other arguments, tests.zip is mirrored as tests/.
    const bool is_mirrored_whole = argument.kind == Argument::Kind::archive && all.size() > 1;
    const DirectoryPath path = extracted_path(argument);
    const std::string directory = is_mirrored_whole ? path.parent().absolute : path.absolute;
    if (root.empty()) root = directory;
    while (!directory.starts_with(root)) root.resize(parent_of(root).size());
  }
  top = root == "/" ? root : parent_of(root);
  for (const Argument& argument : all) {
    if (argument.member == nullptr) continue;
    const std::string literal = absolute_prefix(argument.prefix);
    while (!literal.starts_with(top)) top.resize(parent_of(top).size());
  }
}

void Arguments::check_output_options() const {
  if (contains(options.ext, '/')) throw UsageError("--ext takes a file extension, such as ans");
  if (options.out.empty()) return;
  if (options.check && options.force)
    throw UsageError(
        "--check never writes, so it takes no --force; to replace wrong answers, leave out "
        "--check");
  if (options.check) return;
  if (is_compressed_name("x." + options.ext))
    throw UsageError("answers are written as plain text, so --ext cannot be {}", options.ext);
  const auto holds_out = [&](const std::string& path) { return is_inside(options.out, path); };
  if (is_input_name("x." + options.ext) &&
      (is_inside(root, options.out) || std::ranges::any_of(options.paths, holds_out))) {
    throw UsageError(
        "answers that end in .{} would pass for inputs; choose another --ext, or an --out "
        "directory apart from the inputs",
        options.ext);
  }
}

std::vector<std::string_view> Arguments::paths_from_roots(std::string_view absolute) const {
  std::vector<std::string_view> paths;
  for (std::string_view above = absolute; !above.empty(); above = parent_of(above)) {
    if (roots_.contains(above)) paths.push_back(absolute.substr(above.size()));
  }
  return paths;
}

const Arguments::NamedInputs* Arguments::named_in(
    const std::optional<DirectoryId>& directory) const {
  const auto found = directory ? named_.find(*directory) : named_.end();
  return found == named_.end() ? nullptr : &found->second;
}

bool Arguments::is_relevant(std::string_view name) const {
  return !roots_.empty() || relevant_keys_.contains(test_key(uncompressed_name(name)));
}

void Arguments::add_relevant(std::string_view name) {
  relevant_keys_.insert(test_key(uncompressed_name(name), options.ext));
}

DirectoryPath extracted_path(const Argument& argument) {
  const std::string& path = argument.target.path_as_extracted;
  if (argument.kind == Argument::Kind::directory) return DirectoryPath::of(path);
  const DirectoryPath parent = DirectoryPath::of(prefix_of(path));
  return argument.kind == Argument::Kind::input ? parent
                                                : parent.child(archive_stem(argument.name));
}

}  // namespace gridbfs::batch
