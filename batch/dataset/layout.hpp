// What a file's name alone says: whether it is an input, and where a new answer goes.
#pragma once

#include <string>
#include <string_view>

#include "batch/dataset/pairing.hpp"

namespace gridbfs::batch {

bool is_input_name(std::string_view name);
/// True for a name that is an input's only if its answer exists, such as case_input or 1.dat.
bool may_be_input_name(std::string_view name);
/// `ext` is the ending of --ext, or empty.
bool is_answer_name(std::string_view name, std::string_view ext);

struct AnswerName {
  std::string folder;  ///< empty beside the input, or the name of a sibling of its directory
  std::string stem;
  std::string ending;  ///< in lower case; a file's may be in any
};

/// For the input `name` in a directory called `folder`. `ext` is the ending of --ext, or empty.
AnswerName new_answer_name(std::string_view folder, std::string_view name, std::string_view ext);

inline std::string_view stem_of(std::string_view name) { return name.substr(0, name.rfind('.')); }

}  // namespace gridbfs::batch
