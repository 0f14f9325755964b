#include <algorithm>
#include <cstdlib>
#include <map>

#include <fmt/format.h>

#include "batch/compare/render.hpp"
#include "bench/suites.hpp"

namespace gridbfs::bench {

const core::GridList& cases_of(const core::Puzzle& puzzle, const core::Family& family, int n) {
  static std::map<std::pair<const core::Family*, int>, core::GridList> made;
  core::GridList& grids = made[{&family, n}];
  if (grids.size() > 0) return grids;
  const std::size_t values = puzzle.syntax.value_count(n);
  const std::size_t least = values < 1'000'000 && values > 400'000 ? 8 : 1;
  for (std::size_t k = 0; k < std::max(400'000 / values, least); ++k) {
    grids.add(core::generate(family, n, 1, k).view());
  }
  return grids;
}

void fail(const std::string& why) {
  fmt::print(stderr, "{}\n", why);
  std::exit(1);
}

}  // namespace gridbfs::bench

int main(int argc, char** argv) {
  using namespace gridbfs;
  benchmark::Initialize(&argc, argv);
  if (benchmark::ReportUnrecognizedArguments(argc, argv)) return 2;
  benchmark::AddCustomContext("cpu", compare::cpu_name());
  benchmark::AddCustomContext("isa", std::string(name_of(core::choose_isa())));
  benchmark::AddCustomContext("compiler", GRIDBFS_COMPILER);
  bench::register_kernels();
  bench::register_parsing();
  bench::register_batches();
  return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 2;
}
