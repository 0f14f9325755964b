// Step 4: the kernel `auto` replaces the baseline. Each thread keeps its solver and its scratch
// memory.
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
    thread_local gridbfs::Solver solver("auto");
    const gridbfs::Input input = steps::read_numbers(files[k]);
    rows[k] = steps::format_row(files[k], 1, input, solver.solve(input));
  });
  steps::print(rows);
}
