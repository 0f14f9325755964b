// Step 6: a task is a chunk of files, whose cases are solved in one call.
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

#include "solve_chunk.hpp"

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  const std::size_t thread_count = std::stoi(argv[2]);
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, thread_count);
  const std::vector<std::string> files = steps::list_inputs(argv[1]);
  const std::size_t size = steps::chunk_size(files.size(), thread_count);
  std::vector<steps::ChunkOutput> outputs((files.size() + size - 1) / size);
  tbb::parallel_for(std::size_t{0}, outputs.size(), [&](std::size_t k) {
    const std::span<const std::string> rest = std::span(files).subspan(k * size);
    outputs[k] = steps::solve_chunk(rest.first(std::min(size, rest.size())));
  });
  bool has_failed = false;
  for (const steps::ChunkOutput& output : outputs) {
    std::fputs(output.rows.c_str(), stdout);
    std::fputs(output.errors.c_str(), stderr);
    has_failed = has_failed || !output.errors.empty();
  }
  return has_failed ? 1 : 0;
}
