#include "batch/discovery/pairing.hpp"

namespace gridbfs::batch {
namespace {

constexpr std::size_t kInputsPerTask = kNamesPerTask / 4;

bool is_twin_of(const InputDirectory& inputs, const AnswerDirectory& directory) {
  const std::string& own = directory.in_dataset.absolute;
  return own != inputs.extracted.absolute && own != inputs.path.absolute;
}

}  // namespace

// An archive's member looks inside the archive first, and then in the directory beside it.
std::vector<AnswerLocation> Pairing::pair(std::span<const std::string_view> inputs) {
  std::vector<AnswerLocation> results(inputs.size());
  const auto is_done = [&] { return std::ranges::all_of(results, &AnswerLocation::exists); };
  const auto search_with_twins = [&](const DirectoryPath& home) {
    search(answer_directory(home, false), inputs, results);
    if (is_done()) return;
    for (const std::string& absolute : answer_twins(home.absolute)) {
      const DirectoryPath twin = home.to(absolute);
      const std::optional<DirectoryPath> mirror = mirror_of(twin);
      if (mirror && directories_.target_of(*mirror))
        search(answer_directory(twin, true), inputs, results);
    }
  };
  if (inputs_.data->listing.is_in_archive() && !directories_.arguments.separate_output) {
    search_with_twins(inputs_.path);
    if (is_done()) return results;
  }
  search_with_twins(inputs_.extracted);
  // Nothing is ever written into an archive, but --check expects a member's answer there first.
  const Arguments& arguments = directories_.arguments;
  const bool is_only_checked = !arguments.separate_output && arguments.options.check;
  name_new_answers(is_only_checked ? inputs_.path : inputs_.extracted, inputs, results);
  return results;
}

void Pairing::search(const AnswerDirectory& directory, std::span<const std::string_view> inputs,
                     std::span<AnswerLocation> results) const {
  if (directory.data->files.empty()) return;
  const auto search_for = [&](std::size_t k) {
    if (results[k].exists()) return;
    results[k].directory = &directory;
    results[k].index = best_answer(directory, inputs[k]);
  };
  directories_.pool.for_each(inputs.size(), search_for, kInputsPerTask);
}

std::optional<std::size_t> Pairing::best_answer(const AnswerDirectory& directory,
                                                std::string_view input) const {
  const Directory& answers = *directory.data;
  const std::uint64_t own_key = test_key(uncompressed_name(input));
  // An uncompressed file wins over its compressed twin, and X.out over X.OUT.
  using Rank = std::tuple<bool, int, NameMatch, bool, std::string_view>;
  std::optional<std::size_t> best;
  Rank best_rank;
  bool has_two_spellings = false;
  const std::span<const SortKey> same_test = answers.with_key(own_key, directories_.pool);
  const bool is_sole_pair = same_test.size() == 2 && directory.data == inputs_.data;
  for (const SortKey& key : same_test) {
    if (answers.files[key.index].role != FileRole::answer) continue;
    const std::string_view name = answers.listing.names[key.index];
    const std::string_view plain = uncompressed_name(name);
    if (!may_judge(inputs_, input, name)) continue;
    const std::optional<NameMatch> found = match(inputs_, input, directory, name);
    if (!found || (!is_sole_pair && !other_owner(directory, name, {input, *found}).empty()))
      continue;
    const std::string_view best_stem = stem_of(uncompressed_name(std::get<4>(best_rank)));
    if (best_stem != stem_of(plain) && iequals(best_stem, lower_case(stem_of(plain))))
      has_two_spellings = true;
    const Rank rank{found->has_same_case, answer_rank(plain), *found, plain == name, name};
    if (best && rank < best_rank) continue;
    best = key.index;
    best_rank = rank;
  }
  // A name in another letter case will do only if it leaves no doubt.
  return has_two_spellings && !std::get<0>(best_rank) ? std::nullopt : best;
}

void Pairing::name_new_answers(const DirectoryPath& home, std::span<const std::string_view> inputs,
                               std::span<AnswerLocation> results) {
  const AnswerDirectory& beside = answer_directory(home, false);
  const AnswerDirectory* twin = nullptr;  // The inputs of one directory have at most one.
  for (std::size_t k = 0; k < inputs.size(); ++k) {
    if (results[k].exists()) continue;
    AnswerName custom = new_answer_name(home.name(), uncompressed_name(inputs[k]), ext_);
    if (!custom.twin.empty() && twin == nullptr) {
      const DirectoryPath path = home.parent().child(custom.twin);
      twin = mirror_of(path) ? &answer_directory(path, true) : &beside;
    }
    results[k].directory = custom.twin.empty() || !twin->is_writable ? &beside : twin;
    results[k].new_name = std::move(custom.name);
  }
  const auto owner_of = [&](const AnswerLocation& paired, std::string_view input) {
    const Directory& files = *paired.directory->data;
    const std::optional<std::size_t> taken = files.index_of(paired.new_name, directories_.pool);
    if (taken && files.files[*taken].role == FileRole::input) return paired.path();
    const std::optional<NameMatch> own = match(inputs_, input, *paired.directory, paired.new_name);
    return other_owner(*paired.directory, paired.new_name, {input, own.value_or(NameMatch())});
  };
  const auto settle = [&](std::size_t k) {
    AnswerLocation& paired = results[k];
    if (paired.exists() || owner_of(paired, inputs[k]).empty()) return;
    paired = {.directory = &beside,
              .new_name = plain_answer_name(uncompressed_name(inputs[k]), ext_)};
    paired.owner = owner_of(paired, inputs[k]);
  };
  directories_.pool.for_each(inputs.size(), settle, kInputsPerTask);
}

std::vector<std::size_t> Pairing::orphans(const AnswerDirectory& directory,
                                          std::span<const AnswerLocation> judged) const {
  const Directory& answers = *directory.data;
  std::vector<bool> is_judged(answers.files.size());
  for (const AnswerLocation& paired : judged) {
    if (paired.directory == &directory && paired.index) is_judged[*paired.index] = true;
  }
  std::vector<std::size_t> unclaimed;
  for (std::size_t k = 0; k < answers.files.size(); ++k) {
    if (answers.files[k].role == FileRole::answer && !is_judged[k]) unclaimed.push_back(k);
  }
  std::vector<std::size_t> found;
  std::string closest_twin;
  const auto has_unclaimed = [&](const InputDirectory& inputs) {
    if (closest_twin.empty() && is_twin_of(inputs, directory) && inputs.data->listing.id)
      closest_twin = inputs.extracted.absolute;
    take_claimed(inputs, inputs.extracted.absolute == closest_twin, directory, unclaimed, found);
    return !unclaimed.empty();
  };
  if (!unclaimed.empty()) for_each_claimant(directory, has_unclaimed);
  found.insert(found.end(), unclaimed.begin(), unclaimed.end());
  return found;
}

void Pairing::take_claimed(const InputDirectory& inputs, bool is_closest_twin,
                           const AnswerDirectory& directory, std::vector<std::size_t>& unclaimed,
                           std::vector<std::size_t>& orphans) const {
  const bool is_twin = is_twin_of(inputs, directory);
  std::vector<std::size_t> doubtful;  // They are owned only if their claimants make use of them.
  std::vector<std::string_view> claimants;
  std::vector<bool> has_same_case;
  std::erase_if(unclaimed, [&](std::size_t index) {
    const std::string_view name = directory.data->listing.names[index];
    const std::optional<Claim> claim = best_claim(inputs, directory, name);
    if (claim && (is_twin || !claim->match.has_same_case) &&
        may_judge(inputs, claim->input, name)) {
      doubtful.push_back(index);
      claimants.push_back(claim->input);
      has_same_case.push_back(claim->match.has_same_case);
    }
    return claim.has_value();
  });
  if (doubtful.empty()) return;
  Pairing theirs(inputs, directories_);
  const std::vector<AnswerLocation> results = theirs.pair(claimants);
  for (std::size_t k = 0; k < doubtful.size(); ++k) {
    const AnswerLocation& used = results[k];
    const std::string_view name = directory.data->listing.names[doubtful[k]];
    const bool is_used_here =
        used.exists() && used.directory->in_dataset.absolute == directory.in_dataset.absolute;
    // in/ may have both expected/ and out/, but never takes output/ from input/.
    const bool is_second_twin = used.exists() && used.directory->is_twin && is_closest_twin;
    const bool is_owned = (is_used_here || is_second_twin) &&
                          (has_same_case[k] || stem_of(used.file().name) == stem_of(name));
    if (!is_owned) orphans.push_back(doubtful[k]);
  }
}

const AnswerDirectory& Pairing::answer_directory(const DirectoryPath& in_dataset, bool is_twin) {
  for (const AnswerDirectory& known : searched_) {
    if (known.in_dataset.absolute == in_dataset.absolute) return known;
  }
  const Arguments& arguments = directories_.arguments;
  const std::optional<DirectoryPath> path = mirror_of(in_dataset);
  if (!path) throw UsageError("--out cannot mirror {}", inputs_.path.prefix);
  const bool is_own = in_dataset.absolute == inputs_.path.absolute;
  const Purpose purpose = arguments.separate_output ? Purpose::output : Purpose::dataset;
  AnswerDirectory& directory = searched_.emplace_back(AnswerDirectory{
      is_own && purpose == Purpose::dataset ? static_cast<const OpenDirectory&>(inputs_)
                                            : directories_.find(*path, purpose),
      in_dataset, is_twin,
      !writes_answers(arguments.options) || in_dataset.absolute.starts_with(arguments.root)});
  const auto add_rival = [&](const InputDirectory& inputs) {
    if (inputs.path.absolute == inputs_.path.absolute) return false;
    directory.rivals.push_back(inputs);
    return true;
  };
  if (!is_own) for_each_claimant(directory, add_rival);
  return directory;
}

std::optional<DirectoryPath> Pairing::mirror_of(const DirectoryPath& in_dataset) const {
  const Arguments& arguments = directories_.arguments;
  if (!arguments.separate_output) return in_dataset;
  if (!in_dataset.absolute.starts_with(arguments.root)) return std::nullopt;
  const DirectoryPath& output = *arguments.separate_output;
  return output.to(output.absolute + in_dataset.absolute.substr(arguments.root.size()));
}

void Pairing::for_each_claimant(const AnswerDirectory& directory,
                                const std::function<bool(const InputDirectory&)>& visit) const {
  std::vector<std::string> locations = input_twins(directory.in_dataset.absolute);
  locations.insert(locations.begin(), directory.in_dataset.absolute);
  for (const std::string& absolute : locations) {
    const DirectoryPath location = directory.in_dataset.to(absolute);
    // The directory itself mostly settles the matter, and then no archive has to be opened.
    if (!visit({directories_.find(location), location})) return;
    for (const DirectoryPath& archived : directories_.archived_as(location)) {
      if (!visit({directories_.find(archived), location})) return;
    }
  }
}

bool Pairing::may_judge(const InputDirectory& inputs, std::string_view input,
                        std::string_view answer) const {
  if (ext_.empty()) return true;
  input = uncompressed_name(input);
  const auto is_called = [&](const std::string& name) {
    return iequals(uncompressed_name(answer), lower_case(name));
  };
  return is_called(new_answer_name(inputs.extracted.name(), input, ext_).name) ||
         is_called(plain_answer_name(input, ext_));
}

std::optional<NameMatch> Pairing::match(const InputDirectory& inputs, std::string_view input,
                                        const AnswerDirectory& directory,
                                        std::string_view answer) const {
  input = uncompressed_name(input);
  answer = uncompressed_name(answer);
  const bool is_in_twin = is_twin_of(inputs, directory);
  const std::optional<NameMatch> by_name = match_names(input, answer, is_in_twin);
  if (ext_.empty() || !may_judge(inputs, input, answer)) return by_name;
  // No naming rule knows --ext, and the name that it gives beats every other claim.
  const AnswerName custom = new_answer_name(inputs.extracted.name(), input, ext_);
  if (is_in_twin && custom.twin != directory.in_dataset.name()) return by_name;
  const bool has_same_case = stem_of(answer) == stem_of(custom.name) ||
                             stem_of(answer) == stem_of(plain_answer_name(input, ext_));
  return NameMatch{has_same_case, true, has_input_extension(input) ? 2 : 1};
}

std::optional<Pairing::Claim> Pairing::best_claim(const InputDirectory& inputs,
                                                  const AnswerDirectory& directory,
                                                  std::string_view answer,
                                                  std::string_view except) const {
  std::optional<Claim> best;
  const std::uint64_t key = test_key(uncompressed_name(answer), ext_);
  for (const SortKey& one : inputs.data->with_key(key, directories_.pool)) {
    const std::string_view input = inputs.data->listing.names[one.index];
    if (inputs.data->files[one.index].role != FileRole::input || input == except) continue;
    const std::optional<NameMatch> found = match(inputs, input, directory, answer);
    if (found && (!best || Claim{input, *found}.beats(*best))) best = {input, *found};
  }
  return best;
}

std::string Pairing::other_owner(const AnswerDirectory& directory, std::string_view answer,
                                 const Claim& own) const {
  for (const InputDirectory& rival : directory.rivals) {
    if (const std::optional<Claim> claim = best_claim(rival, directory, answer))
      return rival.path.prefix + std::string(claim->input);
  }
  const std::optional<Claim> claim = best_claim(inputs_, directory, answer, own.input);
  if (!claim || (own.match.has_same_case && own.beats(*claim))) return {};
  return inputs_.path.prefix + std::string(claim->input);
}

}  // namespace gridbfs::batch
