#include "batch/run/workspace.hpp"

#include <atomic>
#include <chrono>
#include <mutex>
#include <set>
#include <thread>

#include <gtest/gtest.h>

#include "batch/run/pool.hpp"

namespace gridbfs::test {
namespace {

TEST(Workspaces, LendWithinTheBudgetAndAlwaysOne) {
  const core::Selection selection;
  batch::Workspaces spaces(selection, 1000);
  ASSERT_TRUE(spaces.has_room(1'000'000));
  auto huge = spaces.borrow(1'000'000);
  EXPECT_FALSE(spaces.has_room(1));
  huge.reset();

  auto first = spaces.borrow(90);
  const auto second = spaces.borrow(90);
  EXPECT_FALSE(spaces.has_room(90));
  spaces.amend(first, 10);
  EXPECT_TRUE(spaces.has_room(90));
}

// Each task waits for the others, which only works if every one has a thread.
TEST(Pool, AllItsThreadsTakeWorkAgainAfterSleeping) {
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
      indices.insert(pool.thread_index());
    });
    EXPECT_EQ(indices, (std::set<std::size_t>{0, 1, 2, 3, 4}));
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  }
}

}  // namespace
}  // namespace gridbfs::test
