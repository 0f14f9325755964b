// A frontier that is a queue of tiles, on one byte a tile (search.hpp). An entry carries the tile's
// links, less the one that it came by, which is spent. So a tile in a corridor has exactly one link
// left, whichever way the corridor runs, and taking it up needs no second look at its byte.
//
//     came from ~~~ tile --- next        ~~~ spent    --- open
//
//   a level:  for each tile in the queue, for each link that it has left:
//               if the neighbour has no mark: mark it, and queue it with its other links
//
// With `kWalk`, a level of one tile leaves the queue and walks on (walk.hpp).
#pragma once

#include "kernels/tiles/search/walk.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

template <class Tally>
class ThinFrontier {
 public:
  static constexpr std::ptrdiff_t kRecent = 64;

  /// The level is the first tile.
  ThinFrontier(Search& search, core::Scratch& scratch, Tally tally)
      : search_(search), memory_(scratch[kQueueSlot]), tally_(tally) {
    search.raise_goal(0, 0);
    restart(1);
    add(0, 0);
  }

  [[nodiscard]] std::span<const Entry> level() const { return {level_, tail_}; }
  /// Returns the level before the last, as `advance` leaves it.
  [[nodiscard]] std::span<const Entry> level_before() const { return {before_, level_}; }
  /// Returns the entries that were queued last: kRecent of them, unless the queue is new.
  [[nodiscard]] std::span<const Entry> recent() const {
    return {tail_ - std::min(kRecent, tail_ - memory_.template data<Entry>()), tail_};
  }
  /// Returns the levels so far that went through the queue, and were not walked.
  [[nodiscard]] int queued_levels() const { return queued_levels_; }
  [[nodiscard]] bool goes_on() const { return level_ != tail_ && !search_.has_last_tile(); }

  /// Empties the level, with room for `most` calls of `add`.
  void restart(std::size_t most) {
    before_ = level_ = tail_ = room_ = memory_.reserve<Entry>(most);
  }

  /// `spent` is all the tile's links to the level before, which need not be marked.
  void add(int tile, Links spent) {
    *tail_++ = {tile, search_.bytes[tile] & ~unsigned{spent}};
    search_.bytes[tile] |= mark_of(search_.distance);
    if (tile >= search_.goal.tile) search_.raise_goal(tile, search_.distance);
  }

  /// Takes levels until the search is over, or one has `enough()` tiles. That is asked anew at
  /// least once in some hundred tiles.
  template <bool kWalk>
  void advance(auto enough) {
    while (goes_on()) {
      if (kWalk && tail_ == level_ + 1) tally_.visited(walk(search_, *level_));
      if (search_.has_last_tile()) return;
      if (tail_ + kDirections * (tail_ - level_) > room_) make_room();
      const int tiles = enough();
      take_levels<kWalk>(tiles);
      if (tail_ - level_ >= tiles) return;
    }
  }
  template <bool kWalk>
  void finish() {
    advance<kWalk>([] { return std::numeric_limits<int>::max(); });
  }

  /// Writes the path backwards from the label at `*label`, for as long as the levels are this
  /// frontier's. Returns the place that it wrote last.
  std::uint32_t* trace(std::uint32_t* label) const {
    for (bool straight = false;;) {
      std::uint32_t* const start = label;
      label = straight ? trace_stretch<true>(label) : trace_stretch<false>(label);
      if (start - label < kStretch) return label;
      straight =
          label[0] - label[2] == label[2] - label[4] && label[2] - label[4] == label[4] - label[6];
    }
  }

 private:
  static constexpr std::ptrdiff_t kStretch = 128;

  /// The loop that matters, with all that is seldom left to the caller. It is
  /// a function of its own so that its state stays in registers. It starts on a cache line, or its
  /// speed would change by a tenth with the place that the linker gives it.
  template <bool kWalk>
  [[gnu::noinline, gnu::aligned(64)]] void take_levels(std::size_t enough) {
    std::uint8_t* const bytes = search_.bytes;
    const std::array<int, kDirections> steps = search_.steps;
    const int far = search_.first_far_tile();
    Entry* level = level_;
    Entry* tail = tail_;
    std::ptrdiff_t distance = search_.distance;
    unsigned mark = mark_of(search_.distance);
    int highest = search_.goal.tile;
    for (;;) {
      tally_.visited(tail - level);
      search_.path[distance++] = kAskThin;
      mark = mark_after(mark);
      before_ = level;
      for (const Entry* const end = tail; level != end; ++level) {
        const std::ptrdiff_t tile = level->tile;
        for (unsigned open = level->open; open != 0; open &= open - 1) {
          const unsigned direction = std::countr_zero(open);
          const std::ptrdiff_t next = tile + steps[direction];
          const unsigned byte = bytes[next];
          if (byte > kLinkBits) continue;
          bytes[next] = byte | mark;
          highest = std::max(highest, static_cast<int>(next));
          __builtin_prefetch(bytes + next + kLookAhead * steps[direction]);
          *tail++ = {static_cast<int>(next), byte ^ kLinkBack[direction]};
        }
      }
      if (highest > search_.goal.tile) {
        search_.goal = {highest, static_cast<int>(distance)};
        if (highest >= far) break;
      }
      const std::size_t size = tail - level;
      if (size == 0 || size >= enough || tail + kDirections * size > room_) break;
      if (kWalk && size == 1 && is_one_link(level->open)) break;
    }
    search_.build_to(highest + search_.floor.n);
    queued_levels_ += distance - search_.distance;
    search_.distance = distance;
    level_ = level;
    tail_ = tail;
  }

  /// Where the path has run straight, a branch for each direction is foreseen, and no step waits
  /// for the one before. Elsewhere it is better to look the direction up: mostly only one link is
  /// left.
  template <bool kStraight>
  std::uint32_t* trace_stretch(std::uint32_t* label) const {
    const std::uint8_t* const bytes = search_.bytes;
    const std::array<int, kDirections> steps = search_.steps;
    const std::ptrdiff_t distance = label - search_.path;
    const std::uint32_t* const end = label - std::min(distance, kStretch);
    std::ptrdiff_t tile = *label - 1;
    unsigned mark = mark_of(static_cast<int>(distance));
    const auto is_nearer = [&](unsigned direction) {
      return (bytes[tile + steps[direction]] ^ mark) <= kLinkBits;
    };
    for (unsigned open = bytes[tile]; label != end && label[-1] == kAskThin;) {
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
      if (!kStraight) __builtin_prefetch(bytes + tile + kLookAhead * steps[direction]);
      open = bytes[tile] ^ (kStraight ? 0 : kLinkBack[direction]);
      *--label = tile + 1;
    }
    return label;
  }

  /// Moves the level and the recent entries to the start of the queue, which so stays short enough
  /// to be in the cache.
  void make_room() {
    const std::ptrdiff_t size = tail_ - level_;
    const std::ptrdiff_t kept = std::max(size, std::ssize(recent()));
    const std::ptrdiff_t room = std::max<std::ptrdiff_t>(16 * size, 1024);
    std::memmove(memory_.data<Entry>(), tail_ - kept, kept * sizeof(Entry));
    auto* const queue = memory_.reserve<Entry>(room, kept);
    tail_ = queue + kept;
    level_ = tail_ - size;
    room_ = queue + room;
  }

  Search& search_;
  core::Buffer& memory_;
  Entry* before_ = nullptr;
  Entry* level_ = nullptr;
  Entry* tail_ = nullptr;
  Entry* room_ = nullptr;  ///< the end of the queue's memory
  int queued_levels_ = 0;
  Tally tally_;
};

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
