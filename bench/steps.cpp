// The batch steps (bench/steps/), timed as whole processes. docs/batch-steps.md teaches them.
#include <fstream>
#include <memory>
#include <set>

#include "batch/system/machine.hpp"
#include "bench/dataset.hpp"
#include "bench/suites.hpp"

namespace gridbfs::bench {
namespace {

struct Step {
  const char* name;
  const char* label;
  bool is_parallel = true;
};

constexpr auto kSteps = std::to_array<Step>({
    {"process-per-file", "a process for each file", false},
    {"serial-loop", "a serial loop", false},
    {"parallel-for", "`tbb::parallel_for`"},
    {"fast-kernel", "the fast kernel"},
    {"simd-parser", "the SIMD parser"},
    {"chunks", "chunks that fill the SIMD lanes"},
    {"pipeline", "`tbb::parallel_pipeline`"},
    {"gridbfs", "`gridbfs batch`"},
    {"read-only", "only reading"},
});

Dataset::Command command_of(std::string_view step, Dataset& dataset, int threads) {
  if (step == "gridbfs") return dataset.solve_command(threads);
  if (step == "read-only") return dataset.read_only_command(threads);
  const std::string directory = dataset.generated_directory();
  if (step == "process-per-file")
    return {GRIDBFS_PROCESS_PER_FILE, GRIDBFS_STEP_PREFIX "serial-loop", directory};
  return {GRIDBFS_STEP_PREFIX + std::string(step), directory, std::to_string(threads)};
}

/// The steps sort their files by bytes, and gridbfs in natural order.
std::multiset<std::string> lines_of(const std::string& path) {
  std::multiset<std::string> lines;
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) lines.insert(line);
  return lines;
}

/// The rows of every timed run are checked, so a wrong step gives no figure.
void time_step(benchmark::State& state, const Step& step, Dataset& dataset, int threads) {
  const std::string rows = dataset.generated_directory() + ".rows";
  run_quietly(dataset.solve_command(threads), rows);
  const std::multiset<std::string> expected = lines_of(rows);
  const Dataset::Command command = command_of(step.name, dataset, threads);
  for ([[maybe_unused]] auto iteration : state) {
    run_quietly(command, rows);
    state.PauseTiming();
    if (step.name != std::string_view("read-only") && lines_of(rows) != expected)
      fail(fmt::format("the step {} prints other rows than gridbfs batch", step.name));
    state.ResumeTiming();
  }
  state.counters["cases"] = static_cast<double>(dataset.cases());
  state.SetLabel(step.label);
}

/// Returns 1, 2, 4 and so on, and the number of usable CPUs.
std::set<int> thread_counts() {
  std::set<int> counts{1, 2, batch::usable_cpus()};
  for (int threads = 4; threads < batch::usable_cpus(); threads *= 2) counts.insert(threads);
  return counts;
}

}  // namespace

void register_steps() {
  for (const char* name : {"shark", "tiles-search", "shark-few"}) {
    const auto dataset = std::make_shared<Dataset>(DatasetSpec{name, name, name});
    for (const int threads : thread_counts()) {
      for (const Step& step : kSteps) {
        if (threads > 1 && !step.is_parallel) continue;
        const std::string title = fmt::format("steps/{}/{}/{}", name, threads, step.name);
        const auto body = [=](benchmark::State& state) {
          time_step(state, step, *dataset, threads);
        };
        benchmark::RegisterBenchmark(title.c_str(), body)->UseRealTime();
      }
    }
  }
}

}  // namespace gridbfs::bench
