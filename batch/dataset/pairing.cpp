#include "batch/dataset/pairing.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <ranges>
#include <span>

namespace gridbfs::batch {
namespace {

namespace fs = std::filesystem;

constexpr std::array<std::string_view, 3> kInputWords{"input", "inp", "in"};
constexpr std::array<std::string_view, 4> kAnswerWords{"ans", "answer", "out", "output"};

constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr char lower(char c) { return is_upper(c) ? static_cast<char>(c + 32) : c; }
constexpr char upper(char c) { return is_lower(c) ? static_cast<char>(c - 32) : c; }

std::span<const std::string_view> words_of(Role role) {
  return role == Role::input ? std::span<const std::string_view>(kInputWords) : kAnswerWords;
}

struct Word {
  std::string_view text;  ///< within the name
  Role role;
};

std::vector<Word> role_words(std::string_view name) {
  std::vector<Word> found;
  for (std::size_t begin = 0, end = 0; begin < name.size(); begin = std::max(end, begin + 1)) {
    end = begin;
    while (end < name.size() && is_upper(name[end])) ++end;
    while (end < name.size() && is_lower(name[end])) ++end;
    const std::string_view text = name.substr(begin, end - begin);
    const auto is_it = [&](std::string_view word) {
      return std::ranges::equal(text, word, {}, lower);
    };
    for (const Role role : {Role::input, Role::answer}) {
      if (std::ranges::any_of(words_of(role), is_it)) found.push_back({text, role});
    }
  }
  return found;
}

/// The same for a name and its partners: a slash for each of the words, and the ending in lower
/// case.
std::string key_of(std::string_view name) {
  std::string key;
  const char* done = name.data();
  for (const Word& word : role_words(name)) {
    key.append(done, word.text.data()) += '/';
    done = word.text.data() + word.text.size();
  }
  key.append(done, name.data() + name.size());
  for (char& c : key | std::views::drop(std::min(key.rfind('.'), key.size()))) c = lower(c);
  return key;
}

/// For two names of one key, how well the answer suits the input; nothing if it is not its answer.
/// Words that stay count for most, then "input" for "output" and "in" for "out", then "ans".
std::optional<int> suitability(std::string_view input, std::string_view answer,
                               bool folder_turned) {
  const std::vector<Word> from = role_words(input);
  const std::vector<Word> to = role_words(answer);
  bool turned = folder_turned;
  int points = 0;
  for (std::size_t k = 0; k < from.size(); ++k) {
    const bool turns = from[k].role == Role::input && to[k].role == Role::answer;
    const bool is_ending = from[k].text.data() > input.data() &&
                           from[k].text.data() == input.data() + (input.rfind('.') + 1);
    if (!turns && (from[k].text != to[k].text || (is_ending && from[k].role == Role::input)))
      return std::nullopt;
    turned = turned || turns;
    if (turns)
      points += -4 + ((from[k].text.size() > 3) == (to[k].text.size() > 3) ? 2 : 0) +
                (lower(to[k].text[0]) == 'a' ? 1 : 0);
  }
  return turned ? std::optional(points) : std::nullopt;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  std::ranges::transform(lowered, lowered.begin(), lower);
  return lowered;
}

bool has_word(std::string_view name, Role role) {
  return std::ranges::count(role_words(name), role, &Word::role) > 0;
}

void Names::add(std::string_view name) { by_key_.emplace(key_of(name), name); }

std::string Names::partner(std::string_view name, Role role, bool folder_turned) const {
  if (by_key_.empty()) return {};
  const auto [first, end] = by_key_.equal_range(key_of(name));
  std::pair<std::optional<int>, std::string> best;  // of X.OUT and X.out, the lower case
  for (const auto& [key, other] : std::ranges::subrange(first, end)) {
    const auto points = role == Role::input ? suitability(name, other, folder_turned)
                                            : suitability(other, name, folder_turned);
    // Of in.txt and input.txt, only the second has output.txt.
    const auto suits_better = [&, answer = std::string_view(other)](const auto& rival) {
      return suitability(rival.second, answer, false) > points;
    };
    if (!points || (role == Role::input && !folder_turned && std::any_of(first, end, suits_better)))
      continue;
    best = std::max(best, {points, other});
  }
  return best.second;
}

std::string Names::with_ending(std::string_view stem, std::string_view ending) const {
  const auto [first, end] = by_key_.equal_range(key_of(std::string(stem) += ending));
  std::string best;
  for (const auto& [key, name] : std::ranges::subrange(first, end)) {
    if (name.starts_with(stem) && lower_case(name.substr(stem.size())) == ending)
      best = std::max(best, name);
  }
  return best;
}

std::vector<fs::path> partner_folders(const fs::path& absolute, Role role) {
  const std::string& path = absolute.native();
  std::vector<Word> words = role_words(path);
  std::erase_if(words, [&](const Word& word) { return word.role != role; });
  std::vector<fs::path> folders;
  if (words.empty()) return folders;
  const std::string_view own = words.back().text;
  for (const std::string_view word : words_of(role == Role::input ? Role::answer : Role::input)) {
    for (const std::size_t capitals : {std::size_t{0}, std::size_t{1}, word.size()}) {
      std::string spelled(word);
      std::ranges::transform(word.substr(0, capitals), spelled.begin(), upper);
      const fs::path folder =
          std::string(path).replace(own.data() - path.data(), own.size(), spelled);
      if (std::error_code unknown; fs::is_directory(folder, unknown)) folders.push_back(folder);
    }
  }
  return folders;
}

}  // namespace gridbfs::batch
