#pragma once

#include <deque>

#include "batch/parallel/budget.hpp"
#include "batch/parallel/pool.hpp"

namespace gridbfs::batch {

/// A bounded queue of tasks that run in parallel and deliver in order (a reorder buffer). The main
/// thread pushes items, any thread runs `work` on them, and the main thread gets them back through
/// `consume`, in the order in which they were pushed:
///
///     push --> [ newest | ... | oldest ] --> consume        at most four items for each thread
///
/// `consume` is only ever called from within `push`, `make_room` and `finish`. So it may push to
/// another queue, or run a whole one, and those three throw what `work` or `consume` throws.
/// A queue that gets only one item never uses the pool, so a worker may own such a queue.
template <class Item>
class OrderedQueue {
 public:
  using Step = std::function<void(Item&)>;

  OrderedQueue(Pool& pool, Step work, Step consume)
      : pool_(pool), work_(std::move(work)), consume_(std::move(consume)) {}

  /// Back-pressure: consumes items until the budget has room for `bytes`, or the queue is empty.
  /// Returns a reservation of that size, for the next item to hold.
  [[nodiscard]] Budget::Reservation make_room(Budget& budget, std::size_t bytes) {
    free_a_slot();
    while (!slots_.empty() && !budget.has_room(bytes)) consume_oldest();
    return budget.take(bytes);
  }

  void push(Item item) {
    free_a_slot();
    slots_.emplace_back(std::move(item), work_);
    ++pushed_;
    if (pushed_ == 1) return;  // A lone item needs no second thread.
    if (pool_.threads() == 1) return finish();
    slots_.front().task.submit(pool_);
    slots_.back().task.submit(pool_);
  }

  void finish() {
    while (!slots_.empty()) consume_oldest();
  }

  [[nodiscard]] bool is_empty() const { return slots_.empty(); }

 private:
  struct Slot {
    Slot(Item&& pushed, const Step& work)
        : item(std::move(pushed)), task([this, &work] { work(item); }) {}

    Item item;
    Pool::Task task;
  };

  /// Consumes the items that are done, and waits for the oldest if the queue is still full.
  void free_a_slot() {
    while (!slots_.empty() &&
           (slots_.front().task.is_done() || slots_.size() >= 4 * pool_.threads()))
      consume_oldest();
  }

  void consume_oldest() {
    Slot& oldest = slots_.front();
    for (auto slot = slots_.begin(); slot != slots_.end() && !oldest.task.is_done(); ++slot)
      slot->task.try_to_run();
    oldest.task.finish();
    consume_(oldest.item);
    slots_.pop_front();
  }

  Pool& pool_;
  Step work_;
  Step consume_;
  std::size_t pushed_ = 0;
  std::deque<Slot> slots_;
};

}  // namespace gridbfs::batch
