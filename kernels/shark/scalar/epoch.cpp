// epoch: nothing is copied or cleared between searches. Each cell holds a 32-bit stamp, the number
// of the last search that visited it (flat_search.hpp), so starting a search is one increment. A
// search costs what it touches, not what the board holds, and that is what large boards need.
#include "kernels/shark/flat_search.hpp"

namespace gridbfs::shark {

void solve_epoch(const core::Job& job) { solve_flat<Stamps>(job); }

}  // namespace gridbfs::shark
