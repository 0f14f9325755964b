// The way in which a contest solution reads its input: one number at a time, from a stream.
#pragma once

#include <fstream>
#include <string>
#include <vector>

#include <gridbfs/gridbfs.hpp>

namespace steps {

/// The file must hold one case. Throws gridbfs::InputError.
inline gridbfs::Input read_numbers(const std::string& file) {
  std::ifstream in(file);
  int n = 0;
  in >> n;
  std::vector<int> values;
  for (int value = 0; in >> value;) values.push_back(value);
  const bool is_board = std::ssize(values) == std::int64_t{n} * n;
  return gridbfs::make_input(is_board ? "shark" : "tiles", n, values);
}

/// Returns the kernel that searches as a typical contest solution does.
inline const char* baseline_for(const gridbfs::Input& input) {
  return input.puzzle() == "shark" ? "copy-map" : "cell-grid";
}

}  // namespace steps
