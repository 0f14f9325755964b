#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <vector>

namespace gridbfs::batch {

inline constexpr int kMaxThreads = 1024;

/// The project's use of oneTBB. Starting its threads costs more than solving a small file, so that
/// waits until there is work for two. It runs on as many of them as the system lets it start.
class Pool {
 public:
  /// 0 means every usable CPU.
  explicit Pool(int threads);
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool();

  [[nodiscard]] int threads() const { return threads_; }
  /// The calling thread's number, below `threads()`. It indexes per-thread state.
  [[nodiscard]] std::size_t thread_index() const;

  /// Items pass through three stages, each known by its slot: `fill` in order, `work` in parallel,
  /// `drain` in order. `fill` returns false for the last item. At most `slots()` are under way.
  /// `work` may call `for_each`.
  struct Stages {
    std::function<bool(std::size_t slot)> fill;
    std::function<void(std::size_t slot)> work;
    std::function<void(std::size_t slot)> drain;
  };
  void pipeline(const Stages& stages);
  [[nodiscard]] std::size_t slots() const { return std::size_t{4} * threads(); }

  void for_each(std::size_t count, const std::function<void(std::size_t)>& body);

 private:
  struct Arena;
  void execute(const std::function<void()>& body);

  int threads_;
  bool running_ = false;  ///< changes only while one thread is in the pool
  std::unique_ptr<Arena> arena_;
};

/// A `T` for each of a pool's threads, made when the thread first asks. Nothing is shared, so
/// nothing is locked.
template <class T>
class PerThread {
 public:
  explicit PerThread(const Pool& pool) : pool_(pool), each_(pool.threads()) {}

  T& local(const auto&... arguments) {
    std::unique_ptr<T>& own = each_[pool_.thread_index()];
    if (!own) own = std::make_unique<T>(arguments...);
    return *own;
  }

 private:
  const Pool& pool_;
  std::vector<std::unique_ptr<T>> each_;
};

}  // namespace gridbfs::batch
