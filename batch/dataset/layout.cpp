#include "batch/dataset/layout.hpp"

#include <algorithm>
#include <array>

#include "kernels/text/ascii.hpp"

namespace gridbfs::batch {
namespace {

using text::is_digit;

constexpr char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }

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

std::string_view stem_of(std::string_view name) { return name.substr(0, name.rfind('.')); }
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

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  std::ranges::transform(lowered, lowered.begin(), lower);
  return lowered;
}

bool is_input_name(std::string_view name) {
  if (name.starts_with('.')) return false;
  if (ends(name, ".in") || has_role_inside(name, ".in")) return true;
  if (ends(name, ".txt")) return !is_prose(name) && !is_answer_name(name, {});
  return std::ranges::all_of(name, is_digit);
}

bool is_answer_name(std::string_view name, std::string_view ext) {
  const std::string own = ext.empty() ? ".out" : '.' + lower_case(ext);
  for (const std::string_view role : std::array<std::string_view, 4>{".out", ".ans", ".a", own}) {
    if (ends(name, role) || has_role_inside(name, role)) return true;
  }
  return ends(name, ".txt") &&
         (starts(name, "output") || is(name, "answer.txt") || is(name, "expected.txt"));
}

AnswerNames answer_names(std::string_view folder, std::string_view name, std::string_view ext) {
  const std::string stem(stem_of(name));
  const std::string own = '.' + lower_case(ext);
  const auto choose = [&](AnswerName usual, std::vector<AnswerName> known) {
    if (ext.empty()) return AnswerNames{std::move(known), std::move(usual)};
    usual.ending = own;
    return AnswerNames{{usual}, usual};
  };

  if (has_role_inside(name, ".in")) {
    const std::string task(stem_of(stem));
    const std::string test = lower_case(ending_of(name));
    const AnswerName usual{"", task, (ext.empty() ? ".out" : own) + test};
    if (!ext.empty()) return {{usual}, usual};
    return {{{"", task, ".ans" + test}, usual}, usual};
  }
  const AnswerName out{"", stem, ".out"};
  std::vector<AnswerName> known{{"", stem, ".ans"}, out};
  AnswerName usual = out;
  if (std::ranges::all_of(name, is_digit)) {
    usual.ending = ".a";
    known.insert(known.begin(), usual);
  } else if (is(folder, "in") && ends(name, ".in")) {
    usual.folder = folder == "IN" ? "OUT" : "out";
    known.insert(known.end(), {{usual.folder, stem, ".ans"}, usual});
  } else if (starts(name, "input") && ends(name, ".txt")) {
    const AnswerName beside{"", (name.front() == 'I' ? "Output" : "output") + stem.substr(5),
                            ".txt"};
    known.insert(known.begin(), beside);
    if (is(folder, "input") || stem.size() == 5) usual = beside;
    if (is(folder, "input")) {
      usual.folder = "output";
      known.insert(known.begin(), usual);
    }
  }
  return choose(usual, known);
}

}  // namespace gridbfs::batch
