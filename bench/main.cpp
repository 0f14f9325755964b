#include <cstdlib>

#include "batch/system/machine.hpp"
#include "bench/suites.hpp"

namespace gridbfs::bench {
namespace {

/// Returns how many contest-size floors make a representative sample of a family. The number of
/// tiles searched varies a hundredfold on `critical`, and by about half on `labyrinth`.
std::size_t floors_of(const core::Family& family) {
  if (family.name == "critical" || family.name == "random") return 300;
  return family.name == "labyrinth" ? 24 : 8;
}

}  // namespace

const batch::compare::Dataset& cases_of(const core::Puzzle& puzzle, const core::Family& family,
                                        int n) {
  static std::map<std::pair<const core::Family*, int>, batch::compare::Dataset> cache;
  batch::compare::Dataset& dataset = cache[{&family, n}];
  const std::size_t values = puzzle.syntax.value_count(n);
  const std::size_t min_cases = values < 1'000'000 && values > 400'000 ? floors_of(family) : 1;
  if (dataset.cases == 0)
    dataset = batch::compare::generate(puzzle, family, n, std::max(400'000 / values, min_cases), 1);
  return dataset;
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
  benchmark::AddCustomContext("cpu", batch::cpu_name());
  benchmark::AddCustomContext("isa", std::string(name_of(core::choose_isa())));
  benchmark::AddCustomContext("compiler", GRIDBFS_COMPILER);
  bench::register_kernels();
  bench::register_parsing();
  bench::register_batches();
  bench::register_steps();
  return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 2;
}
