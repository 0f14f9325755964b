// auto: selects a kernel by board size and count. The widest board in the lanes sets the cost of a
// step for all, and a lane that has finished its last board waits for the others. So boards of very
// different sizes must not share the lanes. They are bucketed, each group from its widest board
// down to half that side, and each group gets the kernel that suits it. Boards too wide for a bit
// row go to `open-water`.
#include "kernels/core/simd.hpp"
#include "kernels/shark/shark.hpp"

namespace gridbfs::shark {
namespace {

/// The smallest sides at which splitting a board by colour beats `lanes`: with all lanes in use,
/// and with up to half of them idle.
constexpr int kMinCheckerboardSide = 8;
constexpr int kMinCheckerboardSideHalfFull = 20;

}  // namespace

template <core::Isa isa>
[[gnu::flatten]] void Auto<isa>::run(const core::Job& job) {
  std::array<std::size_t, kMaxBitSide + 2> boards{};  // by side; the last counts all wider ones
  for (const core::Grid& grid : job.grids) ++boards[std::min(grid.n, kMaxBitSide + 1)];
  if (boards.back() != 0) OpenWater<isa>::run(job.sized(kMaxBitSide + 1, kMaxSide));

  for (int side = kMaxBitSide; side > 0;) {
    if (boards[side] == 0) {
      --side;
      continue;
    }
    // A game takes steps in proportion to its cells, so this is how many lanes the group can fill.
    const int widest = side;
    std::size_t cells = 0;
    for (; side > widest / 2; --side) cells += boards[side] * side * side;
    const std::size_t lanes = cells / widest / widest;

    const core::Job group = job.sized(side + 1, widest);
    if (lanes < simd::kWords) {
      Bitboard<isa>::run(group);
    } else if (widest <
               (lanes < simd::kHalves ? kMinCheckerboardSideHalfFull : kMinCheckerboardSide)) {
      Lanes<isa>::run(group);
    } else {
      BitSliced<isa>::run(group);
    }
  }
}

template struct Auto<simd::kIsa>;

}  // namespace gridbfs::shark
