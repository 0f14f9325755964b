// Step 7: tbb::parallel_pipeline prints the rows in order while later chunks are being solved, and
// bounds the chunks that are in memory.
//
//     pipeline DIRECTORY [THREADS]
//
// It prints a row for each case in the files that end in .in. It names each file that it cannot
// read or parse on standard error, and then exits with 1.
#include <tbb/global_control.h>
#include <tbb/info.h>
#include <tbb/parallel_pipeline.h>

#include "solve_chunk.hpp"

namespace {

/// Returns true if every file was solved.
bool solve_all(std::span<const std::string> files, std::size_t threads) {
  using Chunk = std::span<const std::string>;
  const std::size_t size = steps::chunk_size(files.size(), threads);
  const auto next_chunk = [&](tbb::flow_control& control) {
    const Chunk chunk = files.first(std::min(size, files.size()));
    files = files.subspan(chunk.size());
    if (chunk.empty()) control.stop();
    return chunk;
  };
  bool has_failed = false;
  const auto print = [&](const steps::ChunkOutput& output) {
    std::fputs(output.rows.c_str(), stdout);
    std::fputs(output.errors.c_str(), stderr);
    has_failed = has_failed || !output.errors.empty();
  };
  const std::size_t max_live_chunks = 4 * threads;
  tbb::parallel_pipeline(
      max_live_chunks,
      tbb::make_filter<void, Chunk>(tbb::filter_mode::serial_in_order, next_chunk) &
          tbb::make_filter<Chunk, steps::ChunkOutput>(tbb::filter_mode::parallel,
                                                      &steps::solve_chunk) &
          tbb::make_filter<steps::ChunkOutput, void>(tbb::filter_mode::serial_in_order, print));
  return !has_failed;
}

}  // namespace

int main(int argc, char** argv) {
  const int threads = argc == 3 ? std::atoi(argv[2]) : tbb::info::default_concurrency();
  if (argc < 2 || argc > 3 || threads < 1) {
    std::fputs("usage: pipeline DIRECTORY [THREADS]\n", stderr);
    return 2;
  }
  try {
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    const bool is_all_solved = solve_all(steps::list_inputs(argv[1]), threads);
    if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
      throw std::runtime_error("cannot write the rows");
    return is_all_solved ? 0 : 1;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "pipeline: %s\n", error.what());
    return 2;
  }
}
