// A frontier that is a queue of steps, with no branch that depends on the floor. A step is one
// word: the tile that it leads to, its level, and its direction. Whether that tile is new is found
// out only when the step is taken, so no neighbour needs a test:
//
//   for each step in the queue:
//     open = the tile's links, but for the one that the step came by
//     store steps[open] + tile at the tail, as one vector
//     move the tail by the number of links in `open`, or by 0 if the tile has a mark
//     mark the tile
//
//     steps[right, down-left] = [ +1 | +N-1 | . | . | . | . | . | . ]   later stores cover the dots
//
// Every step costs the same. So it wins where a frontier forks and ends at random, and loses where
// the floor has many cycles, since a tile is then queued by each of its neighbours.
#pragma once

#include "kernels/tiles/search/thin_frontier.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

template <class Tally>
class BranchlessFrontier {
 public:
  BranchlessFrontier(Search& search, core::Scratch& scratch, Tally tally)
      : search_(search),
        memory_(scratch[kStepSlot]),
        tally_(tally),
        shift_(search.floor.tiles() >> (32 - kMostLowBits) == 0 ? kMostLowBits : kFewestLowBits) {}

  /// It advances by this many levels at a time: 63, or 15 where the tile needs more of a step's
  /// bits. Both are multiples of 3, so the marks repeat.
  [[nodiscard]] int round() const { return (1 << shift_) / kLevel - 1; }

  /// Takes over the thin frontier's level, whose tiles are marked.
  void take(const ThinFrontier<Tally>& thin) {
    if (!std::exchange(has_table_, true)) make_table();
    Step* const queue = memory_.reserve<Step>(kWidth * (thin.level().size() + 1));
    size_ = 0;
    for (const Entry entry : thin.level())
      size_ += push(queue + size_, (entry.tile << shift_) + levels() + kLevel, entry.open);
  }

  /// Advances by a round, or by fewer levels if those already take more than `most` steps. Returns
  /// the steps that it took, or 0 if the search is over.
  std::size_t advance(std::size_t most = std::numeric_limits<std::size_t>::max()) {
    search_.build_to(search_.goal.tile + (round() + 1) * search_.floor.n);
    highest_ = 0;
    std::size_t taken = 0;
    Step end = 0;  // the level at which it stops
    const auto next_level = [&] { return memory_.data<Step>()[taken] & levels(); };
    while (taken < size_ && next_level() != end) {
      if (taken > most) end = next_level() - kLevel;
      taken = take_steps(taken, end);
    }
    tally_.visited(taken);
    if (const auto tile = static_cast<int>(highest_ >> shift_); tile > search_.goal.tile)
      search_.raise_goal(tile, search_.distance + 1 + (~highest_ & levels()) / kLevel);
    std::fill_n(search_.path + search_.distance, 64, kAskThin);
    search_.distance += round() - end / kLevel;
    size_ -= taken;
    Step* const queue = memory_.data<Step>();
    for (std::size_t k = 0; k < size_; k += Vector::size)
      (Vector::load_unaligned(queue + taken + k) | Vector(levels())).store_aligned(queue + k);
    return size_ == 0 || search_.has_last_tile() ? 0 : taken;
  }

  /// Takes one more level, and hands that over.
  void give(ThinFrontier<Tally>& thin) {
    thin.restart(size_ + 1);
    search_.path[search_.distance++] = kAskThin;
    for (const Step step : std::span(memory_.data<Step>(), size_)) {
      const auto tile = static_cast<int>(step >> shift_);
      if (search_.bytes[tile] <= kLinkBits) thin.add(tile, link(opposite(step & kDirectionBits)));
    }
  }

 private:
  using Step = std::uint32_t;
  using Vector = simd::UpToEightWords;
  static constexpr Step kDirectionBits = 7;
  /// A step's level counts down through a round. So of one tile's steps, the earliest is the
  /// largest.
  static constexpr Step kLevel = 8;
  static constexpr int kFewestLowBits = 7;
  static constexpr int kMostLowBits = 9;
  static_assert(tile_count(kMaxSide) < 1 << (32 - kFewestLowBits));
  static constexpr int kWidth = 8;

  /// For each distance modulo 3 at the start of a round, and the low bits of a step: the tile's
  /// mark, and the bits of its byte that stay once the link back is spent.
  struct Meaning {
    std::uint8_t mark;
    std::uint8_t unspent;
  };
  static constexpr auto kMeanings = [] {
    std::array<std::array<Meaning, 1 << kMostLowBits>, 3> all{};
    for (int phase = 0; phase < 3; ++phase) {
      for (Step low = 0; low < 1 << kMostLowBits; ++low) {
        all[phase][low].mark = mark_of(phase + 1 + 63 - low / kLevel);
        all[phase][low].unspent = ~(link(kDownRight) >> (low & kDirectionBits));
      }
    }
    return all;
  }();

  [[nodiscard]] Step levels() const { return round() * kLevel; }  ///< the bits of a step's level

  void make_table() {
    counts_ = {};
    for (unsigned open = 0; open <= kLinkBits; ++open) {
      steps_[open] = {};
      for (unsigned rest = open; rest != 0; rest &= rest - 1) {
        const int direction = std::countr_zero(rest);
        steps_[open][counts_[open]++] = (search_.steps[direction] << shift_) - kLevel + direction;
      }
    }
  }

  /// Returns the number of steps that count. For a byte with a mark, that is none.
  std::size_t push(Step* tail, Step from, std::size_t byte) const {
    for (std::size_t k = 0; k < kWidth; k += Vector::size)
      (Vector::load_aligned(&steps_[byte & kLinkBits][k]) + Vector(from)).store_unaligned(tail + k);
    return counts_[byte];
  }

  /// Takes steps from the given one on, until the level `end`, or until the queue needs more
  /// memory. Returns where it stopped.
  [[gnu::noinline]] std::size_t take_steps(std::size_t first, Step end) {
    const std::size_t room = 2 * size_ + 256;
    Step* const queue = memory_.reserve<Step>(room + 3 * kWidth, size_);
    std::uint8_t* const bytes = search_.bytes;
    const Meaning* const meanings = kMeanings[search_.distance % 3].data();
    const int shift = shift_;
    const Step level_bits = levels();
    const Step* head = queue + first;
    Step* tail = queue + size_;
    Step highest = highest_;
    Step step = *head;
    do {
      const Meaning& meaning = meanings[step & (level_bits | kDirectionBits)];
      const std::size_t tile = step >> shift;
      const unsigned byte = bytes[tile];
      // The subtraction borrows only if the byte has no mark yet, and only then does it get one.
      const unsigned marked = byte | (meaning.mark & (byte - mark_of(0)) >> 8);
      tail += push(tail, step & ~kDirectionBits, byte & meaning.unspent);
      highest = std::max(highest, step);
      step = *++head;  // before the store below, so that it need not wait for that one's address
      bytes[tile] = marked;
    } while (head != tail && (step & level_bits) != end && tail <= queue + room);
    highest_ = highest;
    size_ = tail - queue;
    return head - queue;
  }

  alignas(32) std::array<std::array<Step, kWidth>, kLinkBits + 1> steps_;
  std::array<std::uint8_t, 256> counts_;
  bool has_table_ = false;
  std::size_t size_ = 0;
  Step highest_ = 0;
  Search& search_;
  core::Buffer& memory_;
  Tally tally_;
  int shift_;  ///< the bits of a step below its tile
};

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
