// auto: picks a rung for the small boards of a span, by their number and by the widest of them,
// since that one sets the cost of a step in every lane. Boards too wide for a bit row go to
// `epoch`.
#include "kernels/core/simd.hpp"
#include "kernels/shark/shark.hpp"

namespace gridbfs::shark {
namespace {

/// Dealing a board out by colour pays from this side on, and in half-empty lanes from the second.
constexpr int kSideToDeal = 13;
constexpr int kSideToDealFew = 20;

}  // namespace

template <core::Isa isa>
[[gnu::flatten]] void Auto<isa>::run(const core::Job& job) {
  std::size_t small = 0;
  int widest = 0;
  for (const core::Grid& grid : job.grids) {
    if (grid.n > kMaxBitSide) continue;
    ++small;
    widest = grid.n > widest ? grid.n : widest;
  }
  if (small < std::size_t{simd::kWords}) {
    Bitboard<isa>::run(job);
  } else if (widest < (small < std::size_t{simd::kHalves} ? kSideToDealFew : kSideToDeal)) {
    Lanes<isa>::run(job);
  } else {
    BitSliced<isa>::run(job);
  }
  if (small < job.grids.size()) solve_wide_boards(job);
}

template struct Auto<simd::kIsa>;

}  // namespace gridbfs::shark
