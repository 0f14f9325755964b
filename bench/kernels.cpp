// Every rung, family, size and instruction set: from the parsed input to the finished answer.
#include <memory>
#include <optional>

#include <fmt/format.h>

#include "batch/run/pieces.hpp"
#include "bench/suites.hpp"
#include "tests/support/shapes.hpp"

namespace gridbfs::bench {
namespace {

struct Plan {
  std::string_view puzzle;
  std::string_view reference;  ///< a plain rung that is quick enough at every size
  std::vector<int> sizes;
};

/// Some rungs take hours on the largest boards.
constexpr std::chrono::seconds kBudget{20};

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
    const std::span<const core::Grid> grids = cases_of(puzzle_, family_, n_).grids();
    const auto spans = batch::pieces_of(grids);
    core::Solver solver(kernel_, isa_);
    if (!checked_) check(solver, spans);
    if (!work_) {
      state.SkipWithError("one pass takes too long");
      return;
    }
    core::Answers answers;
    if (&kernel_ != &puzzle_.baseline()) solver.solve(spans.front(), answers);  // warm the scratch
    for ([[maybe_unused]] auto iteration : state) {
      for (const auto span : spans) solver.solve(span, answers);
    }
    const auto cases = static_cast<double>(grids.size());
    state.counters = {{"cases", cases},
                      {"allocations", static_cast<double>(work_->allocations) / cases},
                      {"bytes_copied", static_cast<double>(work_->bytes_copied) / cases},
                      {"bytes_cleared", static_cast<double>(work_->bytes_cleared) / cases},
                      {"visited", static_cast<double>(work_->visited) / cases}};
  }

 private:
  /// A counted pass under the time budget, the pass that is checked, and a warm counted one.
  void check(core::Solver& solver, const std::vector<std::span<const core::Grid>>& spans) {
    checked_ = true;
    core::Answers answers;
    core::Work work{.deadline = std::chrono::steady_clock::now() + kBudget};
    try {
      for (const auto span : spans) solver.solve(span, answers, &work);
    } catch (const core::OutOfTime&) {
      return;
    }
    core::Solver plain(reference_, isa_);
    core::Answers expected;
    for (const auto span : spans) {
      solver.solve(span, answers);
      plain.solve(span, expected);
      for (std::size_t k = 0; k < span.size(); ++k) {
        if (answers[k] == expected[k]) continue;
        fail(fmt::format("{} and {} disagree on {} N={}", kernel_.name, reference_.name,
                         family_.name, n_));
      }
    }
    if (&kernel_ != &puzzle_.baseline()) {
      work = {};
      for (const auto span : spans) solver.solve(span, answers, &work);
    }
    work_ = work;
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
      const auto body = std::make_shared<KernelBenchmark>(plan, family, n, kernel, isa);
      benchmark::RegisterBenchmark(name.c_str(),
                                   [body](benchmark::State& state) { (*body)(state); });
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
