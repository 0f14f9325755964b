// Random directory trees in which the role of every file is known by construction.
#pragma once

#include "tests/engine/dataset.hpp"

namespace gridbfs::test {

/// Its paths are relative to the current directory, and lead through no link.
struct TreeTest {
  std::string input;
  std::string answer;  ///< empty if it has none yet
  std::string text;
  std::string right_answer;  ///< No two tests have the same, so a wrong pairing shows.
  bool is_in_archive = false;
  bool has_archived_copy = false;
  bool has_namesake = false;  ///< Once this input is gone, its answer fits another one too.
};

struct Tree {
  std::vector<TreeTest> tests;
  std::vector<std::string> directories;  ///< some that hold tests, and the archives
  std::size_t answer_files = 0;
  std::size_t other_files = 0;  ///< with the members whose extracted copies are solved
};

/// Writes a tree into d/. Its first test is d/anchor.in.
Tree write_random_tree(Dice& dice);

void write_file(const std::string& path, std::string_view bytes);

}  // namespace gridbfs::test
