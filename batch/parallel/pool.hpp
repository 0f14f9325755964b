// The project's use of oneTBB: a pool of threads, loops on it, and tasks for it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace gridbfs::batch {

inline constexpr int kMaxThreads = 1024;

/// What `Pool::sort` puts in order: by `head` alone.
struct SortKey {
  bool operator<(const SortKey& other) const { return head < other.head; }

  std::uint64_t head;
  std::string_view rest;
  std::size_t index;
};

/// Starting threads costs more than solving a small file, so that waits until there is work for
/// two. The pool runs on as many of them as the system lets it start. The thread that makes it is
/// one of them, and is called the caller.
class Pool {
 public:
  /// With 0 threads it takes every usable CPU.
  explicit Pool(int threads);
  ~Pool();

  [[nodiscard]] std::size_t threads();
  /// How many threads were wanted, and how many the system allowed. Both are 1 until there has been
  /// work for two.
  struct Census {
    int wanted = 1;
    int running = 1;
  };
  [[nodiscard]] Census census() const;
  /// Returns the number of the thread that asks. It is below `threads()`, and 0 for the caller.
  static std::size_t thread_index();

  /// Calls `body(k)` for each k below `count`. A thread takes about `grain` of them at a time.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& body,
                std::size_t grain = 1);
  void sort(std::span<SortKey> keys);

  /// One piece of work. Its destructor waits for it, if it has begun.
  class Task {
   public:
    explicit Task(std::function<void()> work);
    ~Task();

    /// Offers the work to the pool's threads, unless that has been done.
    void offer(Pool& pool);
    /// Does the work, unless some thread has begun it.
    void try_to_run();
    [[nodiscard]] bool is_done() const;
    /// Returns when the work is done. If another thread has begun it, this one helps the pool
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
  std::size_t threads_ = 0;  ///< 0 until somebody asks, since finding out reads several files
  std::unique_ptr<Arena> arena_;
};

/// A `T` for each of a pool's threads, made when the thread first asks. Nothing is shared, so
/// nothing is locked.
template <class T>
class PerThread {
 public:
  T& local(auto&&... arguments) {
    std::unique_ptr<T>& own = each_[Pool::thread_index()];
    if (!own) own = std::make_unique<T>(arguments...);
    return *own;
  }

 private:
  std::vector<std::unique_ptr<T>> each_{kMaxThreads};
};

}  // namespace gridbfs::batch
