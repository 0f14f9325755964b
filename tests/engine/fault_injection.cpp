// Injects faults into the kernels. The linker's --wrap sends each call of Solver::solve here.
#include "kernels/core/kernel.hpp"
#include "tests/engine/trial.hpp"

namespace gridbfs::test {

using Grids = std::span<const core::Grid>;

std::atomic<InjectedFault> injected_kernel_fault = InjectedFault::none;

void real_solve(core::Solver* solver, Grids grids, core::Answers& answers,
                core::Work* work) asm("__real_" GRIDBFS_WRAPPED);
void solve_with_faults(core::Solver* solver, Grids grids, core::Answers& answers,
                       core::Work* work) asm("__wrap_" GRIDBFS_WRAPPED);

void solve_with_faults(core::Solver* solver, Grids grids, core::Answers& answers,
                       core::Work* work) {
  real_solve(solver, grids, answers, work);
  for (std::size_t k = 0; k < grids.size(); ++k) {
    if (grids[k].n != 4) continue;
    if (injected_kernel_fault == InjectedFault::no_memory) throw std::bad_alloc();
    if (injected_kernel_fault != InjectedFault::wrong_kernel) continue;
    // A path keeps its length and its goal, so an old answer file cannot show that it is wrong.
    const std::span<const std::uint32_t> path = answers[k].path;
    if (path.size() > 2) {
      const_cast<std::uint32_t&>(path[1]) = 1;
    } else {
      answers.set(k, answers[k].value + 1000, answers[k].goal);
    }
  }
}

}  // namespace gridbfs::test
