// Corridor following, for a level that is a single tile. Every path to a farther tile passes
// through that tile, so the walk needs no queue, marks or tracing:
//
//   while the tile has one link left:
//     write the tile straight into the path, and move along the link
//
// The walk is latency-bound: each step depends on the byte that the previous step loaded. Where a
// corridor is straight, `follow_row` and `speculate_straight` break that dependency chain.
#pragma once

#include "kernels/tiles/search/search.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

/// A run is this many tiles in a row that are linked only sideways, and have no mark.
inline constexpr int kRun = 8;
/// For each direction, how far before the current tile a run starts. A branch instead of this table
/// would be mispredicted at every other bend.
inline constexpr std::array<int, kDirections> kRunOffset{0, 0, kRun - 1, 0, 0, 0};
/// In a winding corridor speculation mostly fails, at the cost of a misprediction, so it is rare.
inline constexpr int kStepsBetweenGuesses = 16;

/// std::has_single_bit would count the bits, which is a library call on the oldest CPUs.
inline bool is_one_link(unsigned open) { return (open ^ (open - 1)) > open - 1; }

inline bool is_run(const std::uint8_t* bytes) {
  std::uint64_t eight = 0;
  std::memcpy(&eight, bytes, kRun);
  return eight == kSideways * 0x0101010101010101;
}

/// Follows a corridor along a row, testing eight tiles with one 64-bit load (SWAR). Returns the
/// number of tiles in the consecutive runs from `tile` on.
[[nodiscard, gnu::noinline]] inline std::ptrdiff_t follow_row(const Search& search,
                                                              std::ptrdiff_t tile,
                                                              std::ptrdiff_t distance,
                                                              int direction) {
  const std::uint8_t* const bytes = search.bytes - kRunOffset[direction];
  std::uint32_t* const path = search.wants_path ? search.path + distance : nullptr;
  const int heading = direction == kRight ? 1 : -1;
  std::ptrdiff_t tiles = 0;
  for (; is_run(bytes + tile); tile += kRun * heading, tiles += kRun) {
    if (path == nullptr) continue;
    for (int k = 0; k < kRun; ++k) path[tiles + k] = tile + 1 + k * heading;
  }
  return tiles;
}

/// A straight corridor alternates between two steps, and the walk has just taken both. Speculates
/// that the pattern continues, so that no load depends on another. Returns how many pairs of steps
/// matched.
[[gnu::noinline]] inline std::ptrdiff_t speculate_straight(Search& search, std::ptrdiff_t tile,
                                                           std::ptrdiff_t distance, int first,
                                                           int second) {
  const std::uint8_t* const bytes = search.bytes;
  std::uint32_t* const path = search.wants_path ? search.path + distance : nullptr;
  const std::ptrdiff_t first_step = search.steps[first];
  const std::ptrdiff_t both_steps = first_step + search.steps[second];
  const std::ptrdiff_t end = search.first_far_tile() - 2 * search.floor.n;
  const unsigned first_byte = link(opposite(first)) | link(second);
  const unsigned second_byte = link(opposite(second)) | link(first);
  std::ptrdiff_t pairs = 0;
  for (; tile < end && bytes[tile + first_step] == first_byte &&
         bytes[tile + both_steps] == second_byte;
       tile += both_steps, ++pairs) {
    if (path == nullptr) continue;
    path[2 * pairs] = tile + 1;
    path[2 * pairs + 1] = tile + first_step + 1;
  }
  // If the corridor leads down, its last two tiles are its highest.
  const std::ptrdiff_t previous = tile - both_steps + first_step;
  if (pairs > 0 && previous > search.goal.tile)
    search.update_goal(previous, distance + 2 * pairs - 1);
  if (pairs > 0 && tile > search.goal.tile) search.update_goal(tile, distance + 2 * pairs);
  return pairs;
}

/// Moves a one-tile frontier to the end of its corridor, if it is in one. Returns the steps taken.
[[gnu::noinline]] inline std::ptrdiff_t walk(Search& search, Entry& entry) {
  std::uint8_t* const bytes = search.bytes;
  std::uint32_t* const path = search.path;
  std::ptrdiff_t distance = search.distance;
  const bool writes_path = search.wants_path;
  std::ptrdiff_t tile = entry.tile;
  unsigned open = entry.open;
  if (!is_one_link(open) || bytes[tile + search.steps[std::countr_zero(open)]] > kLinkBits)
    return 0;
  std::ptrdiff_t single_steps = 0;
  int before = kDirections;  // the last two directions
  int last = kDirections;
  const int last_tile = search.floor.tiles() - 1;
  while (is_one_link(open) && tile != last_tile) {
    const int direction = std::countr_zero(open);
    ++single_steps;
    if (single_steps % kStepsBetweenGuesses == 0 && direction == before) {
      const std::ptrdiff_t pairs = speculate_straight(search, tile, distance, direction, last);
      tile += pairs * (search.steps[direction] + search.steps[last]);
      distance += 2 * pairs;
    }
    before = last;
    last = direction;
    if (writes_path) path[distance] = tile + 1;
    ++distance;
    tile += search.steps[direction];
    __builtin_prefetch(bytes + tile + kPrefetchSteps * search.steps[direction]);
    if (is_run(bytes + tile - kRunOffset[direction])) [[unlikely]] {
      const int heading = direction == kRight ? 1 : -1;
      const std::ptrdiff_t tiles = follow_row(search, tile, distance, direction);
      tile += tiles * heading;
      distance += tiles;
      before = last;
    }
    open = bytes[tile] ^ kLinkBack[direction];
    if (tile > search.goal.tile) search.update_goal(tile, distance);
  }
  const std::ptrdiff_t walked = distance - search.distance;
  search.distance = distance;
  bytes[tile] |= mark_of(distance);
  entry = {static_cast<int>(tile), open};
  return walked;
}

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
