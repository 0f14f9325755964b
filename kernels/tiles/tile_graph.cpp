// tile-graph: search whole tiles, not halves. Vector comparisons first turn the floor into one byte
// a tile, with a bit for each of the six directions in which a step is legal. The search is a flat
// queue and a bitset of reached tiles. It leaves each tile's distance modulo 3 in the two spare
// bits of its byte: a neighbour is one step nearer, as near, or one step farther, so that is all
// that tracing the path needs.
#include <bit>
#include <cstring>

#include "kernels/tiles/link_vectors.hpp"
#include "kernels/tiles/rungs.hpp"

namespace gridbfs::tiles {
namespace {

constexpr unsigned kLinkBits = (1U << kDirections) - 1;

/// 1, 2 or 3 above the link bits; 0 there means that the search never took the tile up.
constexpr unsigned phase_of(int distance) { return (distance % 3 + 1U) << kDirections; }

void build_links(const Floor& floor, std::uint8_t* links) {
  for (int row = 0; row < floor.n; ++row) {
    const int first = floor.row_begin(row);
    const int last = floor.row_end(row) - 1;
    for (int tile = first; tile <= last; tile += simd::kBytes) {
      link_bytes(floor, row, tile).store_unaligned(links + tile);
    }
    links[first] &= floor.neighbours_of(row, first);
    links[last] &= floor.neighbours_of(row, last);
  }
}

struct Goal {
  int tile = 0;
  int distance = 0;
};

Goal search(const Floor& floor, std::uint8_t* links, core::Scratch& scratch, auto tally) {
  const std::array<int, kDirections> steps = floor.steps();
  const int last_tile = floor.tiles() - 1;
  const std::size_t words = floor.tiles() / 64 + 1;
  auto* const reached = scratch[1].reserve<std::uint64_t>(words);
  std::memset(reached, 0, words * sizeof(*reached));
  tally.cleared(words * sizeof(*reached));
  tally.search();

  // A push writes first and decides afterwards, so the queue has one spare place.
  int* tail = scratch[2].reserve<int>(floor.tiles() + 1);
  const int* head = tail;
  *tail++ = 0;
  reached[0] = 1;
  Goal goal;
  for (int distance = 0; head != tail && goal.tile != last_tile; ++distance) {
    const unsigned phase = phase_of(distance);
    for (const int* const level_end = tail; head != level_end; ++head) {
      tally.visited(1);
      const int tile = *head;
      if (tile > goal.tile) goal = {tile, distance};
      unsigned open = links[tile];
      links[tile] = static_cast<std::uint8_t>(open | phase);
      for (; open != 0; open &= open - 1) {
        const int next = tile + steps[std::countr_zero(open)];
        const std::uint64_t word = reached[next >> 6];
        reached[next >> 6] = word | (std::uint64_t{1} << (next & 63));
        *tail = next;
        tail += (~word >> (next & 63)) & 1;
      }
    }
  }
  return goal;
}

std::uint32_t* trace(const Floor& floor, const std::uint8_t* links, Goal goal,
                     std::uint32_t* label) {
  const std::array<int, kDirections> steps = floor.steps();
  int tile = goal.tile;
  for (int distance = goal.distance; distance > 0; --distance) {
    *--label = tile + 1;
    const unsigned nearer = phase_of(distance - 1);
    unsigned open = links[tile] & kLinkBits;
    while ((links[tile + steps[std::countr_zero(open)]] & ~kLinkBits) != nearer) open &= open - 1;
    tile += steps[std::countr_zero(open)];
  }
  *--label = 1;
  return label;
}

}  // namespace

template <core::Isa isa>
[[gnu::flatten]] void TileGraph<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto tally) {
    const Floor floor(grid);
    auto* const links = job.scratch[0].reserve<std::uint8_t>(floor.tiles() + simd::kBytes);
    build_links(floor, links);
    const Goal goal = search(floor, links, job.scratch, tally);
    job.answers.set_path(index, trace(floor, links, goal, job.answers.path_end(goal.distance + 1)));
  });
}

template struct TileGraph<simd::kIsa>;

}  // namespace gridbfs::tiles
