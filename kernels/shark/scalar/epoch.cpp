// epoch: nothing is copied or cleared between searches. Each cell holds a 32-bit stamp, the number
// of the last search that visited it (flat_search.hpp), so starting a search is one increment. A
// search then costs time for the cells that it visits, not for the whole board, which matters on
// large boards.
#include "kernels/shark/flat_search.hpp"

namespace gridbfs::shark {

void solve_epoch(const core::Job& job) { solve_flat<EpochMarks>(job); }

}  // namespace gridbfs::shark
