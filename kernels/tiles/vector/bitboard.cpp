// bitboard: each stretch of the search goes to the frontier that costs least there. The thin
// frontier is the hub, because both others can take a level over from it and give one back:
//
//                  a survey finds few links a tile          ... or many tiles a block
//     branchless  <-------------------------------  thin  -------------------------->  blocks
//                 ------------------------------->        <--------------------------
//                     the frontier has changed             their credit is used up
//
// A survey costs as much as a level. So after each one that changes nothing, the next waits twice
// as long, unless the frontier has doubled meanwhile.
#include <optional>

#include "kernels/tiles/block_frontier.hpp"
#include "kernels/tiles/branchless_frontier.hpp"

namespace gridbfs::tiles {
namespace {

/// What the floor is like near the frontier, on average for a tile.
struct Texture {
  float links = 1;      ///< that are open
  float surprises = 0;  ///< the share of tiles whose links the ones before did not foretell
};

/// What the parts of a level cost, in nanoseconds. docs/performance.md tells how they were
/// measured.
struct Costs {
  float tile;      ///< in the thin frontier, while its branches can be predicted
  float link;      ///< the same, for each link that it tries
  float surprise;  ///< more for a tile whose links could not be predicted
  float step;      ///< in the branchless queue
  float wait;      ///< more for each of its levels, whose first step waits for the level before
  float block;     ///< for moving one by a level, with its share of building it

  [[nodiscard]] float thin(Texture floor) const {
    return tile + link * floor.links + surprise * floor.surprises;
  }
  [[nodiscard]] float branchless(Texture floor, int tiles) const {
    return step * std::max(floor.links, 1.0F) + wait / tiles;
  }
  /// Returns what a tile costs in the better of the two queues.
  [[nodiscard]] float queue(Texture floor, int tiles) const {
    return std::min(thin(floor), branchless(floor, tiles));
  }
  /// Returns what blocks save on a level.
  [[nodiscard]] float gain_of_blocks(Spread frontier, float tile_cost) const {
    return tile_cost * frontier.tiles - block * (frontier.blocks + 0.5F);
  }
};

/// A wider vector makes a block larger, and hardly changes the rest.
constexpr float kBlockCost = simd::kBytes == 16 ? 6.5F : (simd::kBytes == 32 ? 7.5F : 12.0F);
constexpr Costs kCosts{3.3F, 0.8F, 14, 3, 9, kBlockCost};

template <class Tally>
class Chooser {
 public:
  Chooser(Search& search, core::Scratch& scratch, Tally tally)
      : thin(search, scratch, tally),
        blocks(search, scratch, tally),
        branchless_(search, scratch, tally),
        search_(search) {}

  void search() {
    constexpr int kShortestWait = 4;  // in levels
    constexpr int kLongestWait = 512;
    for (int wait = kShortestWait, next_survey = 0, tiles = 0;;) {
      thin.template advance<true>(
          [&] { return thin.queued_levels() >= next_survey ? fewest_tiles() : 2 * tiles; });
      if (!thin.goes_on()) return;
      tiles = static_cast<int>(thin.level().size());
      const std::optional<int> soon = survey();
      wait = soon ? kShortestWait : std::min(2 * wait, kLongestWait);
      next_survey = thin.queued_levels() + soon.value_or(wait);
    }
  }

  ThinFrontier<Tally> thin;
  BlockFrontier<Tally> blocks;

 private:
  static constexpr int kFewestForBlocks = 4;
  /// A texture is judged by this many tiles.
  static constexpr std::size_t kSample = ThinFrontier<Tally>::kRecent / 2;
  /// In levels. Both other frontiers have a cost of starting, which a search that soon dies wastes.
  static constexpr int kWarmUp = 256;

  /// A wide frontier will not die soon, so it need not wait for the warm-up to end.
  [[nodiscard]] bool is_warm() const {
    return thin.queued_levels() >= kWarmUp || thin.level().size() >= kSample;
  }
  [[nodiscard]] int fewest_tiles() const { return is_warm() ? 2 : kFewestForBlocks; }

  /// Hands the level to another frontier, if one promises to be faster. If it was, this returns the
  /// levels until the next survey.
  std::optional<int> survey() {
    const auto tiles = static_cast<int>(thin.level().size());
    feel_texture();
    // A frontier that keeps its size is in a regular part of the floor, whatever came before.
    if (std::exchange(surveyed_tiles_, tiles) == tiles) texture_.surprises /= 4;
    if (tiles >= kFewestForBlocks) {
      // For each block that holds tiles, one or two more have to move.
      const Spread moved{tiles, (5 * blocks.blocks_holding(thin.level()) + 1) / 2};
      if (kCosts.gain_of_blocks(moved, kCosts.queue(texture_, tiles)) > 0)
        return use_blocks() ? std::optional(0) : std::nullopt;
    }
    const float branchless = kCosts.branchless(texture_, tiles);
    if (!is_warm() || branchless >= kCosts.thin(texture_)) return std::nullopt;
    if (!use_branchless(tiles * texture_.links)) return std::nullopt;
    // If it won only by the surprises, the thin frontier has to run long enough to count them anew.
    return branchless < kCosts.thin({texture_.links}) ? 0 : kSample;
  }

  /// A branch predictor learns what followed the same history before. This does the same in small:
  /// it learns from one sample of the queue, and counts its misses on the next.
  void feel_texture() {
    const std::span<const Entry> recent = thin.recent();
    const std::span<const Entry> sample = recent.last(std::min(recent.size(), kSample));
    int links = 0;
    for (const Entry entry : sample) links += std::popcount(entry.open);
    texture_.links = 1.0F * links / sample.size();
    if (recent.size() < 2 * kSample || !is_warm()) return;
    std::array<std::uint8_t, 256> followed{};
    std::uint32_t history = 0;  // the links of the last two tiles
    int misses = 0;
    for (const Entry& entry : recent) {
      const unsigned guess = std::exchange(followed[history * 0x9E3779B1 >> 24], entry.open);
      misses += &entry >= sample.data() && guess != entry.open ? 1 : 0;
      history = (history << 16) + entry.open;
    }
    texture_.surprises = (texture_.surprises + 1.0F * misses / kSample) / 2;
  }

  /// It gives the frontier back when that is a lone tile or has doubled, and now and then in any
  /// case: sooner among cycles, where blocks are never far behind.
  bool use_branchless(float links) {
    constexpr int kMostRounds = 32;
    const std::size_t levels = branchless_.round();
    const auto most = static_cast<std::size_t>((2 * links + 4) * levels);
    branchless_.take(thin);
    std::size_t steps = 0;
    int rounds = 0;
    do {
      steps = branchless_.advance(most);
    } while (8 * steps > 9 * levels && steps < most && ++rounds < stint_);
    if (rounds == stint_) stint_ = std::min(2 * stint_, texture_.links < 2 ? kMostRounds : 2);
    if (steps == 0) thin.restart(0);
    if (steps != 0) branchless_.give(thin);
    return 8 * steps > 9 * levels;
  }

  bool use_blocks() {
    // Changing method costs too, so the blocks may lose this much before they give up.
    constexpr float kFirstCredit = 15;
    constexpr float kMostCredit = 100;
    constexpr int kRoundsBetweenCounts = 8;
    blocks.take(thin);
    Spread frontier;
    bool paid = false;
    float credit = kFirstCredit;
    for (int rounds = 1; credit >= 0; ++rounds) {
      const int tiles_before = std::exchange(frontier, blocks.advance()).tiles;
      if (frontier.tiles == 0) break;
      if (rounds % kRoundsBetweenCounts == 0 && kCosts.gain_of_blocks(frontier, kCosts.step) < 0)
        texture_.links =
            (texture_.links + 1.0F * blocks.open_links(frontier.tiles) / frontier.tiles) / 2;
      const Texture here{texture_.links, frontier.tiles == tiles_before ? 0 : texture_.surprises};
      credit += kCosts.gain_of_blocks(frontier, kCosts.queue(here, frontier.tiles));
      paid = paid || credit >= kMostCredit;
      credit = std::min(credit, kMostCredit + frontier.tiles);
    }
    blocks.give(thin, frontier.tiles);
    return paid;
  }

  BranchlessFrontier<Tally> branchless_;
  const Search& search_;
  Texture texture_;
  int surveyed_tiles_ = 0;
  int stint_ = 1;  ///< the rounds that the branchless queue gets before the next survey
};

}  // namespace

template <core::Isa isa>
[[gnu::flatten]] void Bitboard<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto tally) {
    Search search(grid, job);
    Chooser frontiers(search, job.scratch, tally);
    frontiers.search();
    trace_back(search, frontiers.thin, frontiers.blocks, job.answers, index);
  });
}

template struct Bitboard<simd::kIsa>;

}  // namespace gridbfs::tiles
