// End-to-end benchmarks of whole processes: gridbfs against the I/O lower bound (read_only.cpp), or
// against extracting an archive first.
#include <memory>

#include "batch/system/machine.hpp"
#include "bench/dataset.hpp"
#include "bench/suites.hpp"

namespace gridbfs::bench {
namespace {

constexpr std::size_t kOpenFloors = 2;  ///< the index of `open` among the tiles families

// A dataset keeps its families when others are added, so that two commits time the same files.
std::vector<DatasetSpec> plain_datasets() {
  const Form* const crlf = &kForms[1];
  return {
      {"shark", "10,000 shark files", 10'000, 4},
      {"shark-crlf", "the same with CRLF", 10'000, 4, Task::solve, Layout::flat, 0, crlf},
      {"tiles", "200 tiles files", 200, 5},
      {"tiles-crlf", "the same with CRLF", 200, 5, Task::solve, Layout::flat, 0, crlf},
      {"tiles-search", "200 tiles files that all search", 200, 6, Task::solve, Layout::flat,
       kOpenFloors},
      {"shark-cold", "shark, not cached", 10'000, 4, Task::cold},
      {"shark-check", "shark, `--check`", 10'000, 4, Task::check},
      {"shark-out", "shark, `--out`", 10'000, 4, Task::out},
      {"shark-validate", "shark, `validate`", 10'000, 4, Task::validate},
      {"tiles-cold", "tiles, not cached", 200, 5, Task::cold},
      {"tiles-check", "tiles, `--check`", 200, 5, Task::check},
      {"tiles-out", "tiles, `--out`", 200, 5, Task::out},
      {"tiles-validate", "tiles, `validate`", 200, 5, Task::validate},
      {"shark-long", "one file of 100,000 boards", 100'000, 5, Task::solve, Layout::one_file},
      {"shark-pipe", "the same through a pipe", 100'000, 5, Task::solve, Layout::pipe},
      {"shark-fields", "the file, `--fields values,route`", 100'000, 5, Task::fields,
       Layout::one_file},
      {"shark-tree", "10,000 directories of one board", 10'000, 4, Task::solve, Layout::tree},
      {"shark-tree-check", "the same with `--check`", 10'000, 4, Task::check, Layout::tree},
      {"shark-few", "50 shark files", 50, 4},
  };
}

/// The archives hold the same files as the datasets `shark` and `tiles`.
std::vector<DatasetSpec> archives() {
  return {
      {.name = "shark-tar",
       .label = "10,000 boards, tar",
       .cases = 10'000,
       .families = 4,
       .archive = ".tar"},
      {.name = "shark-tar.zst",
       .label = "tar.zst",
       .cases = 10'000,
       .families = 4,
       .archive = ".tar.zst"},
      {.name = "shark-tar.gz",
       .label = "tar.gz",
       .cases = 10'000,
       .families = 4,
       .archive = ".tar.gz"},
      {.name = "shark-zip", .label = "zip", .cases = 10'000, .families = 4, .archive = ".zip"},
      {.name = "tiles-zip",
       .label = "200 floors, zip",
       .cases = 200,
       .families = 5,
       .archive = ".zip"},
      {.name = "tiles-tar.gz",
       .label = "200 floors, tar.gz",
       .cases = 200,
       .families = 5,
       .archive = ".tar.gz"},
      {.name = "tiles-tar.zst",
       .label = "200 floors, tar.zst",
       .cases = 200,
       .families = 5,
       .archive = ".tar.zst"},
  };
}

DatasetSpec open_floors_in(const Form& form) {
  return {.name = fmt::format("tiles-as-{}", form.name),
          .label = form.label,
          .cases = 20,
          .families = 1,
          .first_family = kOpenFloors,
          .form = &form};
}

/// One way to do a dataset's job.
struct Method {
  const char* name;
  Dataset::Command (Dataset::*command)(int threads);
};

constexpr Method kSolve{"gridbfs", &Dataset::solve_command};
constexpr Method kReadOnly{"read-only", &Dataset::read_only_command};
constexpr Method kExtractFirst{"unpack-first", &Dataset::extract_first_command};

void add(const char* suite, const std::shared_ptr<Dataset>& dataset, Method method, int threads) {
  const auto body = [=](benchmark::State& state) {
    const Dataset::Command command = (*dataset.*method.command)(threads);
    dataset->reset();
    run_quietly(command);
    for ([[maybe_unused]] auto iteration : state) {
      state.PauseTiming();
      dataset->reset();
      state.ResumeTiming();
      run_quietly(command);
    }
    state.counters["cases"] = static_cast<double>(dataset->spec().cases);
    state.SetLabel(dataset->spec().label);
  };
  const std::string name =
      fmt::format("{}/{}/{}/{}", suite, dataset->spec().name, threads, method.name);
  benchmark::RegisterBenchmark(name.c_str(), body)->UseRealTime();
}

}  // namespace

void register_batches() {
  for (const DatasetSpec& spec : plain_datasets()) {
    const auto dataset = std::make_shared<Dataset>(spec);
    const bool is_flat = spec.layout == Layout::flat;
    for (int threads = is_flat && spec.task == Task::solve ? 1 : 2;
         threads <= std::max(batch::usable_cpus(), 2); threads *= 2) {
      if (is_flat) add("batch", dataset, kReadOnly, threads);
      add("batch", dataset, kSolve, threads);
    }
  }
  for (const DatasetSpec& spec : archives()) {
    const auto dataset = std::make_shared<Dataset>(spec);
    add("packed", dataset, kExtractFirst, 2);
    add("packed", dataset, kSolve, 2);
  }
  for (const Form& form : kForms) {
    add("batch", std::make_shared<Dataset>(open_floors_in(form)), kSolve, 1);
  }
}

}  // namespace gridbfs::bench
