// A BFS frontier as a bitmap, split into blocks (block_floor.hpp). A level takes the same few
// branchless vector operations per block, however many of the block's tiles are in the frontier:
//
//   fresh = for each direction: (the frontier, moved from that side) & links[direction]
//   fresh &= unreached;  unreached ^= fresh;  plane[distance % 3] |= fresh
//
// The plane of the last distance serves as the frontier: its older tiles have no unreached
// neighbour. Selecting the active blocks would cost more than updating them, so they are selected
// once per round of several levels:
//
//     . . . . . .       x  holds part of the frontier
//     . o x x o .       o  is within one round's reach, and so is active too
//     . . o x o .
#pragma once

#include "kernels/tiles/search/block_floor.hpp"
#include "kernels/tiles/search/thin_frontier.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

struct FrontierSize {
  int tiles = 0;
  int blocks = 0;
};

template <class Counters>
class BlockFrontier {
 public:
  /// Levels per round. A multiple of 3, so that every round starts from plane 0.
  static constexpr int kRound = 6;
  static_assert(kRound % 3 == 0 && kRound <= kBlockRows && kRound < Search::kMargin);

  BlockFrontier(Search& search, core::Scratch& scratch, Counters counters)
      : search_(search),
        floor_(search, scratch[kBlockSlot]),
        last_(floor_.coord_of(search.floor.tiles() - 1)),
        list_(floor_.list(0)),
        other_list_(floor_.list(1)),
        counters_(counters) {}

  /// Estimates how many blocks hold these tiles. A block's tiles tend to be adjacent in the queue.
  [[nodiscard]] int estimate_blocks(std::span<const Entry> tiles) const {
    int count = 0;
    for (int last = 0; const Entry entry : tiles) {
      const int block = floor_.block_at(floor_.coord_of(entry.tile)).block;
      count += std::exchange(last, block) != block ? 1 : 0;
    }
    return count;
  }

  /// Takes over the thin frontier's level.
  void take_over(const ThinFrontier<Counters>& thin) {
    floor_.prepare_around(floor_.block_at(floor_.coord_of(search_.goal.tile)).block);
    begin_list();
    const auto reach = [&](Axial coord) -> Block& {
      const int number = floor_.block_at(coord).block;
      if (floor_.state(number).built == 0) floor_.build(number);
      floor_.block(number).unreached.lane[lane_of(coord)] &= ~bit_of(coord);
      return floor_.block(number);
    };
    for (const Entry entry : thin.previous_level()) reach(floor_.coord_of(entry.tile));
    for (const Entry entry : thin.level()) {
      const Axial coord = floor_.coord_of(entry.tile);
      reach(coord).frontier.lane[lane_of(coord)] |= bit_of(coord);
      floor_.word(0, coord) |= bit_of(coord);
      activate(floor_.block_at(coord), true);
    }
    first_distance_ = search_.distance;
    select_blocks();
  }

  /// Advances by a round. Returns the number of frontier tiles and of blocks that are active in the
  /// next round, or zeros if the search is over.
  FrontierSize advance() {
    counters_.visited(std::size_t{kRound} * size_);
    for (int level = 1; level < kRound; ++level) step<false>((level - 1) % 3, level % 3);
    step<true>(2, 0);
    std::fill_n(search_.path + search_.distance, kRound, kTraceBlocks);
    search_.distance += kRound;
    const FrontierSize next_size = select_blocks();
    return floor_.is_reached(last_) ? FrontierSize{} : next_size;
  }

  /// Counts the links of the frontier's tiles, minus one per tile for the link to its parent.
  [[nodiscard]] int open_links(int tiles) const {
    int links = -tiles;
    for (const BlockRef at : active_blocks()) {
      const Block& block = floor_.block(at.block);
      if (simd::nonzero_lanes(block.frontier.get()) == 0) continue;
      for (const HalfArray& plane : block.links) links += count(plane.get() & block.frontier.get());
    }
    return links;
  }

  /// Hands a frontier of `tiles` tiles back to the thin frontier. With 0, only updates the goal.
  void hand_back(ThinFrontier<Counters>& thin, int tiles) {
    if (const int highest = floor_.highest_reached(search_.goal.tile);
        highest > search_.goal.tile) {
      search_.goal = {highest, first_distance_, search_.distance - first_distance_};
      search_.build_to(highest + search_.floor.n);
    }
    counters_.cleared(floor_.take_bytes_cleared());
    thin.restart(tiles);
    if (tiles == 0) return;
    for (const BlockRef at : active_blocks()) {
      HalfArray& frontier = floor_.block(at.block).frontier;
      const Axial corner = floor_.corner_of(at.block);
      for (unsigned rows = simd::nonzero_lanes(frontier.get()); rows != 0; rows &= rows - 1) {
        const int lane = std::countr_zero(rows);
        for (unsigned bits = frontier.lane[lane]; bits != 0; bits &= bits - 1) {
          const Axial coord{corner.y + lane, corner.x + std::countr_zero(bits)};
          const int tile = floor_.tile_of(coord);
          thin.add(tile, links_into<false>(coord, search_.bytes[tile], 2));
          floor_.word(0, coord) ^= bit_of(coord);  // its neighbours will not be reached here
        }
      }
      frontier.set(Halves(0));
    }
  }

  /// Writes the path backwards from the label at `*label` to the level at which the blocks took
  /// over. Returns that level's position in the path.
  std::uint32_t* trace(std::uint32_t* label) const {
    int tile = static_cast<int>(*label) - 1;
    Axial coord = floor_.coord_of(tile);
    int phase = has(1, coord) + 2 * has(2, coord);
    unsigned byte = search_.bytes[tile];
    do {
      phase = phase == 0 ? 2 : phase - 1;
      const int direction = std::countr_zero(links_into<true>(coord, byte, phase));
      coord = coord.toward(direction);
      tile += search_.steps[direction];
      *--label = tile + 1;
      byte = search_.bytes[tile];
    } while (byte <= kLinkBits);
    return label;
  }

 private:
  using BlockRef = BlockFloor::BlockRef;

  [[nodiscard]] std::span<const BlockRef> active_blocks() const { return {list_, list_ + size_}; }

  template <bool kKeepFrontier>
  void step(int from, int to) {
    const std::uint16_t* const source = floor_.plane(from);
    std::uint16_t* const target = floor_.plane(to);
    const std::ptrdiff_t pitch = floor_.strip_pitch();
    Block* const blocks = &floor_.block(0);
    const auto rows = [](const std::uint16_t* word) { return Halves::load_unaligned(word); };
    // The frontier as the tiles on its right or left see it; one column comes from the next strip.
    const auto moved_right = [&](const std::uint16_t* word) {
      return (rows(word) + rows(word)) | (rows(word - pitch) >> (kBlockColumns - 1));
    };
    const auto moved_left = [&](const std::uint16_t* word) {
      return (rows(word) >> 1) | (rows(word + pitch) << (kBlockColumns - 1));
    };
    for (const BlockRef at : active_blocks()) {
      Block& block = blocks[at.block];
      const std::uint16_t* const here = source + at.word;
      const std::uint16_t* const above = here - 1;
      const std::uint16_t* const below = here + 1;
      const Halves unreached = block.unreached.get();
      const Halves fresh = unreached & ((moved_right(above) & block.links[kUpLeft].get()) |
                                        (rows(above) & block.links[kUpRight].get()) |
                                        (moved_right(here) & block.links[kLeft].get()) |
                                        (moved_left(here) & block.links[kRight].get()) |
                                        (rows(below) & block.links[kDownLeft].get()) |
                                        (moved_left(below) & block.links[kDownRight].get()));
      block.unreached.set(unreached ^ fresh);
      if (kKeepFrontier) block.frontier.set(fresh);
      (rows(target + at.word) | fresh).store_aligned(target + at.word);
    }
  }

  /// Rebuilds the active list: the blocks that the frontier can reach within a round.
  FrontierSize select_blocks() {
    constexpr std::uint16_t kLeftColumns = (1U << kRound) - 1;
    constexpr std::uint16_t kRightColumns = kLeftColumns << (kBlockColumns - kRound);
    constexpr std::uint32_t kTopRows = (1U << kRound) - 1;
    constexpr std::uint32_t kBottomRows = kTopRows << (kBlockRows - kRound);
    const std::span<const BlockRef> occupied = prune_list();
    begin_list();
    int tiles = 0;
    for (const BlockRef at : occupied) {
      const HalfArray& frontier = floor_.block(at.block).frontier;
      tiles += count(frontier.get());
      const std::uint32_t rows = simd::nonzero_lanes(frontier.get());
      const std::uint32_t left = simd::nonzero_lanes(frontier.get() & Halves(kLeftColumns));
      const std::uint32_t right = simd::nonzero_lanes(frontier.get() & Halves(kRightColumns));
      const auto activate_band = [&](int down, std::uint32_t near) {
        activate(floor_.neighbour(at, down, -1), (left & near) != 0);
        activate(floor_.neighbour(at, down, 0), (rows & near) != 0);
        activate(floor_.neighbour(at, down, 1), (right & near) != 0);
      };
      activate_band(-1, kTopRows);
      activate_band(0, simd::kEveryHalf);
      activate_band(1, kBottomRows);
    }
    for (const BlockRef at : active_blocks()) {
      if (floor_.state(at.block).built == 0) floor_.build(at.block);
    }
    return {tiles, size_};
  }

  /// Reduces the active list to the blocks that hold part of the frontier. A block that holds none,
  /// and has no unreached border tile through which a frontier could enter, is retired for good.
  std::span<const BlockRef> prune_list() {
    static constexpr HalfArray kBorder = [] {
      HalfArray border{};
      border.lane.fill(0x8001);
      border.lane.front() = border.lane.back() = 0xFFFF;
      return border;
    }();
    BlockRef* end = list_;
    for (const BlockRef at : active_blocks()) {
      const Block& block = floor_.block(at.block);
      *end = at;
      end += simd::nonzero_lanes(block.frontier.get()) != 0 ? 1 : 0;
      const Halves alive = block.frontier.get() | (block.unreached.get() & kBorder.get());
      floor_.state(at.block).epoch |= simd::nonzero_lanes(alive) == 0 ? BlockFloor::kRetired : 0;
    }
    return {list_, end};
  }

  void begin_list() {
    std::swap(list_, other_list_);
    size_ = 0;
    ++epoch_;
  }

  /// Appends a block to the active list if it is wanted and not yet listed. The append is
  /// branchless, because whether a block is new is unpredictable.
  void activate(BlockRef at, bool wanted) {
    std::uint32_t& epoch = floor_.state(at.block).epoch;
    const std::uint32_t now = wanted ? epoch_ : 0;
    list_[size_] = at;
    size_ += epoch < now ? 1 : 0;
    epoch = std::max(epoch, now);
  }

  static int count(Halves bits) {
    int total = 0;
    for (const auto word : std::bit_cast<std::array<std::uint64_t, kBlockRows / 4>>(bits)) {
      total += std::popcount(word);
    }
    return total;
  }

  [[nodiscard]] bool has(int phase, Axial coord) const {
    return (floor_.word(phase, coord) & bit_of(coord)) != 0;
  }

  /// Returns the links that lead to a tile in plane `phase`; with kFirstOnly, only the first one.
  template <bool kFirstOnly>
  [[nodiscard]] Links links_into(Axial coord, unsigned links, int phase) const {
    Links found = 0;
#pragma GCC unroll 6
    for (int direction = 0; direction < kDirections; ++direction) {
      if ((links & link(direction)) == 0 || !has(phase, coord.toward(direction))) continue;
      found |= link(direction);
      if (kFirstOnly) break;
    }
    return found;
  }

  Search& search_;
  BlockFloor floor_;
  Axial last_;
  BlockRef* list_;
  BlockRef* other_list_;
  int size_ = 0;
  std::uint32_t epoch_ = 0;  ///< counts the active lists, so that no stamp needs clearing
  int first_distance_ = 0;   ///< of the level at which the blocks took over
  Counters counters_;
};

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
