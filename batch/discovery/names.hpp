// What a path alone says: whether a file may be an input, and which names its answer may have.
//
// Most rules rest on role words. The input words are in, inp and input, and the answer words are
// out, output, ans, answer and expected. A word ends at anything but a letter, or at a capital as
// in inFiles. The names that these functions take have no compression extension such as .gz, and
// `ext` is the value of --ext, or empty.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "batch/system/file_names.hpp"

namespace gridbfs::batch {

/// The rows of the table in docs/batch.md, "Which files are tests".
enum class NameHint : std::uint8_t {
  answer,
  maybe_answer,
  input,
  text_input,     ///< a .txt, which may also be a note
  documentation,  ///< such as README
  none,
};

/// `in_answer_directory` says that a directory above is named like out/, and its twin in/ exists.
NameHint hint_of(std::string_view name, std::string_view ext, bool in_answer_directory);
bool is_input_name(std::string_view name);
/// Returns true for .in, .inp and .input.
bool has_input_extension(std::string_view name);
bool is_backup_name(std::string_view name);
bool has_answer_word(std::string_view name);

/// Returns a hash that an input shares with all its possible answers.
std::uint64_t test_key(std::string_view name, std::string_view ext = {});

/// How well an answer's name fits an input's. Of two inputs, the greater match owns the answer.
struct NameMatch {
  auto operator<=>(const NameMatch&) const = default;

  bool has_same_case = true;
  bool is_by_word = false;  ///< as in1.txt and out1.txt, and not just by the extension
  int score = 0;
};

/// Returns nothing if the answer is not that input's. In a twin directory, the name may be the
/// same.
std::optional<NameMatch> match_names(std::string_view input, std::string_view answer,
                                     bool is_in_twin);
/// Of an input's answers, the one with the greatest rank is judged: expected, then .ans.
int answer_rank(std::string_view answer);

struct AnswerName {
  std::string_view twin;  ///< the sibling directory that it goes into, or empty
  std::string name;
};

/// Returns the customary name of a new answer for an input in a directory called `directory`.
AnswerName new_answer_name(std::string_view directory, std::string_view input,
                           std::string_view ext);
/// Returns X.out.
std::string plain_answer_name(std::string_view input, std::string_view ext);

/// Twin directories differ in one word such as in or out, as held-in/a/ and held-out/a/ do. This
/// returns every spelling of the twins in which the inputs of `path` look for answers, in the order
/// of preference.
std::vector<std::string> answer_twins(std::string_view path);
/// Returns the directories that have `path` among their answer twins, the closest spelling first.
std::vector<std::string> input_twins(std::string_view path);

}  // namespace gridbfs::batch
