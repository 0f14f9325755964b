// early-stop: copy-map, but a search ends with the level before the nearest fish
// (nested_search.hpp). It still makes and frees the same containers for every search.
#include "kernels/shark/nested_search.hpp"

namespace gridbfs::shark {

void solve_early_stop(const core::Job& job) {
  core::for_each_grid(job, [&]<class Tally>(std::size_t index, core::Grid grid, Tally tally) {
    job.answers.set(index, hunt_nested(grid, tally, [&](const auto& map, Visit start, int size) {
                      return NestedSearch<Tally, Deque<Tally>>(tally)(map, start, size);
                    }));
  });
}

}  // namespace gridbfs::shark
