// Step 5: read() and the SIMD parser replace the stream and its one number at a time.
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

#include "common.hpp"
#include "read_file.hpp"

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism,
                                    std::stoi(argv[2]));
  const std::vector<std::string> files = steps::list_inputs(argv[1]);
  std::vector<std::string> rows(files.size());
  tbb::parallel_for(std::size_t{0}, files.size(), [&](std::size_t k) {
    thread_local gridbfs::Solver solver("auto");
    const std::vector<gridbfs::Input> inputs = gridbfs::parse(steps::read_file(files[k]));
    for (std::size_t c = 0; c < inputs.size(); ++c)
      rows[k] += steps::format_row(files[k], c + 1, inputs[c], solver.solve(inputs[c]));
  });
  steps::print(rows);
}
