#include "batch/dataset/names.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <span>

#include "kernels/text/characters.hpp"

namespace gridbfs::batch {
namespace {

using text::is_digit;

constexpr bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
constexpr bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
constexpr char lower(char c) { return is_upper(c) ? static_cast<char>(c + 32) : c; }
constexpr char upper(char c) { return is_lower(c) ? static_cast<char>(c - 32) : c; }

/// These compare with a pattern in lower case.
bool is(std::string_view text, std::string_view pattern) {
  return std::ranges::equal(text, pattern, {}, lower);
}
bool starts(std::string_view text, std::string_view pattern) {
  return is(text.substr(0, pattern.size()), pattern);
}
bool ends(std::string_view text, std::string_view pattern) {
  return text.size() >= pattern.size() && is(text.substr(text.size() - pattern.size()), pattern);
}

std::string_view ending_of(std::string_view name) { return name.substr(stem_of(name).size()); }

/// COCI puts the test's number last: totem.in.1a. Windows users get X.in.txt.
bool has_role_inside(std::string_view name, std::string_view role) {
  const std::string_view last = ending_of(name);
  return ends(stem_of(name), role) && last.size() > 1 && (is_digit(last[1]) || is(last, ".txt"));
}

bool is_prose(std::string_view name) {
  constexpr std::array<std::string_view, 8> kStarts{"readme",  "license",      "licence",
                                                    "copying", "cmakelists",   "notes.",
                                                    "notice.", "requirements."};
  return std::ranges::any_of(kStarts, [&](std::string_view start) { return starts(name, start); });
}

std::span<const std::string_view> words_of(Role role) {
  static constexpr std::array<std::string_view, 7> kWords{"input",  "inp", "in",    "ans",
                                                          "answer", "out", "output"};
  return role == Role::input ? std::span(kWords).first(3) : std::span(kWords).subspan(3);
}

struct Word {
  std::string_view text;  ///< within the name
  Role role;
};

/// Returns the first word of either role, and takes it and all before it off the name.
std::optional<Word> take_word(std::string_view& name) {
  while (!name.empty()) {
    std::size_t end = 0;
    while (end < name.size() && is_upper(name[end])) ++end;
    while (end < name.size() && is_lower(name[end])) ++end;
    const Word word{name.substr(0, end), lower(name[0]) == 'i' ? Role::input : Role::answer};
    name.remove_prefix(std::max<std::size_t>(end, 1));
    const auto is_it = [&](std::string_view known) { return is(word.text, known); };
    if (end > 1 && std::ranges::any_of(words_of(word.role), is_it)) return word;
  }
  return std::nullopt;
}

std::string_view last_word(std::string_view name, Role role) {
  std::string_view last;
  while (const std::optional<Word> word = take_word(name)) {
    if (word->role == role) last = word->text;
  }
  return last;
}

bool ends_in_any(std::string_view name, std::initializer_list<std::string_view> endings) {
  return std::ranges::any_of(endings, [&](std::string_view end) { return ends(name, end); });
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  std::ranges::transform(lowered, lowered.begin(), lower);
  return lowered;
}

bool is_input_name(std::string_view name) {
  if (name.starts_with('.')) return false;
  if (ends(name, ".in") || ends(name, ".inp") || ends(name, ".input") ||
      has_role_inside(name, ".in"))
    return true;
  if (ends(name, ".txt")) return !is_prose(name) && !is_answer_name(name, {});
  const std::string_view word = name.substr(0, name.find_last_not_of("0123456789._-") + 1);
  return word.empty() ? std::ranges::all_of(name, is_digit)
                      : is(word, "in") || is(word, "inp") || is(word, "input");
}

bool may_be_input_name(std::string_view name) {
  const std::string_view ending = ending_of(name);
  return !name.starts_with('.') && !is_prose(name) && !is(name, "makefile") &&
         (ending.size() < 2 || is_digit(ending[1]) || is(ending, ".dat"));
}

bool is_answer_name(std::string_view name, std::string_view ext) {
  const std::string own = ext.empty() ? ".out" : '.' + lower_case(ext);
  for (const std::string_view role : std::array<std::string_view, 4>{".out", ".ans", ".a", own}) {
    if (ends(name, role) || has_role_inside(name, role)) return true;
  }
  return ends(name, ".txt") &&
         (starts(name, "output") || is(name, "answer.txt") || is(name, "expected.txt"));
}

AnswerName new_answer_name(std::string_view folder, std::string_view name, std::string_view ext) {
  AnswerName answer{"", std::string(stem_of(name)), ".out"};
  const bool inside = has_role_inside(name, ".in");
  if (inside) {
    answer.stem = stem_of(stem_of(name));
  } else if (std::ranges::all_of(name, is_digit)) {
    answer.ending = ".a";
  } else if (is(folder, "in") && ends(name, ".in")) {
    answer.folder = answer_folder_name(folder);
  } else if (is(name, "input.txt") ||
             (is(folder, "input") && starts(name, "input") && ends(name, ".txt"))) {
    answer = {is(folder, "input") ? answer_folder_name(folder) : "",
              (name.front() == 'I' ? "Output" : "output") + answer.stem.substr(5), ".txt"};
  }
  if (!ext.empty()) answer.ending = '.' + lower_case(ext);
  if (inside) answer.ending += lower_case(ending_of(name));
  return answer;
}

bool is_packed_name(std::string_view name) {
  return ends_in_any(name, {".gz", ".xz", ".bz2", ".zst"}) && !ends(stem_of(name), ".tar");
}

bool is_archive_name(std::string_view name) {
  return ends_in_any(name, {".zip", ".tgz", ".tar", ".7z", ".rar"}) || ends(stem_of(name), ".tar");
}

std::string_view answer_folder_name(std::string_view folder) {
  if (is(folder, "in")) return folder == "IN" ? "OUT" : "out";
  return is(folder, "input") ? "output" : "";
}

bool has_word(std::string_view name, Role role) { return !last_word(name, role).empty(); }

// The key has a slash for each word, and its ending is in lower case.
void write_pairing_key(std::string_view name, std::string& key) {
  key.clear();
  for (std::string_view rest = name; const std::optional<Word> word = take_word(rest); name = rest)
    key.append(name.data(), word->text.data()) += '/';
  key += name;
  for (char& c : key | std::views::drop(std::min(key.rfind('.'), key.size()))) c = lower(c);
}

// Words that stay count for most, then "input" for "output" and "in" for "out", and then "ans".
std::optional<int> suitability(std::string_view input, std::string_view answer,
                               bool folder_turned) {
  const char* const ending = input.find('.') == input.npos ? nullptr : ending_of(input).data() + 1;
  bool turned = folder_turned;
  int points = 0;
  while (const std::optional<Word> from = take_word(input)) {
    const Word to = take_word(answer).value_or(*from);
    if (from->role == Role::input && to.role == Role::answer) {
      turned = true;
      points += -4 + ((from->text.size() > 3) == (to.text.size() > 3) ? 2 : 0) +
                (lower(to.text[0]) == 'a' ? 1 : 0);
    } else if (from->text != to.text ||
               (from->text.data() == ending && from->role == Role::input)) {
      return std::nullopt;
    }
  }
  return turned ? std::optional(points) : std::nullopt;
}

std::vector<std::string> partner_paths(std::string_view path, Role role) {
  std::vector<std::string> paths;
  const std::string_view own = last_word(path, role);
  if (own.empty()) return paths;
  for (const std::string_view word : words_of(role == Role::input ? Role::answer : Role::input)) {
    for (const std::size_t capitals : {std::size_t{0}, std::size_t{1}, word.size()}) {
      std::string spelled(word);
      std::ranges::transform(word.substr(0, capitals), spelled.begin(), upper);
      paths.emplace_back(path).replace(own.data() - path.data(), own.size(), spelled);
    }
  }
  return paths;
}

}  // namespace gridbfs::batch
