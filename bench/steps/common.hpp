// What the steps share and no step changes. Each step is run as `PROGRAM PATH [THREADS]`, and
// prints the rows that `gridbfs batch PATH` would print for the files that end in .in.
#pragma once

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include <gridbfs/gridbfs.hpp>

namespace steps {

inline std::vector<std::string> list_inputs(const std::string& path) {
  if (std::filesystem::is_regular_file(path)) return {path};
  std::vector<std::string> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(path)) {
    if (entry.path().native().ends_with(".in")) files.push_back(entry.path().native());
  }
  std::ranges::sort(files);
  return files;
}

inline std::string format_row(const std::string& file, std::size_t case_number,
                              const gridbfs::Input& input, const gridbfs::Answer& answer) {
  std::string row = file + "  case " + std::to_string(case_number) + "  ";
  row += input.puzzle();
  row += "  N=" + std::to_string(input.n()) + "  solved  " + std::to_string(answer.value);
  if (!answer.path.empty()) row += "  goal " + std::to_string(answer.path.back());
  return row + '\n';
}

inline void print(std::span<const std::string> rows) {
  for (const std::string& row : rows) std::fputs(row.c_str(), stdout);
}

}  // namespace steps
