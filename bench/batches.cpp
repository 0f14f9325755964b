// End-to-end benchmarks of whole processes: gridbfs against the I/O lower bound (read_only.cpp), or
// against extracting an archive first.
#include <memory>

#include "batch/system/machine.hpp"
#include "bench/dataset.hpp"
#include "bench/suites.hpp"

namespace gridbfs::bench {
namespace {

std::vector<DatasetSpec> plain_datasets() {
  const Form* const crlf = &kForms[1];
  return {
      {"shark", "10,000 shark files", "shark"},
      {"shark-crlf", "the same with CRLF", "shark", Task::solve, Layout::flat, 1, crlf},
      {"tiles", "200 tiles files", "tiles"},
      {"tiles-crlf", "the same with CRLF", "tiles", Task::solve, Layout::flat, 1, crlf},
      {"tiles-search", "204 tiles files that all search", "tiles-search"},
      {"shark-cold", "shark, not cached", "shark", Task::cold},
      {"shark-check", "shark, `--check`", "shark", Task::check},
      {"shark-out", "shark, `--out`", "shark", Task::out},
      {"shark-validate", "shark, `validate`", "shark", Task::validate},
      {"tiles-cold", "tiles, not cached", "tiles", Task::cold},
      {"tiles-check", "tiles, `--check`", "tiles", Task::check},
      {"tiles-out", "tiles, `--out`", "tiles", Task::out},
      {"tiles-validate", "tiles, `validate`", "tiles", Task::validate},
      {"shark-long", "one file of 100,000 boards", "shark", Task::solve, Layout::one_file, 10},
      {"shark-pipe", "the same through a pipe", "shark", Task::solve, Layout::pipe, 10},
      {"shark-fields", "the file, `--fields values,route`", "shark", Task::fields, Layout::one_file,
       10},
      {"shark-tree", "10,000 directories of one board", "shark", Task::solve, Layout::tree},
      {"shark-tree-check", "the same with `--check`", "shark", Task::check, Layout::tree},
      {"shark-few", "52 shark files", "shark-few"},
  };
}

std::vector<DatasetSpec> archives() {
  const auto archive = [](const char* source, const char* extension, const char* label) {
    return DatasetSpec{.name = fmt::format("{}-{}", source, extension),
                       .label = label,
                       .source = source,
                       .archive = fmt::format(".{}", extension)};
  };
  return {archive("shark", "tar", "10,000 boards, tar"),
          archive("shark", "tar.zst", "tar.zst"),
          archive("shark", "tar.gz", "tar.gz"),
          archive("shark", "zip", "zip"),
          archive("tiles", "zip", "200 floors, zip"),
          archive("tiles", "tar.gz", "200 floors, tar.gz"),
          archive("tiles", "tar.zst", "200 floors, tar.zst")};
}

DatasetSpec open_floors_in(const Form& form) {
  return {.name = fmt::format("tiles-as-{}", form.name),
          .label = form.label,
          .source = "tiles-open",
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
    state.counters["cases"] = static_cast<double>(dataset->cases());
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
