// Random directory trees in which the role of every file is known by construction.
#pragma once

#include "tests/engine/dataset.hpp"

namespace gridbfs::test {

/// One input and its answer. The paths are relative to the working directory, without symlinks.
struct TreeTest {
  std::string input;
  std::string answer;  ///< empty if it has none yet
  std::string text;
  std::string right_answer;  ///< unique, so that a wrong pairing is detected
  bool is_in_archive = false;
  bool has_archived_copy = false;
  bool has_ambiguous_answer = false;  ///< without this input, its answer matches another
};

struct Tree {
  std::vector<TreeTest> tests;
  std::vector<std::string> directories;  ///< some that hold tests, and the archives
  std::size_t answer_files = 0;
  std::size_t other_files = 0;  ///< including members skipped as already extracted
};

/// Writes a tree into d/. Its first test is d/anchor.in.
Tree write_random_tree(Dice& dice);

void write_file(const std::string& path, std::string_view bytes);

}  // namespace gridbfs::test
