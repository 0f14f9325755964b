// auto: the small boards of a span go to `lanes` if there are enough to keep the lanes busy, and
// to `bitboard` if not. Boards too wide for a bit row go to `epoch`.
#include "kernels/core/simd.hpp"
#include "kernels/shark/rungs.hpp"

namespace gridbfs::shark {

template <core::Isa isa>
[[gnu::flatten]] void Auto<isa>::run(const core::Job& job) {
  std::size_t small = 0;
  for (const core::Grid& grid : job.grids) small += grid.n <= kMaxBitSide ? 1 : 0;
  if (small >= std::size_t{simd::kWords}) {
    Lanes<isa>::run(job);
  } else {
    Bitboard<isa>::run(job);
  }
  if (small < job.grids.size()) solve_wide_boards(job);
}

template struct Auto<simd::kIsa>;

}  // namespace gridbfs::shark
