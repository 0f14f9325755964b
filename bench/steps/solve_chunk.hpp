// Solving consecutive files together. The shark kernels put one board in each vector lane, so they
// need hundreds of boards in one call.
#pragma once

#include "common.hpp"
#include "read_file.hpp"

namespace steps {

struct ChunkOutput {
  std::string rows;
  std::string errors;  ///< a line for each file that cannot be read or is invalid
};

/// A chunk is large enough to fill the lanes, but leaves each thread several for load balancing.
inline std::size_t chunk_size(std::size_t files, std::size_t threads) {
  return std::clamp<std::size_t>(files / (8 * threads), 1, 512);
}

inline ChunkOutput solve_chunk(std::span<const std::string> files) {
  constexpr std::size_t kValuesThatFitTheCache = std::size_t{256} << 10;
  thread_local gridbfs::Solver solver("auto");
  ChunkOutput output;
  std::vector<gridbfs::Input> inputs;
  std::vector<std::pair<const std::string*, std::size_t>> origins;  // the file and the case number
  std::size_t values = 0;
  for (const std::string& file : files) {
    try {
      std::size_t case_number = 0;
      for (const gridbfs::Input& input : gridbfs::parse(read_file(file))) {
        inputs.push_back(input);
        origins.emplace_back(&file, ++case_number);
        values += input.values().size();
      }
    } catch (const std::exception& error) {
      output.errors += file + ": " + error.what() + '\n';
    }
    if (values < kValuesThatFitTheCache && &file != &files.back()) continue;
    const std::vector<gridbfs::Answer> answers = solver.solve(inputs);
    for (std::size_t k = 0; k < inputs.size(); ++k)
      output.rows += format_row(*origins[k].first, origins[k].second, inputs[k], answers[k]);
    inputs.clear();
    origins.clear();
    values = 0;
  }
  return output;
}

}  // namespace steps
