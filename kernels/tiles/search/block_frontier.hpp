// A frontier that is bits in blocks (block_floor.hpp). A level is the same few vector operations
// for each block, without a branch, however many of its tiles move:
//
//   fresh = for each direction: (the frontier, moved from that side) & links[direction]
//   fresh &= unreached;  unreached ^= fresh;  plane[distance % 3] |= fresh
//
// The plane of the last distance serves as the frontier: its older tiles have no unreached
// neighbour. Choosing the blocks would cost more than moving them, so it is done once for a round
// of levels:
//
//     . . . . . .       x  holds a part of the frontier
//     . o x x o .       o  is within a round's steps of it, and is moved too
//     . . o x o .
#pragma once

#include "kernels/tiles/search/block_floor.hpp"
#include "kernels/tiles/search/thin_frontier.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

/// The size of a frontier.
struct Spread {
  int tiles = 0;
  int blocks = 0;
};

template <class Tally>
class BlockFrontier {
 public:
  /// A round has this many levels. It is a multiple of 3, so that every round starts from plane 0.
  static constexpr int kRound = 6;
  static_assert(kRound % 3 == 0 && kRound <= kBlockRows && kRound < Search::kMargin);

  BlockFrontier(Search& search, core::Scratch& scratch, Tally tally)
      : search_(search),
        floor_(search, scratch[kBlockSlot]),
        last_(floor_.spot_of(search.floor.tiles() - 1)),
        list_(floor_.list(0)),
        other_list_(floor_.list(1)),
        tally_(tally) {}

  /// Returns about how many blocks hold these tiles. In a queue, a block's tiles stand together.
  [[nodiscard]] int blocks_holding(std::span<const Entry> tiles) const {
    int count = 0;
    for (int last = 0; const Entry entry : tiles) {
      const int block = floor_.holding(floor_.spot_of(entry.tile)).block;
      count += std::exchange(last, block) != block ? 1 : 0;
    }
    return count;
  }

  /// Takes over the thin frontier's level.
  void take(const ThinFrontier<Tally>& thin) {
    floor_.prepare_around(floor_.holding(floor_.spot_of(search_.goal.tile)).block);
    begin_list();
    const auto reach = [&](Spot spot) -> Block& {
      const int number = floor_.holding(spot).block;
      if (floor_.note(number).built == 0) floor_.build(number);
      floor_.block(number).unreached.lane[lane_of(spot)] &= ~bit_of(spot);
      return floor_.block(number);
    };
    for (const Entry entry : thin.level_before()) reach(floor_.spot_of(entry.tile));
    for (const Entry entry : thin.level()) {
      const Spot spot = floor_.spot_of(entry.tile);
      reach(spot).frontier.lane[lane_of(spot)] |= bit_of(spot);
      floor_.word(0, spot) |= bit_of(spot);
      enlist(floor_.holding(spot), true);
    }
    first_distance_ = search_.distance;
    plan();
  }

  /// Advances by a round. Returns the new frontier's tiles and the blocks that the next round will
  /// move, or 0 of each if the search is over.
  Spread advance() {
    tally_.visited(std::size_t{kRound} * size_);
    for (int level = 1; level < kRound; ++level) step<false>((level - 1) % 3, level % 3);
    step<true>(2, 0);
    std::fill_n(search_.path + search_.distance, kRound, kAskBlocks);
    search_.distance += kRound;
    const Spread spread = plan();
    return floor_.is_reached(last_) ? Spread{} : spread;
  }

  /// Counts the links of the frontier's tiles, less one for each tile, which it came by.
  [[nodiscard]] int open_links(int tiles) const {
    int links = -tiles;
    for (const Listed at : listed()) {
      const Block& block = floor_.block(at.block);
      if (simd::nonzero_lanes(block.frontier.get()) == 0) continue;
      for (const HalfArray& plane : block.links) links += count(plane.get() & block.frontier.get());
    }
    return links;
  }

  /// Hands a frontier of `tiles` tiles over. With 0 it only settles the goal.
  void give(ThinFrontier<Tally>& thin, int tiles) {
    if (const int highest = floor_.highest_reached(search_.goal.tile);
        highest > search_.goal.tile) {
      search_.goal = {highest, first_distance_, search_.distance - first_distance_};
      search_.build_to(highest + search_.floor.n);
    }
    tally_.cleared(floor_.take_bytes_cleared());
    thin.restart(tiles);
    if (tiles == 0) return;
    for (const Listed at : listed()) {
      HalfArray& frontier = floor_.block(at.block).frontier;
      const Spot corner = floor_.corner_of(at.block);
      for (unsigned rows = simd::nonzero_lanes(frontier.get()); rows != 0; rows &= rows - 1) {
        const int lane = std::countr_zero(rows);
        for (unsigned bits = frontier.lane[lane]; bits != 0; bits &= bits - 1) {
          const Spot spot{corner.y + lane, corner.x + std::countr_zero(bits)};
          const int tile = floor_.tile_of(spot);
          thin.add(tile, links_into<false>(spot, search_.bytes[tile], 2));
          floor_.word(0, spot) ^= bit_of(spot);  // its neighbours will not be reached here
        }
      }
      frontier.set(Halves(0));
    }
  }

  /// Writes the path backwards from the label at `*label` to the level that the
  /// blocks took over. Returns that level's place.
  std::uint32_t* trace(std::uint32_t* label) const {
    int tile = static_cast<int>(*label) - 1;
    Spot spot = floor_.spot_of(tile);
    int phase = has(1, spot) + 2 * has(2, spot);
    unsigned byte = search_.bytes[tile];
    do {
      phase = phase == 0 ? 2 : phase - 1;
      const int direction = std::countr_zero(links_into<true>(spot, byte, phase));
      spot = spot.toward(direction);
      tile += search_.steps[direction];
      *--label = tile + 1;
      byte = search_.bytes[tile];
    } while (byte <= kLinkBits);
    return label;
  }

 private:
  using Listed = BlockFloor::Listed;

  [[nodiscard]] std::span<const Listed> listed() const { return {list_, list_ + size_}; }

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
    for (const Listed at : listed()) {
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

  /// Lists the blocks that the frontier can get to in a round.
  Spread plan() {
    constexpr std::uint16_t kLeftColumns = (1U << kRound) - 1;
    constexpr std::uint16_t kRightColumns = kLeftColumns << (kBlockColumns - kRound);
    constexpr std::uint32_t kTopRows = (1U << kRound) - 1;
    constexpr std::uint32_t kBottomRows = kTopRows << (kBlockRows - kRound);
    const std::span<const Listed> holding = holding_blocks();
    begin_list();
    int tiles = 0;
    for (const Listed at : holding) {
      const HalfArray& frontier = floor_.block(at.block).frontier;
      tiles += count(frontier.get());
      const std::uint32_t rows = simd::nonzero_lanes(frontier.get());
      const std::uint32_t left = simd::nonzero_lanes(frontier.get() & Halves(kLeftColumns));
      const std::uint32_t right = simd::nonzero_lanes(frontier.get() & Halves(kRightColumns));
      const auto enlist_band = [&](int down, std::uint32_t near) {
        enlist(floor_.beside(at, down, -1), (left & near) != 0);
        enlist(floor_.beside(at, down, 0), (rows & near) != 0);
        enlist(floor_.beside(at, down, 1), (right & near) != 0);
      };
      enlist_band(-1, kTopRows);
      enlist_band(0, simd::kEveryHalf);
      enlist_band(1, kBottomRows);
    }
    for (const Listed at : listed()) {
      if (floor_.note(at.block).built == 0) floor_.build(at.block);
    }
    return {tiles, size_};
  }

  /// Cuts the list down to the blocks that hold a part of the frontier. One that holds none, and
  /// has no tile left by which a frontier could enter it, is never listed again.
  std::span<const Listed> holding_blocks() {
    static constexpr HalfArray kBorder = [] {
      HalfArray border{};
      border.lane.fill(0x8001);
      border.lane.front() = border.lane.back() = 0xFFFF;
      return border;
    }();
    Listed* end = list_;
    for (const Listed at : listed()) {
      const Block& block = floor_.block(at.block);
      *end = at;
      end += simd::nonzero_lanes(block.frontier.get()) != 0 ? 1 : 0;
      const Halves alive = block.frontier.get() | (block.unreached.get() & kBorder.get());
      floor_.note(at.block).listed |= simd::nonzero_lanes(alive) == 0 ? BlockFloor::kRetired : 0;
    }
    return {list_, end};
  }

  void begin_list() {
    std::swap(list_, other_list_);
    size_ = 0;
    ++lists_;
  }

  /// It writes first and decides afterwards: whether a block is new is as good as random.
  void enlist(Listed at, bool wanted) {
    std::uint32_t& listed = floor_.note(at.block).listed;
    const std::uint32_t now = wanted ? lists_ : 0;
    list_[size_] = at;
    size_ += listed < now ? 1 : 0;
    listed = std::max(listed, now);
  }

  static int count(Halves bits) {
    int total = 0;
    for (const auto word : std::bit_cast<std::array<std::uint64_t, kBlockRows / 4>>(bits)) {
      total += std::popcount(word);
    }
    return total;
  }

  [[nodiscard]] bool has(int phase, Spot spot) const {
    return (floor_.word(phase, spot) & bit_of(spot)) != 0;
  }

  /// Returns those of the links that lead into a plane, or only the first of them.
  template <bool kFirstOnly>
  [[nodiscard]] Links links_into(Spot spot, unsigned links, int phase) const {
    Links found = 0;
#pragma GCC unroll 6
    for (int direction = 0; direction < kDirections; ++direction) {
      if ((links & link(direction)) == 0 || !has(phase, spot.toward(direction))) continue;
      found |= link(direction);
      if (kFirstOnly) break;
    }
    return found;
  }

  Search& search_;
  BlockFloor floor_;
  Spot last_;
  Listed* list_;
  Listed* other_list_;
  int size_ = 0;
  std::uint32_t lists_ = 0;
  int first_distance_ = 0;  ///< of the level that it took over
  Tally tally_;
};

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
