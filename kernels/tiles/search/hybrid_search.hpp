// Each stretch of the search goes to the frontier that costs least there. The thin frontier is the
// hub, because both others can take a level over from it and give one back:
//
//                  a survey finds few links a tile          ... or many tiles a block
//     branchless  <-------------------------------  thin  -------------------------->  blocks
//                 ------------------------------->        <--------------------------
//                     the frontier has changed             their credit is used up
//
// Changing the method of a search as its frontier changes is the idea of direction-optimizing BFS
// (Beamer, Asanović and Patterson, 2012), though the methods here are others.
#pragma once

#include "kernels/tiles/search/block_frontier.hpp"
#include "kernels/tiles/search/branchless_frontier.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

/// What the floor is like near the frontier, on average for a tile.
struct Texture {
  float links = 1;      ///< that are open
  float surprises = 0;  ///< the share of tiles whose links the ones before did not foretell
};

/// What the parts of a level cost, in nanoseconds. docs/performance.md tells how they were
/// measured.
namespace cost {

inline constexpr float kTile = 3.3F;    ///< in the thin frontier, while its branches are predicted
inline constexpr float kLink = 0.8F;    ///< the same, for each link that it tries
inline constexpr float kSurprise = 14;  ///< more for a tile whose links could not be predicted
inline constexpr float kStep = 3;       ///< in the branchless queue
inline constexpr float kWait = 9;       ///< more for each level there, whose first step has to wait
/// This is for moving a block by a level. A wider vector makes a block larger.
inline constexpr float kBlock = simd::kBytes == 16 ? 6.5F : (simd::kBytes == 32 ? 7.5F : 12.0F);

// These three are for one tile of a frontier that has `tiles`.
inline float thin(Texture floor) {
  return kTile + kLink * floor.links + kSurprise * floor.surprises;
}
inline float branchless(Texture floor, int tiles) {
  return kStep * std::max(floor.links, 1.0F) + kWait / tiles;
}
inline float better_queue(Texture floor, int tiles) {
  return std::min(thin(floor), branchless(floor, tiles));
}

/// Returns what blocks save on a level. Planning it costs as much as half a block.
inline float saved_by_blocks(Spread frontier, float tile_cost) {
  return tile_cost * frontier.tiles - kBlock * (frontier.blocks + 0.5F);
}

}  // namespace cost

template <class Tally>
class Chooser {
 public:
  Chooser(Search& search, core::Scratch& scratch, Tally tally)
      : search_(search),
        thin_(search, scratch, tally),
        branchless_(search, scratch, tally),
        blocks_(search, scratch, tally) {}

  /// Searches to the end. A survey costs as much as a level. So after each one that changes
  /// nothing, the next waits twice as long, unless the frontier has doubled meanwhile.
  void search() {
    constexpr int kShortestWait = 4;  // in levels
    constexpr int kLongestWait = 512;
    int wait = kShortestWait;
    int next_survey = 0;
    int tiles = 0;
    for (;;) {
      thin_.template advance<true>(
          [&] { return thin_.queued_levels() >= next_survey ? 2 : 2 * tiles; });
      if (!thin_.goes_on()) return;
      tiles = static_cast<int>(thin_.level().size());
      const Change change = survey();
      wait = change == Change::none ? std::min(2 * wait, kLongestWait) : kShortestWait;
      next_survey = thin_.queued_levels() + (change == Change::none ? wait : 0);
      // The thin frontier has to run for a while to count the surprises anew.
      if (change == Change::to_branchless) next_survey += kSample;
    }
  }

  /// Completes the path, once the search is over.
  void answer(core::Answers& answers, std::size_t index) const {
    trace_back(search_, thin_, blocks_, answers, index);
  }

 private:
  enum class Change : std::uint8_t { none, to_branchless, to_blocks };

  /// A texture is judged by this many tiles.
  static constexpr std::size_t kSample = ThinFrontier<Tally>::kRecent / 2;

  /// Hands the level to another frontier, if one promises to be faster. Returns which, if it was.
  Change survey() {
    constexpr int kFewestForBlocks = 4;
    const auto tiles = static_cast<int>(thin_.level().size());
    feel_texture();
    if (tiles >= kFewestForBlocks) {
      // For each block that holds tiles, one or two more have to move.
      const Spread moved{tiles, (5 * blocks_.blocks_holding(thin_.level()) + 1) / 2};
      if (cost::saved_by_blocks(moved, cost::better_queue(texture_, tiles)) > 0)
        return use_blocks() ? Change::to_blocks : Change::none;
    }
    if (cost::branchless(texture_, tiles) >= cost::thin(texture_)) return Change::none;
    return use_branchless(tiles * texture_.links) ? Change::to_branchless : Change::none;
  }

  /// A branch predictor learns what followed the same history before. This does the same in small:
  /// it learns from one sample of the queue, and counts its misses on the next.
  void feel_texture() {
    const std::span<const Entry> recent = thin_.recent();
    const std::span<const Entry> sample = recent.last(std::min(recent.size(), kSample));
    int links = 0;
    for (const Entry entry : sample) links += std::popcount(entry.open);
    texture_.links = 1.0F * links / sample.size();
    if (recent.size() < 2 * kSample) return;
    std::array<std::uint8_t, 256> followed{};
    std::uint32_t history = 0;  // the links of the last two tiles
    int misses = 0;
    for (const Entry& entry : recent) {
      std::uint8_t& guess = followed[history * 0x9E3779B1 >> 24];
      if (&entry >= sample.data()) misses += guess != entry.open ? 1 : 0;
      guess = entry.open;
      history = (history << 16) + entry.open;
    }
    texture_.surprises = (texture_.surprises + 1.0F * misses / kSample) / 2;
  }

  /// It gives the frontier back when that is a lone tile or has doubled, and now and then in any
  /// case: sooner among cycles, where blocks are never far behind. Returns false for a lone tile.
  bool use_branchless(float links) {
    const int most_rounds = texture_.links < 2 ? 16 : 2;
    const std::size_t levels = branchless_.round();
    const std::size_t few_steps = levels + levels / 8;
    const auto many_steps = static_cast<std::size_t>((2 * links + 4) * levels);
    branchless_.take(thin_);
    std::size_t steps = 0;
    for (int round = 0; round < most_rounds; ++round) {
      steps = branchless_.advance(many_steps);
      if (steps <= few_steps || steps >= many_steps) break;
    }
    if (steps == 0) thin_.restart(0);
    if (steps != 0) branchless_.give(thin_);
    return steps > few_steps;
  }

  /// Returns true if the blocks have paid for the change.
  bool use_blocks() {
    // Changing method costs too, so the blocks may lose this much before they give up.
    constexpr float kFirstCredit = 15;
    constexpr float kMostCredit = 100;
    constexpr int kRoundsBetweenCounts = 8;
    blocks_.take(thin_);
    Spread frontier;
    bool has_paid = false;
    float credit = kFirstCredit;
    for (int rounds = 1; credit >= 0; ++rounds) {
      const int tiles_before = frontier.tiles;
      frontier = blocks_.advance();
      if (frontier.tiles == 0) break;
      // Where a queue might win, it matters how many links it would have to try.
      if (rounds % kRoundsBetweenCounts == 0 && cost::saved_by_blocks(frontier, cost::kStep) < 0)
        texture_.links =
            (texture_.links + 1.0F * blocks_.open_links(frontier.tiles) / frontier.tiles) / 2;
      // A frontier that keeps its size is in a regular part of the floor, whatever came before.
      const Texture here{texture_.links, frontier.tiles == tiles_before ? 0 : texture_.surprises};
      credit += cost::saved_by_blocks(frontier, cost::better_queue(here, frontier.tiles));
      has_paid = has_paid || credit >= kMostCredit;
      credit = std::min(credit, kMostCredit);
    }
    blocks_.give(thin_, frontier.tiles);
    return has_paid;
  }

  const Search& search_;
  ThinFrontier<Tally> thin_;
  BranchlessFrontier<Tally> branchless_;
  BlockFrontier<Tally> blocks_;
  Texture texture_;
};

/// Gives answer `index` of the job.
void solve_by_chooser(std::size_t index, core::Grid grid, const core::Job& job, auto tally) {
  Search search(grid, job);
  Chooser frontiers(search, job.scratch, tally);
  frontiers.search();
  frontiers.answer(job.answers, index);
}

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
