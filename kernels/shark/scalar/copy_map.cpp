// copy-map: the baseline, which follows the published solution. Every search copies the whole map,
// and marks its visits in the copy (baseline_search.hpp). Do not optimize or slow down this kernel:
// the others are measured against it.
#include "kernels/shark/baseline_search.hpp"

namespace gridbfs::shark {

void solve_copy_map(const core::Job& job) {
  core::for_each_grid(job,
                      [&]<class Counters>(std::size_t index, core::Grid grid, Counters counters) {
                        const auto search = [&](const Map<Counters>& map, Visit start, int size) {
                          Map<Counters> marked = map;
                          counters.copied(map.size() * map.size() * sizeof(int));
                          return baseline_search(map, marked, marked, start, size, counters);
                        };
                        job.answers.set(index, play_nested_game(grid, counters, search));
                      });
}

}  // namespace gridbfs::shark
