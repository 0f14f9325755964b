// Fault injection: linked into a copy of the program, this makes every built-in kernel wrong for
// N=4. The linker's --wrap redirects each call of Solver::solve here.
#include "kernels/core/kernel.hpp"

namespace gridbfs::test {

using Grids = std::span<const core::Grid>;

void real_solve(core::Solver* solver, Grids grids, core::Answers& answers,
                core::Work* work) asm("__real_" GRIDBFS_WRAPPED);
void wrong_solve(core::Solver* solver, Grids grids, core::Answers& answers,
                 core::Work* work) asm("__wrap_" GRIDBFS_WRAPPED);

void wrong_solve(core::Solver* solver, Grids grids, core::Answers& answers, core::Work* work) {
  real_solve(solver, grids, answers, work);
  if (solver->kernel().name == "mine") return;  // The test plugin stays correct.
  for (std::size_t k = 0; k < grids.size(); ++k) {
    if (grids[k].n == 4) answers.set(k, answers[k].value + 1, answers[k].goal);
  }
}

}  // namespace gridbfs::test
