// Step 3: tbb::parallel_for spreads the loop over threads. Each file has its own slot for its row,
// so the output keeps its order and needs no lock.
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>

#include "common.hpp"
#include "read_numbers.hpp"

int main(int argc, char** argv) {
  if (argc < 3) return 2;
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism,
                                    std::stoi(argv[2]));
  const std::vector<std::string> files = steps::list_inputs(argv[1]);
  std::vector<std::string> rows(files.size());
  tbb::parallel_for(std::size_t{0}, files.size(), [&](std::size_t k) {
    const gridbfs::Input input = steps::read_numbers(files[k]);
    const gridbfs::Answer answer = gridbfs::Solver(steps::baseline_for(input)).solve(input);
    rows[k] = steps::format_row(files[k], 1, input, answer);
  });
  steps::print(rows);
}
