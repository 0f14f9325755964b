// Every rung, family, size and instruction set: from the parsed input to the finished answer.

#include <fmt/format.h>

#include "batch/compare/timed.hpp"
#include "bench/suites.hpp"
#include "tests/support/shapes.hpp"

namespace gridbfs::bench {
namespace {

namespace compare = batch::compare;

struct Plan {
  std::string_view puzzle;
  std::string_view reference;  ///< a plain rung that is quick enough at every size
  std::vector<int> sizes;
};

/// A kernel is checked and counted as in `gridbfs compare`, when its benchmark first runs.
class KernelBenchmark {
 public:
  KernelBenchmark(const Plan& plan, const core::Family& family, int n, const core::Kernel& kernel,
                  core::Isa isa)
      : puzzle_(core::puzzle_named(plan.puzzle)),
        reference_(kernel.name == plan.reference
                       ? puzzle_.automatic()
                       : *core::find_named(puzzle_.kernels, plan.reference)),
        family_(family),
        n_(n),
        kernel_(kernel),
        isa_(isa) {}

  void operator()(benchmark::State& state) {
    const compare::Dataset& dataset = cases_of(puzzle_, family_, n_);
    if (!std::exchange(checked_, true)) work_ = check(dataset);
    if (!work_) return state.SkipWithError("one pass takes too long");
    const batch::Spans spans = dataset.spans();
    core::Solver solver(kernel_, isa_);
    core::Answers answers;
    if (&kernel_ != &puzzle_.baseline()) solver.solve(spans.front(), answers);  // warm the scratch
    for ([[maybe_unused]] auto iteration : state) {
      for (const auto span : spans) solver.solve(span, answers);
    }
    const auto cases = static_cast<double>(dataset.cases);
    state.counters["cases"] = cases;
    for (const auto& [name, count] : compare::kCounters)
      state.counters[name] = static_cast<double>(*work_.*count) / cases;
  }

 private:
  [[nodiscard]] std::optional<core::Work> check(const compare::Dataset& dataset) const {
    constexpr double kBudget = 20;  // some rungs take hours on the largest boards
    compare::Agreement agreement(dataset);
    try {
      const auto timed = compare::candidate_of(kernel_, isa_).start(dataset, agreement);
      timed->warm_up(kBudget);
      compare::candidate_of(reference_, isa_).start(dataset, agreement)->warm_up(kBudget);
      return timed->work;
    } catch (const compare::CannotTime&) {
      return std::nullopt;
    } catch (const compare::Disagreement& error) {
      fail(error.what());
    }
  }

  const core::Puzzle& puzzle_;
  const core::Kernel& reference_;
  const core::Family& family_;
  int n_;
  const core::Kernel& kernel_;
  core::Isa isa_;
  bool checked_ = false;
  std::optional<core::Work> work_;
};

void register_ladder(const Plan& plan, const core::Family& family, int n) {
  for (const core::Kernel& kernel : core::puzzle_named(plan.puzzle).kernels) {
    if (n > kernel.max_n) continue;
    for (const core::Isa isa : core::usable_isas()) {
      const std::string name =
          fmt::format("kernel/{}/{}/{}/{}/{}", plan.puzzle, family.name, n, kernel.name,
                      kernel.is_vector() ? name_of(isa) : "scalar");
      benchmark::RegisterBenchmark(name.c_str(), KernelBenchmark(plan, family, n, kernel, isa));
      if (!kernel.is_vector()) break;
    }
  }
}

}  // namespace

void register_kernels() {
  for (const Plan& plan : {Plan{"shark", "epoch", {4, 8, 16, 20, 32, 64, 128, 200, 256, 1024}},
                           Plan{"tiles", "cell-grid", {4, 16, 64, 500, 5000}}}) {
    for (const core::Family& family : core::puzzle_named(plan.puzzle).even_families()) {
      for (const int n : plan.sizes) register_ladder(plan, family, n);
    }
  }
  for (const core::Family& shape : test::floor_shapes())
    register_ladder({"tiles", "cell-grid"}, shape, 500);
}

}  // namespace gridbfs::bench
