// reuse-map: early-stop, but the containers outlive a search. The map is still copied row by row,
// but into rows that are already allocated. The queue is a vector, since a deque frees its memory
// as it empties.
#include "kernels/shark/nested_search.hpp"

namespace gridbfs::shark {

void solve_reuse_map(const core::Job& job) {
  core::for_each_grid(
      job, [&]<class Counters>(std::size_t index, core::Grid grid, Counters counters) {
        job.answers.set(
            index, play_nested_game(grid, counters,
                                    NestedSearch<Counters, Vector<Visit, Counters>>(counters)));
      });
}

}  // namespace gridbfs::shark
