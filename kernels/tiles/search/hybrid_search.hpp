// A hybrid BFS, which switches between three frontier representations by a cost model. The thin
// frontier is the hub, because both others can take a level over from it and hand one back:
//
//                     few links per tile                     many tiles per block
//     branchless  <-------------------------------  thin  -------------------------->  blocks
//                 ------------------------------->        <--------------------------
//                     the frontier has changed             their credit is used up
//
// Switching methods as the frontier changes is the idea of direction-optimizing BFS (Beamer,
// Asanović and Patterson, 2012), though the methods here are different.
#pragma once

#include "kernels/tiles/search/block_frontier.hpp"
#include "kernels/tiles/search/branchless_frontier.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

/// Statistics of the floor near the frontier, as averages per tile.
struct FloorStats {
  float links = 1;      ///< open links
  float miss_rate = 0;  ///< the fraction of tiles whose links a branch predictor would miss
};

/// The cost model, in nanoseconds. Each constant is a kernel's time divided by its count of visits,
/// on floors where that cost dominates; `gridbfs compare FLOORS --isa all` prints both. They were
/// measured for SSE2, AVX2 and AVX-512, where only kBlock differs. NEON uses the SSE2 values.
namespace cost {

/// The thin frontier's cost per tile, and per link tried, while its branches are predicted.
/// Measured with `spent-links` on regular floors, such as combs and `flat`.
inline constexpr float kTile = 3.3F;
inline constexpr float kLink = 0.8F;
/// The extra cost of a tile whose links are mispredicted. Measured on `labyrinth` and `open`.
inline constexpr float kMisprediction = 14;
/// The branchless frontier's cost per step. Measured with `branchless` on wide frontiers.
inline constexpr float kStep = 3;
/// The extra cost per level there: its first step waits for a store. Measured on one-tile levels.
inline constexpr float kLevelLatency = 9;
/// The cost of advancing a block by one level; a wider vector makes a block larger. Measured with
/// `blocks` on `open` and on chains of rooms.
inline constexpr float kBlock = simd::kBytes == 16 ? 6.5F : (simd::kBytes == 32 ? 7.5F : 12.0F);

// The cost per tile of each queue, and of the cheaper one, for a frontier of `tiles` tiles.
inline float thin(FloorStats stats) {
  return kTile + kLink * stats.links + kMisprediction * stats.miss_rate;
}
inline float branchless(FloorStats stats, int tiles) {
  return kStep * std::max(stats.links, 1.0F) + kLevelLatency / tiles;
}
inline float cheaper_queue(FloorStats stats, int tiles) {
  return std::min(thin(stats), branchless(stats, tiles));
}

/// Returns the time that blocks save per level. Selecting the active blocks costs half a block.
inline float saved_by_blocks(FrontierSize frontier, float tile_cost) {
  return tile_cost * frontier.tiles - kBlock * (frontier.blocks + 0.5F);
}

}  // namespace cost

template <class Counters>
class HybridSearch {
 public:
  HybridSearch(Search& search, core::Scratch& scratch, Counters counters)
      : search_(search),
        thin_(search, scratch, counters),
        branchless_(search, scratch, counters),
        blocks_(search, scratch, counters) {}

  /// Runs the search while each level is one tile. Returns false if that has ended it.
  bool advance_to_first_fork() {
    thin_.template advance<true>([] { return 2; });
    return thin_.is_active();
  }

  /// Runs the search to its end. A probe (`try_switch`) costs as much as a level, so probes back
  /// off exponentially while they change nothing, unless the frontier has doubled meanwhile.
  void search() {
    constexpr int kShortestWait = 4;  // in levels
    constexpr int kLongestWait = 512;
    int wait = kShortestWait;
    int next_probe = 0;
    int tiles = 0;
    for (;;) {
      thin_.template advance<true>(
          [&] { return thin_.queued_levels() >= next_probe ? 2 : 2 * tiles; });
      if (!thin_.is_active()) return;
      tiles = static_cast<int>(thin_.level().size());
      const Change change = try_switch();
      wait = change == Change::none ? std::min(2 * wait, kLongestWait) : kShortestWait;
      next_probe = thin_.queued_levels() + (change == Change::none ? wait : 0);
      // The thin frontier must run for a while to collect a new sample for the miss rate.
      if (change == Change::to_branchless) next_probe += kSample;
    }
  }

  /// Completes the path, once the search is over.
  void answer(core::Answers& answers, std::size_t index) const {
    trace_back(search_, thin_, blocks_, answers, index);
  }

 private:
  enum class Change : std::uint8_t { none, to_branchless, to_blocks };

  /// The sample size for FloorStats, in tiles.
  static constexpr std::size_t kSample = ThinFrontier<Counters>::kRecent / 2;

  /// Runs another frontier, if the cost model predicts a gain. Returns which one, if it paid off.
  Change try_switch() {
    constexpr int kMinTilesForBlocks = 4;
    const auto tiles = static_cast<int>(thin_.level().size());
    update_stats();
    if (tiles >= kMinTilesForBlocks) {
      // For each block that holds frontier tiles, one or two more are active.
      const FrontierSize estimate{tiles, (5 * blocks_.estimate_blocks(thin_.level()) + 1) / 2};
      if (cost::saved_by_blocks(estimate, cost::cheaper_queue(stats_, tiles)) > 0)
        return use_blocks() ? Change::to_blocks : Change::none;
    }
    if (cost::branchless(stats_, tiles) >= cost::thin(stats_)) return Change::none;
    return use_branchless(tiles * stats_.links) ? Change::to_branchless : Change::none;
  }

  /// Updates the statistics. The miss rate comes from simulating a small history-based branch
  /// predictor, which trains on one sample of the queue and counts its misses on the next.
  void update_stats() {
    const std::span<const Entry> recent = thin_.recent();
    const std::span<const Entry> sample = recent.last(std::min(recent.size(), kSample));
    int links = 0;
    for (const Entry entry : sample) links += std::popcount(entry.open);
    stats_.links = 1.0F * links / sample.size();
    if (recent.size() < 2 * kSample) return;
    std::array<std::uint8_t, 256> predictions{};
    std::uint32_t history = 0;  // the links of the last two tiles
    int misses = 0;
    for (const Entry& entry : recent) {
      std::uint8_t& prediction = predictions[history * 0x9E3779B1 >> 24];
      if (&entry >= sample.data()) misses += prediction != entry.open ? 1 : 0;
      prediction = entry.open;
      history = (history << 16) + entry.open;
    }
    stats_.miss_rate = (stats_.miss_rate + 1.0F * misses / kSample) / 2;
  }

  /// Runs the branchless frontier until it has shrunk to one tile or doubled, or for a limited
  /// number of rounds. The limit is lower among cycles, where blocks are never much slower. Returns
  /// false if the frontier shrank to one tile.
  bool use_branchless(float links) {
    const int max_rounds = stats_.links < 2 ? 16 : 2;
    const std::size_t levels = branchless_.round();
    const std::size_t few_steps = levels + levels / 8;
    const auto many_steps = static_cast<std::size_t>((2 * links + 4) * levels);
    branchless_.take_over(thin_);
    std::size_t steps = 0;
    for (int round = 0; round < max_rounds; ++round) {
      steps = branchless_.advance(many_steps);
      if (steps <= few_steps || steps >= many_steps) break;
    }
    if (steps == 0) thin_.restart(0);
    if (steps != 0) branchless_.hand_back(thin_);
    return steps > few_steps;
  }

  /// Runs the block frontier while it has credit: the time that it has saved over the cheaper
  /// queue. Returns true if the switch paid off.
  bool use_blocks() {
    // Hysteresis: switching has a cost too, so the blocks may lose this much before they give up.
    constexpr float kInitialCredit = 15;
    constexpr float kMaxCredit = 100;
    constexpr int kRoundsBetweenCounts = 8;
    blocks_.take_over(thin_);
    FrontierSize frontier;
    bool paid_off = false;
    float credit = kInitialCredit;
    for (int rounds = 1; credit >= 0; ++rounds) {
      const int tiles_before = frontier.tiles;
      frontier = blocks_.advance();
      if (frontier.tiles == 0) break;
      // Where a queue might win, its cost depends on the links per tile, so recount them.
      if (rounds % kRoundsBetweenCounts == 0 && cost::saved_by_blocks(frontier, cost::kStep) < 0)
        stats_.links =
            (stats_.links + 1.0F * blocks_.open_links(frontier.tiles) / frontier.tiles) / 2;
      // A frontier that keeps its size is in a regular part of the floor, whatever came before.
      const FloorStats here{stats_.links, frontier.tiles == tiles_before ? 0 : stats_.miss_rate};
      credit += cost::saved_by_blocks(frontier, cost::cheaper_queue(here, frontier.tiles));
      paid_off = paid_off || credit >= kMaxCredit;
      credit = std::min(credit, kMaxCredit);
    }
    blocks_.hand_back(thin_, frontier.tiles);
    return paid_off;
  }

  const Search& search_;
  ThinFrontier<Counters> thin_;
  BranchlessFrontier<Counters> branchless_;
  BlockFrontier<Counters> blocks_;
  FloorStats stats_;
};

/// Solves one floor, and stores the result as answer `index` of the job.
void solve_hybrid(std::size_t index, core::Grid grid, const core::Job& job, auto counters) {
  Search search(grid, job);
  HybridSearch hybrid(search, job.scratch, counters);
  hybrid.search();
  hybrid.answer(job.answers, index);
}

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
