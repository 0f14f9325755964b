// early-stop: copy-map, but with early termination: a search does not expand the BFS level of the
// nearest fish (nested_search.hpp). It still allocates and frees the same containers for every
// search.
#include "kernels/shark/nested_search.hpp"

namespace gridbfs::shark {

void solve_early_stop(const core::Job& job) {
  core::for_each_grid(
      job, [&]<class Counters>(std::size_t index, core::Grid grid, Counters counters) {
        job.answers.set(
            index, play_nested_game(grid, counters, [&](const auto& map, Visit start, int size) {
              return NestedSearch<Counters, Deque<Counters>>(counters)(map, start, size);
            }));
      });
}

}  // namespace gridbfs::shark
