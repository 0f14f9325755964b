// A BFS frontier as a queue of tiles, best for thin frontiers, over one byte per tile (search.hpp).
// An entry carries the tile's links except the one back to its parent, which is "spent". So a tile
// in a corridor has exactly one open link, whichever way the corridor runs, and expanding the tile
// does not reload its byte.
//
//     came from ~~~ tile --- next        ~~~ spent    --- open
//
//   a level:  for each tile in the queue, for each link that it has left:
//               if the neighbour has no mark: mark it, and queue it with its other links
//
// With `kWalk`, a level of one tile bypasses the queue and follows its corridor (walk.hpp).
#pragma once

#include "kernels/tiles/search/walk.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

template <class Counters>
class ThinFrontier {
 public:
  static constexpr std::ptrdiff_t kRecent = 64;

  /// Starts with the first tile as the current level.
  ThinFrontier(Search& search, core::Scratch& scratch, Counters counters)
      : search_(search), memory_(scratch[kQueueSlot]), counters_(counters) {
    search.update_goal(0, 0);
    restart(1);
    add(0, 0);
  }

  [[nodiscard]] std::span<const Entry> level() const { return {level_, tail_}; }
  /// Returns the level before the current one. Valid after `advance`.
  [[nodiscard]] std::span<const Entry> previous_level() const { return {previous_, level_}; }
  /// Returns the entries that were queued last: kRecent of them, unless the queue is new.
  [[nodiscard]] std::span<const Entry> recent() const {
    return {tail_ - std::min(kRecent, tail_ - memory_.template data<Entry>()), tail_};
  }
  /// Returns the number of levels so far that went through the queue, and were not walked.
  [[nodiscard]] int queued_levels() const { return queued_levels_; }
  [[nodiscard]] bool is_active() const { return level_ != tail_ && !search_.has_last_tile(); }

  /// Empties the queue, and reserves room for `max_entries` calls of `add`.
  void restart(std::size_t max_entries) {
    previous_ = level_ = tail_ = capacity_end_ = memory_.reserve<Entry>(max_entries);
  }

  /// Adds a tile to the current level. `spent` must be all its links to the previous level, because
  /// that level's tiles may be unmarked.
  void add(int tile, Links spent) {
    *tail_++ = {tile, search_.bytes[tile] & ~unsigned{spent}};
    search_.bytes[tile] |= mark_of(search_.distance);
    if (tile >= search_.goal.tile) search_.update_goal(tile, search_.distance);
  }

  /// Expands levels until the search is over, or a level has `size_limit()` tiles. The limit is
  /// re-evaluated at least every few hundred tiles.
  template <bool kWalk>
  void advance(auto size_limit) {
    while (is_active()) {
      if (kWalk && tail_ == level_ + 1) counters_.visited(walk(search_, *level_));
      if (search_.has_last_tile()) return;
      if (tail_ + kDirections * (tail_ - level_) > capacity_end_) compact();
      const int tiles = size_limit();
      expand_levels<kWalk>(tiles);
      if (tail_ - level_ >= tiles) return;
    }
  }
  template <bool kWalk>
  void finish() {
    advance<kWalk>([] { return std::numeric_limits<int>::max(); });
  }

  /// Writes the path backwards from the label at `*label`, for as long as the levels belong to this
  /// frontier. Returns the position that was written last.
  std::uint32_t* trace(std::uint32_t* label) const {
    for (bool straight = false;;) {
      std::uint32_t* const start = label;
      label = straight ? trace_segment<true>(label) : trace_segment<false>(label);
      if (start - label < kTraceSegment) return label;
      straight =
          label[0] - label[2] == label[2] - label[4] && label[2] - label[4] == label[4] - label[6];
    }
  }

 private:
  /// After this many steps, `trace` checks again whether the path runs straight.
  static constexpr std::ptrdiff_t kTraceSegment = 128;

  /// The hot loop; rare cases are left to `advance`. It is not inlined, so that its state stays in
  /// registers. It is aligned to a cache line, or its speed would vary by 10% with the address that
  /// the linker gives it.
  template <bool kWalk>
  [[gnu::noinline, gnu::aligned(64)]] void expand_levels(std::size_t size_limit) {
    std::uint8_t* const bytes = search_.bytes;
    const std::array<int, kDirections> steps = search_.steps;
    const int far = search_.first_far_tile();
    Entry* level = level_;
    Entry* tail = tail_;
    std::ptrdiff_t distance = search_.distance;
    unsigned mark = mark_of(search_.distance);
    int highest = search_.goal.tile;
    for (;;) {
      counters_.visited(tail - level);
      search_.path[distance++] = kTraceThin;
      mark = mark_after(mark);
      previous_ = level;
      for (const Entry* const end = tail; level != end; ++level) {
        const std::ptrdiff_t tile = level->tile;
        for (unsigned open = level->open; open != 0; open &= open - 1) {
          const unsigned direction = std::countr_zero(open);
          const std::ptrdiff_t next = tile + steps[direction];
          const unsigned byte = bytes[next];
          if (byte > kLinkBits) continue;
          bytes[next] = byte | mark;
          highest = std::max(highest, static_cast<int>(next));
          __builtin_prefetch(bytes + next + kPrefetchSteps * steps[direction]);
          *tail++ = {static_cast<int>(next), byte ^ kLinkBack[direction]};
        }
      }
      if (highest > search_.goal.tile) {
        search_.goal = {highest, static_cast<int>(distance)};
        if (highest >= far) break;
      }
      const std::size_t size = tail - level;
      if (size == 0 || size >= size_limit || tail + kDirections * size > capacity_end_) break;
      if (kWalk && size == 1 && is_one_link(level->open)) break;
    }
    search_.build_to(highest + search_.floor.n);
    queued_levels_ += distance - search_.distance;
    search_.distance = distance;
    level_ = level;
    tail_ = tail;
  }

  /// Traces up to kTraceSegment steps. Where the path runs straight, a branch per direction is well
  /// predicted, and breaks the dependency between steps. Elsewhere it is faster to take the
  /// direction from the link mask, which mostly has only one bit left.
  template <bool kStraight>
  std::uint32_t* trace_segment(std::uint32_t* label) const {
    const std::uint8_t* const bytes = search_.bytes;
    const std::array<int, kDirections> steps = search_.steps;
    const std::ptrdiff_t distance = label - search_.path;
    const std::uint32_t* const end = label - std::min(distance, kTraceSegment);
    std::ptrdiff_t tile = *label - 1;
    unsigned mark = mark_of(static_cast<int>(distance));
    const auto is_nearer = [&](unsigned direction) {
      return (bytes[tile + steps[direction]] ^ mark) <= kLinkBits;
    };
    for (unsigned open = bytes[tile]; label != end && label[-1] == kTraceThin;) {
      mark = mark_before(mark);
      unsigned direction = 0;
      if constexpr (kStraight) {
#pragma GCC unroll 5
        for (; direction < kDirections - 1; ++direction) {
          if ((open & link(direction)) != 0 && is_nearer(direction)) break;
        }
      } else {
        while (!is_nearer(std::countr_zero(open))) open &= open - 1;
        direction = std::countr_zero(open);
      }
      tile += steps[direction];
      if (!kStraight) __builtin_prefetch(bytes + tile + kPrefetchSteps * steps[direction]);
      open = bytes[tile] ^ (kStraight ? 0 : kLinkBack[direction]);
      *--label = tile + 1;
    }
    return label;
  }

  /// Moves the current level and the recent entries to the start of the queue, which keeps the
  /// queue small enough to stay in cache.
  void compact() {
    const std::ptrdiff_t size = tail_ - level_;
    const std::ptrdiff_t kept = std::max(size, std::ssize(recent()));
    const std::ptrdiff_t capacity = std::max<std::ptrdiff_t>(16 * size, 1024);
    std::memmove(memory_.data<Entry>(), tail_ - kept, kept * sizeof(Entry));
    auto* const queue = memory_.reserve<Entry>(capacity, kept);
    tail_ = queue + kept;
    level_ = tail_ - size;
    capacity_end_ = queue + capacity;
  }

  Search& search_;
  core::Buffer& memory_;
  Entry* previous_ = nullptr;
  Entry* level_ = nullptr;
  Entry* tail_ = nullptr;
  Entry* capacity_end_ = nullptr;  ///< the end of the reserved memory
  int queued_levels_ = 0;
  Counters counters_;
};

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
