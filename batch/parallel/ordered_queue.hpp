#pragma once

#include <deque>

#include "batch/parallel/budget.hpp"
#include "batch/parallel/pool.hpp"

namespace gridbfs::batch {

/// A queue of items that are under way. The caller pushes them, any thread does their `work`, and
/// the caller gets them back through `take`, in the order in which they were pushed:
///
///     push --> [ newest | ... | oldest ] --> take        at most four items for each thread
///
/// `take` is only ever called from within `push`, `make_room` and `finish`. So it may push to
/// another queue, or run a whole one, and an exception from `work` or `take` reaches the caller.
template <class Item>
class Ordered {
 public:
  using Step = std::function<void(Item&)>;

  Ordered(Pool& pool, Step work, Step take)
      : pool_(pool), work_(std::move(work)), take_(std::move(take)) {}

  /// Takes items until the budget has room for `bytes`, or the queue is empty. Returns a share of
  /// that size, for the next item to hold.
  [[nodiscard]] Budget::Share make_room(Budget& budget, std::size_t bytes) {
    make_place();
    while (!slots_.empty() && !budget.has_room(bytes)) take_oldest();
    return budget.take(bytes);
  }

  void push(Item item) {
    make_place();
    slots_.emplace_back(std::move(item), work_);
    ++pushed_;
    if (pushed_ == 1) return;  // A lone item needs no second thread.
    if (pool_.threads() == 1) return finish();
    slots_.front().task.offer(pool_);
    slots_.back().task.offer(pool_);
  }

  void finish() {
    while (!slots_.empty()) take_oldest();
  }

  [[nodiscard]] bool is_empty() const { return slots_.empty(); }

 private:
  struct Slot {
    Slot(Item&& own, const Step& work)
        : item(std::move(own)), task([this, &work] { work(item); }) {}

    Item item;
    Pool::Task task;
  };

  /// Takes the items that are done, and waits for the oldest if the queue is still full.
  void make_place() {
    while (!slots_.empty() &&
           (slots_.front().task.is_done() || slots_.size() >= 4 * pool_.threads()))
      take_oldest();
  }

  void take_oldest() {
    Slot& oldest = slots_.front();
    for (auto slot = slots_.begin(); slot != slots_.end() && !oldest.task.is_done(); ++slot)
      slot->task.try_to_run();
    oldest.task.finish();
    take_(oldest.item);
    slots_.pop_front();
  }

  Pool& pool_;
  Step work_;
  Step take_;
  std::size_t pushed_ = 0;
  std::deque<Slot> slots_;
};

}  // namespace gridbfs::batch
