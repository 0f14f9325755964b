// tile-graph: BFS over whole tiles, not halves. Vector comparisons first turn the floor into an
// adjacency mask per tile: one byte, with a bit for each of the six directions in which a step is
// legal (link_vectors.hpp). The search uses a flat queue and a visited bitset. It stores the
// distance modulo 3 in the two spare bits of each byte (search.hpp), to trace the path back.

#include "kernels/tiles/search/search.hpp"

namespace gridbfs::tiles {
namespace {

Goal search(const Floor& floor, std::uint8_t* links, core::Scratch& scratch, auto counters) {
  const std::array<int, kDirections> steps = floor.steps();
  const int last_tile = floor.tiles() - 1;
  const std::size_t words = floor.tiles() / 64 + 1;
  auto* const reached = scratch[1].reserve<std::uint64_t>(words);
  std::memset(reached, 0, words * sizeof(*reached));
  counters.cleared(words * sizeof(*reached));

  // A branchless push always writes, and then may advance the tail, so the queue has a spare slot.
  int* tail = scratch[2].reserve<int>(floor.tiles() + 1);
  const int* head = tail;
  *tail++ = 0;
  reached[0] = 1;
  Goal goal;
  for (int distance = 0; head != tail && goal.tile != last_tile; ++distance) {
    const unsigned mark = mark_of(distance);
    for (const int* const level_end = tail; head != level_end; ++head) {
      counters.visited(1);
      const int tile = *head;
      if (tile > goal.tile) goal = {tile, distance};
      unsigned open = links[tile];
      links[tile] = static_cast<std::uint8_t>(open | mark);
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

void trace(const Floor& floor, const std::uint8_t* links, Goal goal, std::uint32_t* path) {
  const std::array<int, kDirections> steps = floor.steps();
  int tile = goal.tile;
  for (int distance = goal.distance; distance > 0; --distance) {
    path[distance] = tile + 1;
    const unsigned nearer = mark_of(distance - 1);
    unsigned open = links[tile] & kLinkBits;
    while ((links[tile + steps[std::countr_zero(open)]] & ~kLinkBits) != nearer) open &= open - 1;
    tile += steps[std::countr_zero(open)];
  }
  path[0] = 1;
}

}  // namespace

template <core::Isa isa>
[[gnu::flatten]] void TileGraph<isa>::run(const core::Job& job) {
  core::for_each_grid(job, [&](std::size_t index, core::Grid grid, auto counters) {
    const Floor floor(grid);
    auto* const links = job.scratch[0].reserve<std::uint8_t>(floor.tiles() + simd::kBytes);
    for (int row = 0; row < floor.n; ++row) write_links(floor, row, links);
    const Goal goal = search(floor, links, job.scratch, counters);
    job.answers.set(index, goal.distance + 1, goal.tile + 1);
    if (!job.answers.wants_paths()) return;
    trace(floor, links, goal, job.answers.reserve_path(goal.distance + 1));
    job.answers.set_path(index, goal.distance + 1);
  });
}

template struct TileGraph<simd::kIsa>;

}  // namespace gridbfs::tiles
