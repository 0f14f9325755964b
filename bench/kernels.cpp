// Times every kernel on every family, size and instruction set, from parsed input to answer.

#include "batch/timing/kernel_process.hpp"
#include "bench/suites.hpp"
#include "tests/support/shapes.hpp"

namespace gridbfs::bench {
namespace {

namespace compare = batch::compare;

/// Verifies a kernel and collects its work counters, as `gridbfs compare` does. Returns nothing if
/// the kernel exceeds the time budget.
std::optional<core::Work> check(const compare::Dataset& dataset, const core::Kernel& kernel,
                                core::Isa isa) {
  constexpr double kBudget = 20;  // seconds; some kernels take hours on the largest boards
  // The cross-check uses a simple kernel that is fast enough at every size.
  const core::Puzzle& puzzle = *dataset.puzzle;
  const core::Kernel* const plain =
      core::find_named(puzzle.kernels, puzzle.name == "shark" ? "epoch" : "cell-grid");
  // Both kernels' answers are compared with those of `auto`.
  const compare::Workload workload(dataset);
  try {
    const core::Work work =
        run_trial(compare::candidate_of(kernel, isa), workload, {}, kBudget).work;
    run_trial(compare::candidate_of(*plain, isa), workload, {}, kBudget);
    return work;
  } catch (const compare::CannotTime&) {
    return std::nullopt;
  } catch (const compare::Disagreement& error) {
    fail(error.what());
  }
}

void time_kernel(benchmark::State& state, const compare::Dataset& dataset, core::Solver solver,
                 const core::Work& work) {
  const compare::Spans spans = dataset.spans();
  core::Answers answers;
  // Warm up the scratch memory. The baseline has none.
  if (&solver.kernel() != &dataset.puzzle->baseline()) solver.solve(spans.front(), answers);
  for ([[maybe_unused]] auto iteration : state) {
    for (const auto span : spans) solver.solve(span, answers);
  }
  state.counters["cases"] = static_cast<double>(dataset.cases);
  for (const auto& [name, count] : compare::kCounters)
    state.counters[name] = core::ratio(work.*count, dataset.cases);
}

void register_family(const core::Puzzle& puzzle, const core::Family& family, int n,
                     std::string_view label = {}) {
  for (const core::Kernel& kernel : puzzle.kernels) {
    for (const core::Isa isa : std::span(core::usable_isas())
                                   .first(kernel.is_vector() ? core::usable_isas().size() : 1)) {
      auto body = [=, &puzzle, &family, &kernel, work = std::optional<core::Work>(),
                   is_checked = false](benchmark::State& state) mutable {
        const compare::Dataset& dataset = cases_of(puzzle, family, n);
        if (!std::exchange(is_checked, true)) work = check(dataset, kernel, isa);
        if (!work) return state.SkipWithError("one pass takes too long");
        time_kernel(state, dataset, {kernel, isa}, *work);
        state.SetLabel(std::string(label));
      };
      const std::string name =
          fmt::format("kernel/{}/{}/{}/{}/{}", puzzle.name, family.name, n, kernel.name,
                      kernel.is_vector() ? name_of(isa) : "scalar");
      if (n <= kernel.max_n) benchmark::RegisterBenchmark(name.c_str(), body);
    }
  }
}

}  // namespace

void register_kernels() {
  for (const auto& [name, sizes] :
       {std::pair("shark", std::vector{4, 8, 16, 20, 32, 64, 128, 200, 256, 1024}),
        {"tiles", {4, 8, 16, 32, 64, 500, 5000}}}) {
    const core::Puzzle& puzzle = core::puzzle_named(name);
    for (const core::Family& family : puzzle.homogeneous_families()) {
      for (const int n : sizes) register_family(puzzle, family, n);
    }
  }
  for (const core::Family& shape : test::floor_shapes())
    register_family(core::puzzle_named("tiles"), shape, 500, shape.description);
}

}  // namespace gridbfs::bench
