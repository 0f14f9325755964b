// Step 2: one process loops over the files.
#include "common.hpp"
#include "read_numbers.hpp"

int main(int argc, char** argv) {
  if (argc < 2) return 2;
  const std::vector<std::string> files = steps::list_inputs(argv[1]);
  std::vector<std::string> rows(files.size());
  for (std::size_t k = 0; k < files.size(); ++k) {
    const gridbfs::Input input = steps::read_numbers(files[k]);
    const gridbfs::Answer answer = gridbfs::Solver(steps::baseline_for(input)).solve(input);
    rows[k] = steps::format_row(files[k], 1, input, answer);
  }
  steps::print(rows);
}
