// bitboard: blocks while the frontier is dense, and a thin frontier while it is not. The thin
// frontier pays for each tile and the blocks for each block, so the tiles in a block decide:
//
//     thin frontier  --- a survey finds enough tiles in a block --->  blocks
//     thin frontier  <--- the rounds have used up their credit -----  blocks
//
// A survey costs as much as a level, so after each one that says no, the next waits twice as long,
// unless the frontier has doubled meanwhile.
#include "kernels/tiles/block_frontier.hpp"

namespace gridbfs::tiles {
namespace {

// What a level costs, in units of some 0.7 ns. The thin frontier pays more for a tile when the
// frontier's size keeps changing, since its branches then go unforeseen.
constexpr int kSteadyTileCost = 9;
constexpr int kChangingTileCost = 13;
constexpr int kBlockLevelCost = 10;
constexpr int kBlockCost = 9;

constexpr int gain_of_blocks(Spread frontier, int tile_cost) {
  return tile_cost * frontier.tiles - kBlockLevelCost - kBlockCost * frontier.blocks;
}

/// For each block that holds tiles, about one more has to move.
constexpr bool is_worth_trying(Spread held) {
  return gain_of_blocks({held.tiles, 2 * held.blocks}, kSteadyTileCost) > 0;
}
constexpr int kFewestTiles = 4;

// Changing method costs too, so the blocks may lose this much before they give up.
constexpr int kFirstCredit = 20;
constexpr int kMostCredit = 80;

// In levels.
constexpr int kShortestWait = 4;
constexpr int kLongestWait = 512;

/// Returns whether the blocks paid for the change.
template <class Tally>
bool use_blocks(ThinFrontier<Tally>& thin, BlockFrontier<Tally>& blocks) {
  blocks.take(thin);
  Spread frontier;
  bool paid = false;
  for (int credit = kFirstCredit; credit >= 0;) {
    const int tiles_before = frontier.tiles;
    frontier = blocks.advance();
    if (frontier.tiles == 0) break;
    credit += gain_of_blocks(frontier,
                             frontier.tiles == tiles_before ? kSteadyTileCost : kChangingTileCost);
    paid = paid || credit >= kMostCredit;
    credit = std::min(credit, kMostCredit + frontier.tiles);
  }
  blocks.give(thin, frontier.tiles);
  return paid;
}

template <class Tally>
void search_with_both(const Search& search, ThinFrontier<Tally>& thin,
                      BlockFrontier<Tally>& blocks) {
  int wait = kShortestWait;
  int next_survey = 0;
  int surveyed_tiles = 0;
  for (;;) {
    thin.template advance<true>(
        [&] { return search.distance >= next_survey ? kFewestTiles : 2 * surveyed_tiles; });
    if (!thin.goes_on()) return;
    const Spread held = blocks.survey(thin.level());
    const bool paid = is_worth_trying(held) && use_blocks(thin, blocks);
    wait = paid ? kShortestWait : std::min(2 * wait, kLongestWait);
    next_survey = search.distance + (paid ? 0 : wait);
    surveyed_tiles = held.tiles;
  }
}

}  // namespace

template <core::Isa isa>
[[gnu::flatten]] void Bitboard<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto tally) {
    Search search(grid, job);
    ThinFrontier thin(search, job.scratch, tally);
    BlockFrontier blocks(search, job.scratch, tally);
    search_with_both(search, thin, blocks);
    trace_back(search, thin, blocks, job.answers, index);
  });
}

template struct Bitboard<simd::kIsa>;

}  // namespace gridbfs::tiles
