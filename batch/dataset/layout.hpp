// How judges name their files: which are inputs, and where an input's answer lies.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gridbfs::batch {

bool is_input_name(std::string_view name);
/// `ext` is the ending of --ext, or empty.
bool is_answer_name(std::string_view name, std::string_view ext);

struct AnswerName {
  std::string folder;  ///< empty beside the input, or the name of a sibling of its directory
  std::string stem;
  std::string ending;  ///< in lower case; a file's may be in any
};

struct AnswerNames {
  std::vector<AnswerName> known;  ///< where an answer may lie, the one that wins first
  AnswerName usual;               ///< where a new one goes
};

/// For the input `name` in a directory called `folder`. With `ext`, only that ending counts.
AnswerNames answer_names(std::string_view folder, std::string_view name, std::string_view ext);

std::string lower_case(std::string_view text);

}  // namespace gridbfs::batch
