// reset-map: copy-map with one change. The marks go into a nested buffer that is allocated once per
// board, and cleared before every search. The pair measures what the baseline's copy costs.
#include "kernels/shark/baseline_search.hpp"

namespace gridbfs::shark {

void solve_reset_map(const core::Job& job) {
  core::for_each_grid(
      job, [&]<class Counters>(std::size_t index, core::Grid grid, Counters counters) {
        Map<Counters> marked(grid.n + 1, Vector<int, Counters>(grid.n + 1, 0, counters.allocator()),
                             counters.allocator());
        const auto search = [&](const Map<Counters>& map, Visit start, int size) {
          for (Vector<int, Counters>& row : marked) std::fill(row.begin(), row.end(), 0);
          counters.cleared(map.size() * map.size() * sizeof(int));
          return baseline_search(map, map, marked, start, size, counters);
        };
        job.answers.set(index, play_nested_game(grid, counters, search));
      });
}

}  // namespace gridbfs::shark
