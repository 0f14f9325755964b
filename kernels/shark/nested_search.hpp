// The one search behind early-stop and reuse-map, which differ only in how long its containers
// live. It is copy-map's but for where it stops: it sees a fish as it queues the cell, not as it
// takes the cell out, and it takes out no cell that is as far as that fish.
#pragma once

#include "kernels/shark/nested_map.hpp"

namespace gridbfs::shark {

template <class Tally, class Queue>
class NestedSearch {
 public:
  explicit NestedSearch(Tally tally)
      : marked_(tally.allocator()),
        queue_(tally.allocator()),
        nearest_(tally.allocator()),
        tally_(tally) {}

  std::optional<Visit> operator()(const Map<Tally>& map, Visit start, int size) {
    const int n = static_cast<int>(map.size()) - 1;
    tally_.search();
    marked_ = map;
    tally_.copied(map.size() * map.size() * sizeof(int));
    marked_[start.row][start.column] = kVisited;
    nearest_.clear();
    queue_.clear();
    queue_.push_back(start);

    for (std::size_t head = 0; head < queue_.size(); ++head) {
      const Visit here = queue_[head];
      if (!nearest_.empty() && here.distance == nearest_.front().distance) break;
      tally_.visited(1);
#pragma GCC unroll 4
      for (const auto& [down, right] : kMoves) {
        const Visit next{here.row + down, here.column + right, here.distance + 1};
        if (next.row < 0 || next.row >= n || next.column < 0 || next.column >= n) continue;
        int& cell = marked_[next.row][next.column];
        if (cell > size || cell == kVisited) continue;
        if (cell != kWater && cell < size) nearest_.push_back(next);
        queue_.push_back(next);
        cell = kVisited;
      }
    }
    return first_of(nearest_);
  }

 private:
  Map<Tally> marked_;
  Queue queue_;
  Vector<Visit, Tally> nearest_;
  Tally tally_;
};

}  // namespace gridbfs::shark
