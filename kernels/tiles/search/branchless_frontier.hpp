// A BFS frontier as a queue of steps (edges), with no data-dependent branch. A step is one word:
// its target tile, its level and its direction. The visited test happens only when the step is
// dequeued, so enqueueing tests no neighbour:
//
//   for each step in the queue:
//     open = the tile's links, except the one that the step came by
//     store steps[open] + tile at the tail, as one vector
//     move the tail by the number of links in `open`, or by 0 if the tile has a mark
//     mark the tile
//
//     steps[right, down-left] = [ +1 | +N-1 | . | . | . | . | . | . ]   the dots are overwritten
//
// Every step costs the same. So this frontier wins where corridors fork and end unpredictably, and
// loses where the floor has many cycles, since a tile is then queued by each of its neighbours.
#pragma once

#include "kernels/tiles/search/thin_frontier.hpp"

namespace gridbfs::tiles {
inline namespace GRIDBFS_ISA {

template <class Counters>
class BranchlessFrontier {
 public:
  BranchlessFrontier(Search& search, core::Scratch& scratch, Counters counters)
      : search_(search),
        memory_(scratch[kStepSlot]),
        counters_(counters),
        shift_(search.floor.tiles() >> (32 - kMaxLowBits) == 0 ? kMaxLowBits : kMinLowBits) {}

  /// Returns the levels per round: 63, or 15 if the tile index needs more of a step's bits. Both
  /// are multiples of 3, so the marks repeat.
  [[nodiscard]] int round() const { return (1 << shift_) / kLevel - 1; }

  /// Takes over the thin frontier's level, whose tiles are marked.
  void take_over(const ThinFrontier<Counters>& thin) {
    if (!std::exchange(has_table_, true)) make_table();
    Step* const queue = memory_.reserve<Step>(kWidth * (thin.level().size() + 1));
    size_ = 0;
    for (const Entry entry : thin.level())
      size_ += push(queue + size_, (entry.tile << shift_) + level_mask() + kLevel, entry.open);
  }

  /// Advances by a round, or by fewer levels if those already take more than `max_steps` steps.
  /// Returns the number of steps taken, or 0 if the search is over.
  std::size_t advance(std::size_t max_steps = std::numeric_limits<std::size_t>::max()) {
    search_.build_to(search_.goal.tile + (round() + 1) * search_.floor.n);
    highest_ = 0;
    std::size_t taken = 0;
    Step end = 0;  // the level at which to stop
    const auto next_level = [&] { return memory_.data<Step>()[taken] & level_mask(); };
    while (taken < size_ && next_level() != end) {
      if (taken > max_steps) end = next_level() - kLevel;
      taken = take_steps(taken, end);
    }
    counters_.visited(taken);
    if (const auto tile = static_cast<int>(highest_ >> shift_); tile > search_.goal.tile)
      search_.update_goal(tile, search_.distance + 1 + (~highest_ & level_mask()) / kLevel);
    std::fill_n(search_.path + search_.distance, 64, kTraceThin);
    search_.distance += round() - end / kLevel;
    size_ -= taken;
    Step* const queue = memory_.data<Step>();
    for (std::size_t k = 0; k < size_; k += Vector::size)
      (Vector::load_unaligned(queue + taken + k) | Vector(level_mask())).store_aligned(queue + k);
    return size_ == 0 || search_.has_last_tile() ? 0 : taken;
  }

  /// Expands one more level, and hands it back to the thin frontier.
  void hand_back(ThinFrontier<Counters>& thin) {
    thin.restart(size_ + 1);
    search_.path[search_.distance++] = kTraceThin;
    for (const Step step : std::span(memory_.data<Step>(), size_)) {
      const auto tile = static_cast<int>(step >> shift_);
      if (search_.bytes[tile] <= kLinkBits) thin.add(tile, link(opposite(step & kDirectionBits)));
    }
  }

 private:
  using Step = std::uint32_t;
  using Vector = simd::UpToEightWords;
  static constexpr Step kDirectionBits = 7;
  /// The unit of a step's level field. The level counts down through a round, so the earliest of a
  /// tile's steps is the largest.
  static constexpr Step kLevel = 8;
  static constexpr int kMinLowBits = 7;
  static constexpr int kMaxLowBits = 9;
  static_assert(tile_count(kMaxSide) < 1 << (32 - kMinLowBits));
  static constexpr int kWidth = 8;

  /// A lookup table, by the distance modulo 3 at the start of a round and the low bits of a step:
  /// the tile's mark, and a mask that clears the link back to the parent.
  struct StepInfo {
    std::uint8_t mark;
    std::uint8_t unspent;
  };
  static constexpr auto kStepInfos = [] {
    std::array<std::array<StepInfo, 1 << kMaxLowBits>, 3> all{};
    for (int phase = 0; phase < 3; ++phase) {
      for (Step low = 0; low < 1 << kMaxLowBits; ++low) {
        all[phase][low].mark = mark_of(phase + 1 + 63 - low / kLevel);
        all[phase][low].unspent = ~(link(kDownRight) >> (low & kDirectionBits));
      }
    }
    return all;
  }();

  [[nodiscard]] Step level_mask() const {
    return round() * kLevel;
  }  ///< the mask of the level field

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

  /// Stores a step for each link of `byte` at `tail`. Returns how many are valid: 0 if it has a
  /// mark.
  std::size_t push(Step* tail, Step from, std::size_t byte) const {
    for (std::size_t k = 0; k < kWidth; k += Vector::size)
      (Vector::load_aligned(&steps_[byte & kLinkBits][k]) + Vector(from)).store_unaligned(tail + k);
    return counts_[byte];
  }

  /// Processes the queue from index `first` until the level `end`, or until the queue needs more
  /// memory. Returns the index at which it stopped.
  [[gnu::noinline]] std::size_t take_steps(std::size_t first, Step end) {
    const std::size_t capacity = 2 * size_ + 256;
    Step* const queue = memory_.reserve<Step>(capacity + 3 * kWidth, size_);
    std::uint8_t* const bytes = search_.bytes;
    const StepInfo* const infos = kStepInfos[search_.distance % 3].data();
    const int shift = shift_;
    const Step level_bits = level_mask();
    const Step* head = queue + first;
    Step* tail = queue + size_;
    Step highest = highest_;
    Step step = *head;
    do {
      const StepInfo& info = infos[step & (level_bits | kDirectionBits)];
      const std::size_t tile = step >> shift;
      const unsigned byte = bytes[tile];
      // Branchless marking: the subtraction borrows only if the byte has no mark yet.
      const unsigned marked = byte | (info.mark & (byte - mark_of(0)) >> 8);
      tail += push(tail, step & ~kDirectionBits, byte & info.unspent);
      highest = std::max(highest, step);
      step = *++head;  // loaded before the store below, so as not to wait for its address
      bytes[tile] = marked;
    } while (head != tail && (step & level_bits) != end && tail <= queue + capacity);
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
  Counters counters_;
  int shift_;  ///< the bits of a step below its tile
};

}  // namespace GRIDBFS_ISA
}  // namespace gridbfs::tiles
