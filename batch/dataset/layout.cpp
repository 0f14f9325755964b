#include "batch/dataset/layout.hpp"

#include <algorithm>
#include <array>

#include "kernels/text/characters.hpp"

namespace gridbfs::batch {
namespace {

using text::is_digit;

/// These compare with a pattern in lower case.
bool is(std::string_view text, std::string_view pattern) {
  return std::ranges::equal(text, pattern,
                            [](char c, char p) { return c == p || (p >= 'a' && c == p - 32); });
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

}  // namespace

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
    answer.folder = folder == "IN" ? "OUT" : "out";
  } else if (is(name, "input.txt") ||
             (is(folder, "input") && starts(name, "input") && ends(name, ".txt"))) {
    answer = {is(folder, "input") ? "output" : "",
              (name.front() == 'I' ? "Output" : "output") + answer.stem.substr(5), ".txt"};
  }
  if (!ext.empty()) answer.ending = '.' + lower_case(ext);
  if (inside) answer.ending += lower_case(ending_of(name));
  return answer;
}

}  // namespace gridbfs::batch
