// The walk of a level that is a lone tile. Every way to a farther tile leads through that one, so
// it needs no queue, mark or tracing:
//
//   while the tile has one link left:
//     write the tile straight into the path, and move along the link
//
// Each step has to wait for the byte of the one before. Where a corridor is straight, `run_along`
// and `go_straight` avoid that wait.
#pragma once

#include "kernels/tiles/search/search.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

/// A run is this many tiles in a row that are linked only sideways, and have no mark.
inline constexpr int kRun = 8;
/// A run starts this far before the tile that a step has led to. A branch in place of the table
/// would be mispredicted at every other bend.
inline constexpr std::array<int, kDirections> kBehind{0, 0, kRun - 1, 0, 0, 0};
/// In a winding corridor a guess is mostly wrong, so it must be rare.
inline constexpr int kStepsBetweenGuesses = 16;

/// std::has_single_bit would count the bits, which is a library call on the oldest CPUs.
inline bool is_one_link(unsigned open) { return (open ^ (open - 1)) > open - 1; }

inline bool is_run(const std::uint8_t* bytes) {
  std::uint64_t eight = 0;
  std::memcpy(&eight, bytes, kRun);
  return eight == kSideways * 0x0101010101010101;
}

/// Along a row, one load can tell that eight tiles are linked only sideways. Returns how many
/// tiles the runs from this one on have.
[[nodiscard, gnu::noinline]] inline std::ptrdiff_t run_along(const Search& search,
                                                             std::ptrdiff_t tile,
                                                             std::ptrdiff_t distance,
                                                             int direction) {
  const std::uint8_t* const bytes = search.bytes - kBehind[direction];
  std::uint32_t* const path = search.wants_path ? search.path + distance : nullptr;
  const int heading = direction == kRight ? 1 : -1;
  std::ptrdiff_t tiles = 0;
  for (; is_run(bytes + tile); tile += kRun * heading, tiles += kRun) {
    if (path == nullptr) continue;
    for (int k = 0; k < kRun; ++k) path[tiles + k] = tile + 1 + k * heading;
  }
  return tiles;
}

/// A straight corridor repeats two steps, and the walk has just taken both. This guesses that it
/// goes on so, which needs no step to wait for a byte. Returns how often the guess was right.
[[gnu::noinline]] inline std::ptrdiff_t go_straight(Search& search, std::ptrdiff_t tile,
                                                    std::ptrdiff_t distance, int first,
                                                    int second) {
  const std::uint8_t* const bytes = search.bytes;
  std::uint32_t* const path = search.wants_path ? search.path + distance : nullptr;
  const std::ptrdiff_t half = search.steps[first];
  const std::ptrdiff_t whole = half + search.steps[second];
  const std::ptrdiff_t end = search.first_far_tile() - 2 * search.floor.n;
  const unsigned first_byte = link(opposite(first)) | link(second);
  const unsigned second_byte = link(opposite(second)) | link(first);
  std::ptrdiff_t pairs = 0;
  for (; tile < end && bytes[tile + half] == first_byte && bytes[tile + whole] == second_byte;
       tile += whole, ++pairs) {
    if (path == nullptr) continue;
    path[2 * pairs] = tile + 1;
    path[2 * pairs + 1] = tile + half + 1;
  }
  // If the corridor leads down, its last two tiles are its highest.
  const std::ptrdiff_t previous = tile - whole + half;
  if (pairs > 0 && previous > search.goal.tile)
    search.raise_goal(previous, distance + 2 * pairs - 1);
  if (pairs > 0 && tile > search.goal.tile) search.raise_goal(tile, distance + 2 * pairs);
  return pairs;
}

/// Moves a lone tile on to the end of its corridor, if it is in one. Returns its steps.
[[gnu::noinline]] inline std::ptrdiff_t walk(Search& search, Entry& lone) {
  std::uint8_t* const bytes = search.bytes;
  std::uint32_t* const path = search.path;
  std::ptrdiff_t distance = search.distance;
  const bool writes = search.wants_path;
  std::ptrdiff_t tile = lone.tile;
  unsigned open = lone.open;
  if (!is_one_link(open) || bytes[tile + search.steps[std::countr_zero(open)]] > kLinkBits)
    return 0;
  std::ptrdiff_t single_steps = 0;
  int before = kDirections;  // These are the last two directions.
  int last = kDirections;
  const int last_tile = search.floor.tiles() - 1;
  while (is_one_link(open) && tile != last_tile) {
    const int direction = std::countr_zero(open);
    ++single_steps;
    if (single_steps % kStepsBetweenGuesses == 0 && direction == before) {
      const std::ptrdiff_t pairs = go_straight(search, tile, distance, direction, last);
      tile += pairs * (search.steps[direction] + search.steps[last]);
      distance += 2 * pairs;
    }
    before = last;
    last = direction;
    if (writes) path[distance] = tile + 1;
    ++distance;
    tile += search.steps[direction];
    __builtin_prefetch(bytes + tile + kLookAhead * search.steps[direction]);
    if (is_run(bytes + tile - kBehind[direction])) [[unlikely]] {
      const int heading = direction == kRight ? 1 : -1;
      const std::ptrdiff_t tiles = run_along(search, tile, distance, direction);
      tile += tiles * heading;
      distance += tiles;
      before = last;
    }
    open = bytes[tile] ^ kLinkBack[direction];
    if (tile > search.goal.tile) search.raise_goal(tile, distance);
  }
  const std::ptrdiff_t walked = distance - search.distance;
  search.distance = distance;
  bytes[tile] |= mark_of(distance);
  lone = {static_cast<int>(tile), open};
  return walked;
}

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
