// reuse-map: early-stop, but the containers outlive a search. The map is still copied row by row,
// into rows that exist. The queue is a vector, since a deque gives its memory back as it empties.
#include "kernels/shark/nested_search.hpp"

namespace gridbfs::shark {

void solve_reuse_map(const core::Job& job) {
  core::for_each_grid(job, [&]<class Tally>(std::size_t index, core::Grid grid, Tally tally) {
    job.answers.set(index,
                    hunt_nested(grid, tally, NestedSearch<Tally, Vector<Visit, Tally>>(tally)));
  });
}

}  // namespace gridbfs::shark
