#include <atomic>
#include <chrono>
#include <mutex>
#include <numeric>
#include <set>
#include <thread>

#include <gtest/gtest.h>

#include "batch/parallel/ordered_queue.hpp"

namespace gridbfs::test {
namespace {

// The tasks form a barrier, which they pass only if each has its own thread.
TEST(Pool, AllThreadsWakeAfterIdling) {
  batch::Pool pool(5);
  for (int round = 0; round < 3; ++round) {
    std::atomic<int> arrived = 0;
    std::mutex mutex;
    std::set<std::size_t> indices;
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
    pool.for_each(5, [&](std::size_t /*k*/) {
      for (++arrived; arrived < 5 && std::chrono::steady_clock::now() < deadline;)
        std::this_thread::yield();
      const std::lock_guard lock(mutex);
      indices.insert(batch::Pool::thread_index());
    });
    EXPECT_EQ(indices, (std::set<std::size_t>{0, 1, 2, 3, 4}));
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

TEST(OrderedQueue, MainThreadConsumesResultsInOrder) {
  for (const int threads : {1, 2, 9}) {
    batch::Pool pool(threads);
    std::vector<int> consumed;
    const auto work = [](int& item) {
      std::this_thread::sleep_for(std::chrono::microseconds(item * 37 % 200));
      item *= 2;
    };
    const auto consume = [&, main_thread = std::this_thread::get_id()](int& item) {
      EXPECT_EQ(std::this_thread::get_id(), main_thread);
      consumed.push_back(item / 2);
    };
    batch::OrderedQueue<int> queue(pool, work, consume);
    std::vector<int> pushed(500);
    std::iota(pushed.begin(), pushed.end(), 0);
    for (const int item : pushed) {
      queue.push(item);
      EXPECT_LE(item + 1 - std::ssize(consumed), 4 * threads);
    }
    queue.finish();
    EXPECT_EQ(consumed, pushed);
  }
}

TEST(OrderedQueue, RespectsBudgetButAlwaysAdmitsOneItem) {
  batch::Pool pool(4);
  batch::Budget budget(1000);
  using Reservation = batch::Budget::Reservation;
  batch::OrderedQueue<Reservation> queue(
      pool, [](Reservation& /*item*/) {}, [](Reservation& /*item*/) {});
  for (const std::size_t bytes : {400, 400, 400, 5000, 1, 999, 2}) {
    Reservation reservation = queue.make_room(budget, bytes);
    EXPECT_GE(budget.used(), bytes);
    EXPECT_LE(budget.used(), std::max<std::size_t>(bytes, 1000));
    queue.push(std::move(reservation));
  }
  queue.finish();
  EXPECT_EQ(budget.used(), 0U);
}

TEST(OrderedQueue, RethrowsOnMainThreadAfterEarlierResults) {
  batch::Pool pool(3);
  int consumed = 0;
  const auto run = [&] {
    const auto work = [](int& item) {
      if (item >= 40) throw std::out_of_range("too far");
    };
    batch::OrderedQueue<int> queue(pool, work, [&](int& /*item*/) { ++consumed; });
    for (int item = 0; item < 100; ++item) queue.push(item);
    queue.finish();
  };
  EXPECT_THROW(run(), std::out_of_range);
  EXPECT_EQ(consumed, 40);
}

}  // namespace
}  // namespace gridbfs::test
