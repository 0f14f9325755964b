// This directory runs work on many threads, in order and in bounded memory. All use of oneTBB in
// batch/ is behind Pool:
//
//     tbb::task_arena      schedules the work on the pool's threads, by work stealing
//     tbb::task_group      runs each Pool::Task, and lets a waiting thread run other tasks
//     tbb::parallel_for    Pool::for_each
//     tbb::parallel_sort   Pool::sort
//
// The engine is a pipeline, but it is built from OrderedQueue (ordered_queue.hpp) and not from
// tbb::parallel_pipeline:
//
// - Results must reach the main thread, since `run_batch` promises to call back on the calling
//   thread. A serial_in_order filter keeps the order, but runs on any thread.
// - Queues nest. The recursive directory walk pushes items, one chunk of files yields many items
//   for the next queue, and a long file runs queues of its own. A pipeline pulls its input, and
//   passes exactly one token from each filter to the next.
// - The limit is bytes of memory (budget.hpp), while a pipeline limits only the number of tokens.
//   A filter that waited for memory would block a thread that may be needed to free it. A queue
//   waits by running and consuming its oldest items.
// - Threads are optional. oneTBB ends the process if a worker fails to start, so the pool starts
//   its own threads, and only once a queue has a second item. A queue needs no arena until then,
//   and the main thread runs any task that no other thread has claimed.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace gridbfs::batch {

inline constexpr int kMaxThreads = 1024;

/// The element type of `Pool::sort`, which compares only `head`.
struct SortKey {
  bool operator<(const SortKey& other) const { return head < other.head; }

  std::uint64_t head;
  std::string_view rest;
  std::size_t index;
};

/// A thread pool that starts lazily, once there is work for two threads, since starting threads
/// costs more than solving a small file. It runs on as many threads as the system allows. The
/// thread that constructs the pool is one of them, and is called the main thread.
class Pool {
 public:
  /// With 0 threads, the pool uses every usable CPU.
  explicit Pool(int threads);
  ~Pool();

  [[nodiscard]] std::size_t threads();
  /// How many threads were wanted, and how many the system allowed. Both are 1 until there has been
  /// work for two.
  struct ThreadCounts {
    int wanted = 1;
    int running = 1;
  };
  [[nodiscard]] ThreadCounts thread_counts() const;
  /// Returns this thread's index, which is below `threads()`, and 0 for the main thread.
  static std::size_t thread_index();

  /// Calls `body(k)` for each k below `count`. A thread takes about `grain` of them at a time.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& body,
                std::size_t grain = 1);
  void sort(std::span<SortKey> keys);

  /// A unit of work that runs at most once. The destructor cancels it, or waits if it has begun.
  class Task {
   public:
    explicit Task(std::function<void()> work);
    ~Task();

    /// Makes the work available to the pool's threads. A second call does nothing.
    void submit(Pool& pool);
    /// Runs the work on this thread, unless some thread has begun it.
    void try_to_run();
    [[nodiscard]] bool is_done() const;
    /// Returns when the work is done. If another thread has begun it, this one runs other tasks
    /// meanwhile. Throws what the work threw.
    void finish();

   private:
    struct State;
    void wait();

    std::shared_ptr<State> state_;
  };

 private:
  struct Arena;
  void execute(const std::function<void()>& body);

  int wanted_;
  std::size_t threads_ = 0;  ///< computed on first use, since that reads several files
  std::unique_ptr<Arena> arena_;
};

/// A `T` for each of a pool's threads, constructed on first use. Nothing is shared, so
/// nothing is locked.
template <class T>
class PerThread {
 public:
  T& local(auto&&... arguments) {
    std::unique_ptr<T>& instance = instances_[Pool::thread_index()];
    if (!instance) instance = std::make_unique<T>(arguments...);
    return *instance;
  }

 private:
  std::vector<std::unique_ptr<T>> instances_{kMaxThreads};
};

}  // namespace gridbfs::batch
