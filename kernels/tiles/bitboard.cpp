// bitboard: the wavefront advances by blocks of 8×8 tiles, each a few 64-bit words with three link
// bits a tile (block_floor.hpp). A level visits only the blocks that hold a part of it; in each,
// six masked shifts move every tile of the front at once, and what leaves the block is handed to
// its neighbours. Distances are kept modulo 3, which is enough to trace the path.
//
// A thin front would waste 63 bits of 64, so corridors are not walked: a tile linked only to its
// left and right has one way on, and a vector scan finds where the run of such tiles ends.
#include <bit>

#include "kernels/tiles/block_floor.hpp"
#include "kernels/tiles/rungs.hpp"

namespace gridbfs::tiles {
namespace {

constexpr Bits kFirstColumn = 0x0101010101010101;
constexpr Bits kLastColumn = kFirstColumn << 7;

/// From a corridor tile, the number of steps (`heading` is 1 or -1) to the first tile that is none.
int corridor_length(const Floor& floor, int row, int tile, int heading) {
  const int room = heading > 0 ? floor.row_end(row) - 1 - tile : tile - floor.row_begin(row);
  for (int length = 0; length < room; length += simd::kBytes) {
    const int from = heading > 0 ? tile + length : tile - length - (simd::kBytes - 1);
    const Bits corridor = simd::mask_of(link_bytes(floor, row, from) == Bytes(kSideways));
    if (corridor == simd::kEveryByte) continue;
    length +=
        heading > 0 ? std::countr_one(corridor) : std::countl_one(corridor << (64 - simd::kBytes));
    return length < room ? length : room;
  }
  return room;
}

template <class Tally>
class Wavefront {
 public:
  Wavefront(const Floor& floor, core::Scratch& scratch, Tally tally)
      : floor_(floor),
        blocks_(floor, scratch[0]),
        // A push writes first and decides afterwards, so the list has one spare place.
        active_(scratch[1].reserve<Block*>(blocks_.capacity() + 1)),
        front_(scratch[2].reserve<Part>(blocks_.capacity())),
        tally_(tally) {}

  /// Searches until the last tile is reached or nothing is left. Returns the greatest distance.
  int search() {
    tally_.search();
    const Spot last = blocks_.spot_of(floor_.n - 1, floor_.tiles() - 1);
    const Block* const last_block = blocks_.block_of(last);
    active_[0] = blocks_.block_of({0, 0});
    blocks_.build_around(active_[0], tally_);
    active_[0]->arriving = 1;
    int distance = 0;
    for (std::ptrdiff_t count = 1;; ++distance) {
      tally_.visited(count);
      settle(count, distance % 3);
      if (count == 1 && std::has_single_bit(front_[0].tiles)) distance += run_corridor(distance);
      if (blocks_.is_built(last_block) && (last_block->reached & last.bit()) != 0) break;
      count = advance(count);
      if (count == 0) break;
    }
    return distance;
  }

  /// Writes the canonical path backwards from `label`, and returns its beginning.
  std::uint32_t* trace(std::uint32_t* label) const {
    Spot here = blocks_.last_reached();
    for (int heading = 0;;) {
      int tile = blocks_.tile_of(here);
      Links links = floor_.links_of(here.y, tile);
      if (links == kSideways) {  // never the goal, so `heading` is set
        const int length = corridor_length(floor_, here.y, tile, heading);
        label -= length;
        const int first = tile + 1 + heading * (length - 1);
        for (int k = 0; k < length; ++k) label[k] = first - heading * k;
        here.x += heading * length;
        tile += heading * length;
        links = floor_.links_of(here.y, tile);
      }
      *--label = tile + 1;
      if (tile == 0) return label;
      const Spot step = kSpotSteps[step_back(here, links)];
      here = {here.y + step.y, here.x + step.x};
      heading = step.x;
    }
  }

 private:
  /// A block's part of the current level.
  struct Part {
    Block* block;
    Bits tiles;
  };

  /// Makes the tiles arriving in the active blocks the current level.
  void settle(std::ptrdiff_t count, int phase) {
    const Block* farthest = active_[0];
    for (std::ptrdiff_t k = 0; k < count; ++k) {
      Block* const block = active_[k];
      const Bits tiles = block->arriving;
      block->arriving = 0;
      block->reached |= tiles;
      block->phases[phase] |= tiles;
      front_[k] = {block, tiles};
      farthest = block > farthest ? block : farthest;
    }
    blocks_.build_around(farthest, tally_);
  }

  /// Takes every legal step from the current level. Returns the number of blocks that it activates.
  std::ptrdiff_t advance(std::ptrdiff_t count) {
    const std::ptrdiff_t stride = blocks_.stride();
    Block** tail = active_;
    // No branch: whether a block gains tiles is as good as random.
    const auto push = [&tail](Block* block, Bits tiles) {
      const Bits before = block->arriving;
      const Bits after = before | (tiles & ~block->reached);
      block->arriving = after;
      *tail = block;
      tail += static_cast<int>(before == 0) - static_cast<int>(after == 0);
    };
    for (const Part *part = front_, *const end = front_ + count; part != end; ++part) {
      const auto [block, tiles] = *part;
      Block* const left = block - 1;
      Block* const above = block - stride;
      const Bits to_right = tiles & block->right;
      const Bits to_down = tiles & block->down;
      const Bits to_diagonal = tiles & block->diagonal;
      const Bits inner = tiles & ~kFirstColumn;
      const Bits edge = tiles & kFirstColumn;

      // Moves that go one column right, before that shift; then those that go one column left.
      const Bits rightward = to_right | (to_diagonal << 8);
      push(block, ((rightward & ~kLastColumn) << 1) | (to_down << 8) |
                      ((inner >> 1) & block->right) | ((tiles >> 8) & block->down) |
                      ((inner >> 9) & block->diagonal));
      push(block + 1, (rightward & kLastColumn) >> 7);
      push(block + stride, (to_down >> 56) | (((to_diagonal & ~kLastColumn) >> 56) << 1));

      // A front seldom leaves a block backwards, or by the two corners that cross diagonally.
      const Bits to_left = ((edge << 7) & left->right) | ((edge >> 1) & left->diagonal);
      const Bits to_above = ((tiles << 56) & above->down) | ((inner << 55) & above->diagonal);
      const Bits corners = (to_diagonal >> 63) | (tiles & 1);
      if (((to_left & ~left->reached) | (to_above & ~above->reached) | corners) == 0) continue;
      push(left, to_left);
      push(above, to_above);
      push(block + stride + 1, to_diagonal >> 63);
      push(above - 1, (tiles << 63) & above[-1].diagonal);
    }
    return tail - active_;
  }

  /// If the level's only tile is in a corridor, moves it to the corridor's last tile, and returns
  /// the number of steps. The tiles between stay unmarked: nothing else can get at them, none of
  /// them is the goal, and `trace` runs through them in the same way.
  int run_corridor(int distance) {
    const auto [block, bit] = front_[0];
    if ((block->right & bit) == 0 || ((block->down | block->diagonal) & bit) != 0) return 0;
    const Spot here = blocks_.spot_of(block, std::countr_zero(bit));
    const int tile = blocks_.tile_of(here);
    if (floor_.links_of(here.y, tile) != kSideways) return 0;
    const int heading = is_reached({here.y, here.x - 1}) ? 1 : -1;
    if (is_reached({here.y, here.x + heading})) return 0;

    const int steps = corridor_length(floor_, here.y, tile, heading) - 1;
    if (steps == 0) return 0;
    const Spot exit{here.y, here.x + heading * steps};
    const Spot behind{here.y, exit.x - heading};
    blocks_.block_of(behind)->reached |= behind.bit();
    active_[0] = blocks_.block_of(exit);
    active_[0]->arriving = exit.bit();
    settle(1, (distance + steps) % 3);
    return steps;
  }

  [[nodiscard]] bool is_reached(Spot spot) const {
    return (blocks_.block_of(spot)->reached & spot.bit()) != 0;
  }

  [[nodiscard]] bool has_phase(Spot spot, int phase) const {
    return (blocks_.block_of(spot)->phases[phase] & spot.bit()) != 0;
  }

  /// The first of the linked directions that leads one step nearer to the start.
  [[nodiscard]] int step_back(Spot here, Links links) const {
    const int nearer = 2 * has_phase(here, 0) + has_phase(here, 2);
    unsigned candidates = 0;
#pragma GCC unroll 6
    for (int direction = 0; direction < kDirections; ++direction) {
      const Spot next{here.y + kSpotSteps[direction].y, here.x + kSpotSteps[direction].x};
      candidates |= static_cast<unsigned>(has_phase(next, nearer)) << direction;
    }
    return std::countr_zero(candidates & links);
  }

  Floor floor_;
  BlockFloor blocks_;
  Block** active_;  ///< the blocks with arriving tiles
  Part* front_;
  Tally tally_;
};

}  // namespace

template <core::Isa isa>
[[gnu::flatten]] void Bitboard<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto tally) {
    Wavefront wavefront(Floor(grid), job.scratch, tally);
    const int depth = wavefront.search();
    job.answers.set_path(index, wavefront.trace(job.answers.path_end(depth + 1)));
  });
}

template struct Bitboard<simd::kIsa>;

}  // namespace gridbfs::tiles
