#include "batch/discovery/names.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <utility>

#include "kernels/core/utility.hpp"
#include "kernels/text/characters.hpp"

namespace gridbfs::batch {
namespace {

using text::is_digit;

constexpr std::array<std::string_view, 3> kInputWords{"in", "inp", "input"};
constexpr std::array<std::string_view, 6> kAnswerWords{
    "expected", "expected_output", "ans", "answer", "out", "output"};

bool is_number(std::string_view text) { return std::ranges::all_of(text, is_digit); }

/// Returns true for data.1, totem.in.1a and case.in1, whose extension tells the tests apart.
bool has_numbered_extension(std::string_view name) {
  const std::string_view extension = extension_of(name);
  const std::size_t digit = extension.find_first_of("0123456789");
  return digit == 1 || (digit != name.npos &&
                        iends_with_any(extension.substr(0, digit), {".in", ".out", ".ans"}));
}

/// Returns the name without an extension that only tells the file's role or type.
std::string_view base_of(std::string_view name) {
  return has_numbered_extension(name) ? name : stem_of(name);
}

/// COCI puts the test's number last: totem.in.1a. Windows users get X.in.txt.
bool has_inner_extension(std::string_view name, std::string_view extension) {
  return iends_with(stem_of(name), extension) &&
         (has_numbered_extension(name) || iends_with(name, ".txt"));
}

/// USACO calls a test I.1, and its answer O.1.
bool is_usaco_name(std::string_view name) {
  return name.size() > 2 && (istarts_with(name, "i.") || istarts_with(name, "o.")) &&
         is_number(name.substr(2));
}

bool is_documentation_name(std::string_view name) {
  constexpr std::array<std::string_view, 8> kStarts{"readme",  "license",      "licence",
                                                    "copying", "cmakelists",   "notes.",
                                                    "notice.", "requirements."};
  return std::ranges::any_of(kStarts,
                             [&](std::string_view start) { return istarts_with(name, start); });
}

struct Word {
  [[nodiscard]] bool is_input() const { return lower(text[0]) == 'i'; }
  [[nodiscard]] bool is_long() const { return text.size() > 3; }

  std::string_view text;  ///< within the name
};

/// Finds the role words of a name, from left to right.
class Words {
 public:
  explicit Words(std::string_view name) : rest_(name), is_usaco_(is_usaco_name(name)) {}

  std::optional<Word> next() {
    if (std::exchange(is_usaco_, false)) return take(1);
    while (!rest_.empty()) {
      if (const std::size_t size = word_size(rest_)) return take(size);
      take(std::max<std::size_t>(letters(rest_), 1));
    }
    return std::nullopt;
  }

 private:
  Word take(std::size_t size) {
    const Word word{rest_.substr(0, size)};
    rest_.remove_prefix(size);
    return word;
  }

  /// Returns the length of the capitals and then the small letters at the start.
  static std::size_t letters(std::string_view text) {
    std::size_t end = 0;
    while (end < text.size() && is_upper(text[end])) ++end;
    while (end < text.size() && is_lower(text[end])) ++end;
    return end;
  }

  /// Returns the length of the role word at the start, or 0.
  static std::size_t word_size(std::string_view text) {
    if (!core::contains(std::string_view("aeio"), lower(text[0]))) return 0;
    // These two count even if more letters follow, as in inputs and outputfile.
    for (const std::string_view word : {"input", "output"}) {
      if (istarts_with(text, word)) return word.size();
    }
    const std::string_view word = text.substr(0, letters(text));
    for (const std::string_view known : {"in", "inp", "out", "ans", "answer"}) {
      if (iequals(word, known)) return word.size();
    }
    if (!iequals(word, "expected")) return 0;
    // expected_output is one word.
    std::string_view rest = text.substr(word.size());
    if (rest.find_first_of("_- ") == 0) rest.remove_prefix(1);
    const std::size_t more = rest.empty() || lower(rest[0]) == 'i' ? 0 : word_size(rest);
    return more == 0 ? word.size() : text.size() - rest.size() + more;
  }

  std::string_view rest_;
  bool is_usaco_;
};

std::optional<Word> last_input_word(std::string_view name) {
  std::optional<Word> last;
  for (Words words(name); const std::optional<Word> word = words.next();) {
    if (word->is_input()) last = word;
  }
  return last;
}

/// Returns the name with another word in place of one of its own, and that many capitals.
std::string with_word(std::string_view name, Word old, std::string_view word,
                      std::size_t capitals) {
  std::string spelled(word);
  std::ranges::transform(word.substr(0, capitals), spelled.begin(), upper);
  return std::string(name).replace(old.text.data() - name.data(), old.text.size(), spelled);
}

constexpr std::size_t kAllCapitals = std::string_view::npos;
std::size_t capitals_of(Word word) {
  if (is_upper(word.text.back())) return kAllCapitals;
  return is_upper(word.text[0]) ? 1 : 0;
}

/// Sets `pattern` to the name with a slash for each role word, and its extension in lower case.
void write_pattern(std::string_view name, std::string& pattern) {
  pattern.clear();
  for (Words words(name); const std::optional<Word> word = words.next();) {
    const std::size_t before = word->text.data() - name.data();
    pattern.append(name.substr(0, before)) += '/';
    name.remove_prefix(before + word->text.size());
  }
  pattern += name;
  for (char& c : pattern | std::views::drop(stem_of(pattern).size())) c = lower(c);
}

/// Scores two names of one pattern. Words that stay count for most, then "input" for "output" and
/// "in" for "out", and then "ans". Last comes an answer that keeps the extension .in.
std::optional<int> score_words(std::string_view input, std::string_view answer, bool is_in_twin) {
  bool has_turned = is_in_twin;
  int score = has_input_extension(answer) ? -100 : 0;
  Words answer_words(answer);
  for (Words words(input); const std::optional<Word> from = words.next();) {
    const Word to = answer_words.next().value_or(*from);
    if (from->is_input() && !to.is_input()) {
      has_turned = true;
      score -= 4;
      if (from->is_long() == to.is_long()) score += 2;
      if (lower(to.text[0]) == 'a') score += 1;
    } else if (!iequals(from->text, lower_case(to.text))) {
      return std::nullopt;
    } else if (from->text != to.text) {
      score -= 1;
    }
  }
  return has_turned ? std::optional(score) : std::nullopt;
}

std::optional<NameMatch> match_by_word(std::string_view input, std::string_view answer,
                                       bool is_in_twin) {
  thread_local std::string input_pattern;
  thread_local std::string answer_pattern;
  write_pattern(input, input_pattern);
  write_pattern(answer, answer_pattern);
  const bool has_same_case = input_pattern == answer_pattern;
  if (!has_same_case && !iequals(input_pattern, lower_case(answer_pattern))) return std::nullopt;
  const std::optional<int> score = score_words(input, answer, is_in_twin);
  if (!score) return std::nullopt;
  return NameMatch{has_same_case, true, *score};
}

std::optional<NameMatch> match_by_extension(std::string_view input, std::string_view answer) {
  const std::string_view base = base_of(input);
  if (!iequals(stem_of(answer), lower_case(base))) return std::nullopt;
  const std::array<bool, 4> fits{iends_with(answer, ".sol"), iends_with(answer, ".out"),
                                 iends_with(answer, ".ans"),
                                 iends_with(answer, ".a") && is_number(input)};
  const auto found = std::ranges::find(fits, true);
  if (found == fits.end()) return std::nullopt;
  return NameMatch{answer.starts_with(base), false, static_cast<int>(found - fits.begin())};
}

/// Returns the name with .out in place of `ext`, so that the other rules need not know --ext.
std::string with_standard_extension(std::string_view name, std::string_view ext) {
  const std::string own = '.' + lower_case(ext);
  if (has_inner_extension(name, own))
    return with_standard_extension(stem_of(name), ext).append(extension_of(name));
  if (!iends_with(name, own)) return std::string(name);
  return std::string(name.substr(0, name.size() - own.size())) + ".out";
}

std::string answer_extension(std::string_view ext) {
  return ext.empty() ? ".out" : '.' + lower_case(ext);
}

}  // namespace

NameHint hint_of(std::string_view name, std::string_view ext, bool in_answer_directory) {
  if (!ext.empty() && !is_input_name("x." + std::string(ext)))
    return hint_of(with_standard_extension(name, ext), {}, in_answer_directory);
  if (iends_with_any(name, {".out", ".ans", ".sol"})) return NameHint::answer;
  if (in_answer_directory) return NameHint::maybe_answer;
  if (has_input_extension(name)) return NameHint::input;
  if (iends_with(name, ".a") || has_answer_word(name)) return NameHint::maybe_answer;
  if (is_input_name(name)) return iends_with(name, ".txt") ? NameHint::text_input : NameHint::input;
  return is_documentation_name(name) ? NameHint::documentation : NameHint::none;
}

bool is_input_name(std::string_view name) {
  if (name.starts_with('.')) return false;
  if (has_input_extension(name) || has_inner_extension(name, ".in")) return true;
  if (is_usaco_name(name)) return name.starts_with('I');
  if (iends_with(name, ".txt")) return !is_documentation_name(name) && !has_answer_word(name);
  const std::string_view word = name.substr(0, name.find_last_not_of("0123456789._-") + 1);
  const auto is_word = [&](std::string_view known) { return iequals(word, known); };
  return word.empty() ? is_number(name) : std::ranges::any_of(kInputWords, is_word);
}

bool has_input_extension(std::string_view name) {
  return iends_with_any(name, {".in", ".inp", ".input"});
}

bool is_backup_name(std::string_view name) { return iends_with_any(name, {"~", ".bak", ".orig"}); }

bool has_answer_word(std::string_view name) {
  for (Words words(name); const std::optional<Word> word = words.next();) {
    if (!word->is_input()) return true;
  }
  return false;
}

std::uint64_t test_key(std::string_view name, std::string_view ext) {
  if (!ext.empty()) return test_key(with_standard_extension(name, ext));
  thread_local std::string pattern;
  write_pattern(base_of(name), pattern);
  for (char& c : pattern) c = lower(c);
  return std::hash<std::string>()(pattern);
}

std::optional<NameMatch> match_names(std::string_view input, std::string_view answer,
                                     bool is_in_twin) {
  const std::optional<NameMatch> by_word = match_by_word(input, answer, is_in_twin);
  return by_word || is_in_twin ? by_word : match_by_extension(input, answer);
}

int answer_rank(std::string_view answer) {
  for (Words words(answer); const std::optional<Word> word = words.next();) {
    if (lower(word->text[0]) == 'e') return 2;
  }
  return iends_with(answer, ".ans") ? 1 : 0;
}

AnswerName new_answer_name(std::string_view directory, std::string_view input,
                           std::string_view ext) {
  const std::string_view stem = stem_of(input);
  if (has_inner_extension(input, ".in"))
    return {"",
            std::string(stem_of(stem)) + answer_extension(ext) + lower_case(extension_of(input))};
  const std::optional<Word> word = last_input_word(input);
  if (word && has_numbered_extension(input) && ext.empty()) {
    const std::string_view turned = is_usaco_name(input) ? "o" : word->is_long() ? "output" : "out";
    const std::string name = with_word(input, *word, turned, capitals_of(*word));
    return {"", std::string(stem_of(name)) + lower_case(extension_of(name))};
  }
  if (is_number(input) && ext.empty()) return {"", std::string(input) + ".a"};  // Polygon
  if (iequals(directory, "in") && iends_with(input, ".in"))                     // Library Checker
    return {directory == "IN" ? "OUT" : "out", plain_answer_name(input, ext)};
  const bool is_cms =
      iequals(directory, "input") && istarts_with(input, "input") && iends_with(input, ".txt");
  if (!is_cms && !iequals(input, "input.txt")) return {"", plain_answer_name(input, ext)};
  const std::string output = input.front() == 'I' ? "Output" : "output";
  const std::string extension = ext.empty() ? ".txt" : answer_extension(ext);
  return {is_cms ? "output" : "", output + std::string(stem.substr(5)) + extension};
}

std::string plain_answer_name(std::string_view input, std::string_view ext) {
  return std::string(base_of(input)) + answer_extension(ext);
}

std::vector<std::string> answer_twins(std::string_view path) {
  std::vector<std::string> twins;
  const std::optional<Word> own = last_input_word(path);
  if (!own) return twins;
  for (const std::string_view word : kAnswerWords) {
    for (const std::size_t capitals : {std::size_t{0}, std::size_t{1}, kAllCapitals})
      twins.push_back(with_word(path, *own, word, capitals));
  }
  return twins;
}

std::vector<std::string> input_twins(std::string_view path) {
  std::vector<Word> turnable;  // A later input word would be the one that answer_twins turns.
  for (Words words(path); const std::optional<Word> word = words.next();) {
    turnable.push_back(*word);
    if (word->is_input()) turnable.clear();
  }
  std::vector<std::string> twins;
  for (const Word own : std::views::reverse(turnable)) {
    std::array<std::string_view, 3> words = kInputWords;
    if (own.is_long()) std::ranges::reverse(words);
    std::array<std::size_t, 3> spellings{0, 1, kAllCapitals};
    std::swap(spellings.front(), *std::ranges::find(spellings, capitals_of(own)));
    for (const std::string_view word : words) {
      for (const std::size_t capitals : spellings)
        twins.push_back(with_word(path, own, word, capitals));
    }
  }
  return twins;
}

}  // namespace gridbfs::batch
